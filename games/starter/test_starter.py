"""Run these with `python -m pytest`. Add `--board all` to run them on the real firmware too.

A unit test calls one rule. `board.start(".")` plays the whole game in this folder.
"""

from main import ticks_per_row


def test_rocks_speed_up_as_the_score_grows():
    assert ticks_per_row(6) < ticks_per_row(0)


def test_a_rock_is_dodged_once_it_is_off_the_screen(board):
    rules = board.load(".")  # Like an import, but the rules run on the micro:bit.
    assert not rules.is_dodged(4)
    assert rules.is_dodged(5)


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
    board.run(4000)
    assert board.printed == "game over: 0\n"
