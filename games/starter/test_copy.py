"""Run this with `python -m pytest`. Add `--board all` to run it on the real firmware too.

`board.start(".")` switches on a micro:bit with the game in this folder. A crash fails the test.
To test one of its rules, import the function from `main` and call it.
"""

from main import ICON


def test_the_picture_in_the_menu_has_five_rows():
    assert len(ICON.split(":")) == 5


def test_the_game_keeps_going_when_it_is_played(board):
    board.start(".")
    board.press("A", times=2)
    board.press("B", times=2)
    board.press("B", ms=2000)  # Some games wait for you to get ready, or need it held down.
    board.tilt("right")
    board.run(1000)
    assert len(board.frames) > 1
