"""Going back to a snapshot, from a script and from a test."""

import pytest

from bitarcade.board import power_on
from bitarcade.bundling import bundle_sources

DICE = {
    "main.py": """
from microbit import *
import random
while True:
    print(random.randrange(1000))
    if button_a.was_pressed():
        display.set_pixel(0, 0, 9)
        with open("pressed", "w") as file:
            file.write("A")
    sleep(100)
"""
}


def seen(board):
    return board.now_ms, board.screen, board.printed, board.files()


@pytest.mark.parametrize("on", ["v1", "v2"])
def test_a_board_runs_on_as_if_it_had_never_left(on):
    with power_on(bundle_sources(DICE), on, seed=1) as board:
        board.run(500)
        start, before = board.snapshot(), seen(board)
        assert start.ms == 500 and start.bytes_held > 0
        board.run(500)
        untouched = seen(board)
        board.restore(start)
        assert seen(board) == before
        board.press("A")
        board.run(500)
        later, pressed = board.snapshot(), seen(board)
        assert board.screen.row(0) == "90000" and board.files()["pressed"] == b"A"
        board.restore(start)
        board.run(500)
        assert seen(board) == untouched
        board.restore(later)
        assert seen(board) == pressed


@pytest.mark.boards("v1", "v2")
def test_the_fixture_goes_back(board):
    board.start(DICE)
    start = board.snapshot()
    board.press("A")
    board.expect("90000:00000:00000:00000:00000", within_ms=500)
    board.restore(start)
    assert board.screen.row(0) == "00000" and "pressed" not in board.files()


def test_the_stubs_give_none():
    with power_on(bundle_sources(DICE), "stubs") as board:
        assert board.snapshot() is None
