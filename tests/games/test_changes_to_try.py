"""Makes each change that the first six games' pages suggest, and looks for what they promise."""

import re
from pathlib import Path

import pytest

from bitarcade.paths import GAMES
from tests.games.test_apple import PAIRS, falls, find, one_apple

PAGES = Path(__file__).parents[2] / "docs" / "games"


def changed(game, row):
    """The game's source, after the change in this row of its page's table."""
    page = (PAGES / f"{game}.md").read_text(encoding="utf-8")
    old, new = re.findall(r"(?m)^\| `(.+)` \| `(.+)` \|", page.split("## Changes")[1])[row]
    source = (GAMES / f"{game}.py").read_text(encoding="utf-8")
    assert source.count(old) == 1
    return {"main.py": source.replace(old, new)}


def test_apple_twice_as_fast(board):
    board.start(changed("apple", 0))
    board.run(800)
    assert falls(board)[2] - falls(board)[1] == pytest.approx(250, abs=8)


def test_apple_with_walls(board):
    board.start(changed("apple", 1))
    board.press("A", times=4)
    assert find(board.screen, 5) == (0, 4)


def test_apple_worth_five(board):
    board.start(changed("apple", 2))
    board.press("B", times=(find(board.screen, 9)[0] - 2) % 5)
    board.run_until(lambda: len(falls(board)) == 7)
    assert falls(board)[6] - falls(board)[5] == pytest.approx(450, abs=8)


@pytest.mark.parametrize(
    ("game", "row", "catches"),
    [("apple_simple", 0, 14), ("apple_simple", 1, 24), ("apple_ai", 0, 20), ("apple_ai", 1, 5)],
)
def test_other_rules_for_the_computer(game, row, catches):
    names = {"__name__": game}
    exec(changed(game, row)["main.py"], names)
    rule = names.get("simple_move") or names["better_move"]
    assert sum(one_apple(rule, *pair)[0] for pair in PAIRS) == catches


def test_universe_by_display_offset_looks_the_same(board):
    shown = []
    for program in ("universe", changed("universe", 0)):
        board.start(program)
        board.press("B")
        board.run(4000)
        shown.append([frame.pixels for frame in board.frames])
    assert shown[0] == shown[1]


def test_universe_with_a_small_tank(board):
    board.start(changed("universe", 1))
    board.run(7000)
    assert board.printed == "game over: 0\n"


def test_universe_without_a_hint(board):
    board.start(changed("universe", 2))
    assert list(board.screen.lit()) == [(2, 2)]


def test_pong_from_the_hardest_level(board):
    board.start(changed("pong", 0))
    board.expect("..... 5...5 5.9.5 ..... .....")


def test_pong_against_a_statue(board):
    board.start(changed("pong", 1))
    board.run(20_000)
    assert {frame.pixels.column(4).find("5") for frame in board.frames} == {1, -1}  # Or unlit.


def test_pong_against_a_wall(board):
    board.start(changed("pong", 2))
    board.run_until(lambda: "\n" in board.printed, within_ms=300_000)
    assert board.printed == "game over: 0\n"


def test_the_demo_at_level_1_has_shorter_matches(board):
    matches = []
    for program in ("pong_ai", changed("pong_ai", 0)):
        board.start(program)
        board.run(200_000)
        matches.append(board.printed.count("\n"))
    assert matches[1] > matches[0]


def test_the_demo_printing_both_sides(board):
    board.start(changed("pong_ai", 1))
    board.run_until(lambda: "\n" in board.printed, within_ms=300_000)
    assert re.fullmatch(r"game over: \((3, \d|\d, 3)\)\n", board.printed)
