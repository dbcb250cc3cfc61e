"""orchard, and the ladder of rules in orchard_ai."""

import itertools
import random

import orchard
import orchard_ai
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bench.fun import SKILL_OVER_LUCK
from bench.players import total
from bitarcade.paths import GAMES
from tests.games.arcade import HEAP_FLOOR, built
from tests.games.changes import changed, source_of


def best_moves(bowl_x, apples):
    """The first moves of the best plans, found by trying all 81."""
    points = {}
    for plan in itertools.product((-1, 0, 1), repeat=4):
        x, left, points[plan] = bowl_x, apples, 0
        for move in plan:
            x = (x + move) % 5
            points[plan] += orchard.catch(x, left)
            left = orchard.fall(left)
    return sorted({plan[0] for plan in points if points[plan] == max(points.values())})


def scores(board, source, rules, seeds):
    """The real game's scores for each rule, with nothing shown."""
    code = source.split("if __name__")[0] + (
        "import orchard\norchard.show = orchard.beep = lambda *given: None\n"
        f"for rule in {rules}:\n    for seed in {seeds}:\n"
        "        random.seed(seed)\n        print(harvest(rule))\nprint('end')\n"
    )
    board.start({"main.py": code})
    board.run_until(lambda: "end" in board.printed, within_ms=60_000)
    return [int(word) for word in board.printed.split()[:-1]]


def test_apples_fall_a_row_and_the_lowest_is_gone():
    assert orchard.fall(((1, 3, 1), (2, 2, -3), (4, 0, 3))) == ((2, 3, -3), (4, 1, 3))


@pytest.mark.parametrize(("bowl_x", "worth"), [(1, -3), (2, 0), (0, 0)])
def test_only_the_apple_just_above_the_bowl_is_caught(bowl_x, worth):
    assert orchard.catch(bowl_x, ((1, 3, -3), (2, 2, 3))) == worth


@pytest.mark.parametrize(("asked", "step"), [(9, 1), (0.5, 1), (-2, -1), (0, 0)])
def test_a_computer_gets_one_step_for_each_fall(monkeypatch, asked, step):
    monkeypatch.setattr(orchard, "show", lambda *given: None)
    monkeypatch.setattr(orchard, "beep", lambda *given: None)
    seen = []
    orchard.harvest(lambda bowl_x, apples: seen.append(bowl_x) or asked)
    assert seen == [(2 + step * turn) % 5 for turn in range(orchard.APPLES + 3)]


@pytest.mark.parametrize(("worth", "score"), [(1, 50), (3, 150), (-3, 0)])
def test_every_apple_counts_and_the_score_stops_at_zero(monkeypatch, worth, score):
    monkeypatch.setattr(orchard, "show", lambda *given: None)
    monkeypatch.setattr(orchard, "beep", lambda *given: None)
    monkeypatch.setattr(orchard, "CROP", (worth,))
    monkeypatch.setattr(random, "randrange", lambda columns: 2)
    assert orchard.harvest() == score


def test_each_kind_looks_different_and_only_a_rotten_one_flashes(board):
    apples = "(0, 0, PLAIN), (1, 0, GOLDEN), (2, 0, ROTTEN)"
    rules = source_of("orchard").split("if __name__")[0]
    board.start({"main.py": f"{rules}show(Sprite(2, 4), ({apples}), 100)"})
    board.run(500)
    assert [frame.pixels.row(0) for frame in board.frames] == ["39600", "39000"]


def test_the_bowl_wraps_round_the_edge(board):
    board.start("orchard")
    board.press("A", times=3)
    board.run(200)
    assert board.screen.row(4) == "00005"


@pytest.mark.slow
def test_skill_counts_for_more_than_luck():
    luck = max(total("orchard", "idle"), total("orchard", "mashing"))
    assert total("orchard", "person") >= SKILL_OVER_LUCK * luck


@given(
    st.integers(0, 4),
    st.dictionaries(st.integers(0, 3), st.tuples(st.integers(0, 4), st.sampled_from(orchard.CROP))),
)
def test_looking_ahead_always_finds_a_best_move(bowl_x, rows):
    apples = tuple((x, y, worth) for y, (x, worth) in sorted(rows.items(), reverse=True))
    assert orchard_ai.look_ahead(bowl_x, apples) in best_moves(bowl_x, apples)


def test_the_assignment_accepts_every_best_move_and_no_other():
    task = {}
    exec((GAMES / "tasks/orchard_task/test_task.py").read_text("utf-8"), task)
    for case, wanted in itertools.chain(*task["CASES"].values()):
        assert sorted(wanted) == best_moves(*case), case


@pytest.mark.parametrize(
    ("on", "seeds"), [("stubs", "[SEED]"), ("stubs-v1", "[SEED]"), ("stubs", "range(1, 13)")]
)
def test_each_rule_of_the_ladder_clearly_beats_the_last(board, on, seeds):
    each = scores(board.partner(on), source_of("orchard_ai"), "RULES", seeds)
    games = len(each) // 4
    totals = [sum(each[rung * games :][:games]) for rung in range(4)]
    assert all(high >= 1.09 * low for low, high in itertools.pairwise(totals)), totals


def test_the_demo_plays_each_rule_in_turn_for_the_scores_on_its_page(board):
    board.start("orchard_ai")
    for games in range(1, 5):
        board.run_until(lambda games=games: board.printed.count("\n") == games, within_ms=60_000)
        board.run(1000)
        board.press("AB")
    page = (GAMES.parent / "docs/games/orchard_ai.md").read_text("utf-8")
    for rule, line in zip(orchard_ai.RULES, board.printed.splitlines(), strict=True):
        (row,) = [row for row in page.splitlines() if f"| `{rule.__name__}` |" in row]
        assert row.endswith(f"| {line.removeprefix('game over: ')} |")


@pytest.mark.slow
@pytest.mark.boards("v1")
def test_every_rule_of_the_ladder_keeps_the_heap_floor_from_the_menu(board):
    board.start(built("ai"))
    board.press("A", times=3)
    board.expect(orchard_ai.ICON, within_ms=1000)
    board.press("B")
    for games in range(1, 5):
        while board.printed.count("game over") < games:
            assert board.now_ms < 200_000
            board.run(1000)
            assert board.free_heap() >= HEAP_FLOOR
        board.run(1000)
        board.press("AB")


def test_the_change_that_makes_a_bad_year_has_more_rotten_apples(board):
    crop = board.load(changed("orchard", "A bad year")).CROP
    assert crop.count(orchard.ROTTEN) * 2 == len(crop)


def test_the_change_that_lights_the_rotten_apples_steadily_stops_the_flashing(board):
    board.start(changed("orchard", "No warning"), seed=1)
    board.run(10_000)
    assert any("6" in frame.pixels for frame in board.frames)
    assert len(board.frames) < 2 * 13  # A fall, and perhaps the bowl's flash, in each turn.


def test_the_change_of_seed_gives_another_orchard(board):
    other = scores(board, changed("orchard_ai", "Another orchard")["main.py"], "RULES", "[SEED]")
    assert other != scores(board, source_of("orchard_ai"), "RULES", "[SEED]")


def test_the_change_that_looks_one_row_ahead_scores_less(board):
    short = changed("orchard_ai", "Short sight")["main.py"]
    far = scores(board, source_of("orchard_ai"), "[look_ahead]", "[SEED]")
    assert scores(board, short, "[look_ahead]", "[SEED]") < far
