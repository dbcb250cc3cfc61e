"""Run these with `python -m pytest`. Add `--board all` to run them on the real firmware too.

`board.start(".")` switches on a micro:bit with the game in this folder.
"""


def test_a_rock_starts_above_the_player(board):
    board.start(".")
    board.expect("""
        00900
        00000
        00000
        00000
        00500
    """)


def test_the_player_stops_at_the_left_edge(board):
    board.start(".")
    board.press("A", times=3)
    board.run(100)
    assert board.screen.row(4) == "50000"


def test_standing_still_ends_the_game(board):
    board.start(".")
    board.run(2000)
    assert board.printed == "game over: 0\n"
