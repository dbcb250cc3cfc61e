"""orchard_task and pong_task: their marks, their leagues, and a final between two pupils."""

import csv
import re
from pathlib import Path

import pytest

from bitarcade.paths import GAMES
from tests.commands import bitarcade, save
from tests.games.arcade import HEAP_FLOOR
from tests.pages import DOCS, examples

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("folder")]

GUIDE = (DOCS / "marking.md").read_text("utf-8")
LADDER = (GAMES / "orchard_ai.py").read_text("utf-8")
ROWS = "ball_y", "ball_y + ball_vy * ticks", "4 - abs((ball_y + ball_vy * ticks) % 8 - 4)"
every_task = pytest.mark.parametrize("task", ["orchard_task", "pong_task"])


def handed_out(task):
    return (GAMES / "tasks" / task / "main.py").read_text("utf-8")


def answers(task):
    """Whole programs, from the worst to the best."""
    if task == "pong_task":
        return [handed_out(task).replace("return MIDDLE", f"return {row}") for row in ROWS]
    rules = re.findall(r"(?s)def \w+\(bowl_x: int, apples.*?\n\n\n", LADDER)
    before, after = re.split(r"(?s)def choose_move.*?\n\n\n", handed_out(task))
    before += "".join(re.findall(r"(?s)def (?:steps_to|best_points).*?\n\n\n", LADDER))
    return [before + re.sub(r"def \w+", "def choose_move", rule) + after for rule in rules]


@pytest.mark.parametrize(
    ("task", "marks", "sentence"),
    [
        ("orchard_task", [2, 3, 5, 7], "get {}, {}, {} and {},"),
        (
            "pong_task",
            [2, 3, 7],
            f"`{ROWS[0]}` gets {{}}, `{ROWS[1]}` gets {{}}, and `{ROWS[2]}` gets {{}} ",
        ),
    ],
)
def test_better_rules_get_more_marks_and_the_guides_league_points(task, marks, sentence):
    bitarcade("new", "task", "--from", task)
    programs = ["x = 1\n", handed_out(task), *answers(task)]
    save(Path("class"), {f"pupil{n}.py": program for n, program in enumerate(programs)})
    bitarcade("mark", "class", "--tests", "task/test_task.py")
    rows = list(csv.DictReader(Path("marks.csv").read_text("utf-8-sig").splitlines()))
    assert [int(row["Total"]) for row in rows] == [0, 0, *marks]
    points = [int(row["league points"]) for row in rows[1:]]
    assert points == sorted(set(points))
    assert sentence.format(*points[1:]) in GUIDE


@every_task
def test_plain_pytest_fails_the_start_and_passes_the_answer(pytester, task):
    bitarcade("new", "task", "--from", task)
    pytester.runpytest_subprocess("task").assert_outcomes(failed=7)
    Path("task/main.py").write_text(answers(task)[-1], "utf-8")
    pytester.runpytest_subprocess("task", "--board=stubs", "--board=v1").assert_outcomes(passed=14)


SAME_SERVES = """
def test_same_serves(monkeypatch):
    serves, serve = [], pong.serve

    def spy(ball, vx):
        serve(ball, vx)
        serves.append((ball.vx, ball.vy))

    monkeypatch.setattr(pong, "serve", spy)
    for rule in (lambda *ball: 2, lambda *ball: ball[0]):
        with pytest.raises(AssertionError, match="You won"):
            test_beats_the_computer(rule, print, monkeypatch)
    assert serves[:24] == serves[24:]
    assert len(set(serves)) > 12
"""


def test_rallies_of_any_length_leave_everybody_the_same_serves(pytester):
    bitarcade("new", "task", "--from", "pong_task")
    with open("task/test_task.py", "a", encoding="utf-8") as tests:
        tests.write(SAME_SERVES)
    pytester.runpytest_subprocess("task", "-k", "same_serves").assert_outcomes(passed=1)


@every_task
def test_a_rule_that_lacks_a_return_is_told_so(pytester, task):
    bitarcade("new", "task", "--from", task)
    Path("task/main.py").write_text(re.sub("return [A-Z]+", "pass", handed_out(task)), "utf-8")
    assert "ends without a return." in pytester.runpytest_subprocess("task", "-x").stdout.str()


@every_task
@pytest.mark.boards("v1")
def test_the_answer_keeps_the_heap_floor(board, task):
    board.start({"main.py": answers(task)[-1]})
    for _ in range(8):
        board.run(1000)
        assert board.free_heap() >= HEAP_FLOOR


@pytest.mark.boards("v1", "v2")
def test_the_better_rule_wins_the_final_on_pongs_page(board):
    worst, *_, best = answers("pong_task")
    (final,) = examples(DOCS / "games/pong.md", "python")
    save(Path("final"), {"final.py": final, "ada.py": worst, "ben.py": best})
    board.start(Path("final/final.py").resolve())
    board.run_until(lambda: "\n" in board.printed, within_ms=120_000)
    assert re.fullmatch(r"\([012], 3\)\n", board.printed)
