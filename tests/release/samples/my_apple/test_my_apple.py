"""Run this with `python -m pytest`. Add `--board all` to run it on the real firmware too.

`board.start(".")` switches on a micro:bit with the game in this folder. A crash fails the test.
"""


def test_the_game_keeps_going_when_buttons_are_pressed(board):
    board.start(".")
    board.press("A", times=2)
    board.press("B", times=2)
    board.run(3000)
    assert len(board.frames) > 1
