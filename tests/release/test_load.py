"""A user's unit tests of a program's rules: `board.load`, and a plain import."""

import sys
from pathlib import Path

import pytest

from tests.release.desk import run

everywhere = pytest.mark.boards("stubs", "v1", "v2")

RULES = """\
from microbit import *
from sprite import Sprite
LIMIT = 3
lives = 1
def share(sweets, pupils):
    return sweets // pupils
def same(value):
    return value
def alive():
    return lives
def push(ball):
    ball.move()
def light():
    display.set_pixel(0, 0, 9)
    print("lit", button_a.was_pressed())
def nap(ms):
    sleep(ms)
    return "awake"
"""
PLAY = "\n    print('playing')\n    sleep(100)\n"


def load(board, loop="while True:", **options):
    return board.load({"main.py": RULES + loop + PLAY}, **options)


@everywhere
def test_functions_constants_and_variables(board):
    rules = load(board, seed=1)
    assert (rules.LIMIT, rules.share(12, pupils=4)) == (3, 3)
    for value in (None, -7, "it's", b"\0\xff", [1, (2, "x")], {1, 2}, {"a": [True]}):
        assert rules.same(value) == value
    assert rules.same(0.1) == pytest.approx(0.1)
    rules.lives = 9
    assert rules.alive() == 9
    with pytest.raises(ZeroDivisionError, match=r"main\.py, line 6"):
        rules.share(12, pupils=0)
    assert load(board).alive() == 1 and rules.alive() == 9


@everywhere
def test_objects_stay_on_the_board(board):
    rules = load(board)
    ball = rules.Sprite(1, 2)
    ball.vx = 1
    rules.push(ball)
    assert ball.x == 2 and rules.same(ball) == ball


@everywhere
def test_the_board_works_between_calls(board):
    rules = load(board)
    board.press("A")
    rules.light()
    assert board.printed == "lit True\n"
    board.expect("90000:00000:00000:00000:00000", within_ms=100)


@pytest.mark.parametrize("loop", ["while True:", 'if __name__ == "__main__":', "while lives > 0:"])
def test_it_stops_short_of_playing(board, loop):
    assert load(board, loop).alive() == 1 and "playing" not in board.printed


def test_a_call_has_a_time_limit(board):
    assert load(board, within_ms=60_000).nap(20_000) == "awake"
    with pytest.raises((AssertionError, pytest.fail.Exception), match="line 17"):
        load(board).nap(20_000)


@everywhere
def test_one_of_our_games(board):
    assert board.load("apple_ai").better_move(0, 4) == -1


@pytest.mark.slow
def test_a_folder_with_a_bitarcade_toml_imports_and_loads_its_own_main():
    Path("bitarcade.toml").touch()
    Path("main.py").write_text(RULES + "while True:" + PLAY)
    Path("test_rules.py").write_text(
        "from main import nap, share\n"
        "def test_by_import():\n"
        "    assert share(12, 4) == 3 and nap(3_600_000) == 'awake'\n"
        "def test_by_load(board):\n"
        "    assert board.load('.').LIMIT == board.load().LIMIT == 3\n"
    )
    assert "4 passed" in run(sys.executable, "-m", "pytest", "--board", "all")
