"""Makes each change that the first six games' pages suggest, and looks for what they promise."""

import re

import pytest

from tests.games.changes import changed
from tests.games.test_apple import PAIRS, falls, find, one_apple

pytestmark = pytest.mark.slow


def test_apple_twice_as_fast(board):
    board.start(changed("apple", "Twice as fast"))
    board.run(1800)  # The first apple hangs for a second.
    assert falls(board)[2] - falls(board)[1] == pytest.approx(250, abs=8)


def test_apple_with_walls(board):
    board.start(changed("apple", "Walls at the edges"))
    board.press("A", times=4)
    assert find(board.screen, 5) == (0, 4)


def test_apple_worth_five(board):
    board.start(changed("apple", "Five points an apple"))
    board.press("B", times=(find(board.screen, 9)[0] - 2) % 5)
    board.run_until(lambda: len(falls(board)) == 7)
    assert falls(board)[6] - falls(board)[5] == pytest.approx(450, abs=8)


@pytest.mark.parametrize(
    ("game", "title", "catches"),
    [
        ("apple_simple", "Never go left", 14),
        ("apple_simple", "Teach it one short cut", 24),
        ("apple_ai", "Always go right", 20),
        ("apple_ai", "Take the dearer way", 5),
    ],
)
def test_other_rules_for_the_computer(game, title, catches):
    names = {"__name__": game}
    exec(changed(game, title)["main.py"], names)
    rule = names.get("simple_move") or names["better_move"]
    assert sum(one_apple(rule, *pair)[0] for pair in PAIRS) == catches


def test_universe_by_display_offset_looks_the_same(board):
    shown = []
    for program in ("universe", changed("universe", "Move the window")):
        board.start(program)
        board.press("B")
        board.run(4000)
        shown.append([frame.pixels for frame in board.frames])
    assert shown[0] == shown[1]


def test_universe_with_a_small_tank(board):
    board.start(changed("universe", "A small tank"))
    board.run(8400)
    assert board.printed == "game over: 0\n"


def test_universe_without_a_hint(board):
    board.start(changed("universe", "No hint"))
    board.expect("...1. 1.... ..7.. .1... .....")


def test_pong_from_the_hardest_level(board):
    board.start(changed("pong", "Start at the hardest level"))
    board.run(1000)  # Get ready.
    board.run_until(lambda: "9" in board.screen.column(3), within_ms=300)  # 400 at level 1.


def test_pong_against_a_statue(board):
    board.start(changed("pong", "Play a statue"))
    board.run(20_000)
    assert {frame.pixels.column(4).find("5") for frame in board.frames} == {1, -1}  # Or unlit.


def test_pong_against_a_wall(board):
    board.start(changed("pong", "Play a wall"))
    board.run_until(lambda: "\n" in board.printed, within_ms=300_000)
    assert board.printed == "game over: 0\n"


def test_the_demo_at_level_1_has_a_slower_ball(board):
    first_hits = []
    for program in ("pong_ai", changed("pong_ai", "A gentler match")):
        board.start(program)
        board.run_until(lambda: board.notes)
        first_hits.append(board.now_ms)
    assert first_hits[1] > first_hits[0]


def test_the_demo_printing_both_sides(board):
    board.start(changed("pong_ai", "Print both scores"))
    board.run_until(lambda: "\n" in board.printed, within_ms=300_000)
    assert re.fullmatch(r"game over: \((3, \d|\d, 3)\)\n", board.printed)
