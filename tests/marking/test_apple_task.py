"""The shipped assignment, followed as the guide tells it."""

from pathlib import Path

import pytest

from bitarcade.paths import GAMES
from tests.commands import bitarcade, save
from tests.pages import DOCS, examples

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("folder")]

PAGE = DOCS / "marking.md"
START = (GAMES / "tasks/apple_task/main.py").read_text("utf-8")
ANSWER, OWN_TESTS = examples(PAGE, "python")
STRAIGHT = """def choose_move(bowl_x, apple_x):
    return (apple_x > bowl_x) - (apple_x < bowl_x)
"""


def finished(rule):
    return START.replace("def play(", f"{rule}\n\ndef play(")


def test_the_starting_file_runs_on_both_boards():
    bitarcade("new", "apples", "--from", "apple_task")
    result = bitarcade("check", "apples", "--for", "3000")
    assert (result.exit_code, "warning" in result.output) == (0, False)


def test_a_pupil_meets_the_tests_in_order_of_difficulty(pytester):
    bitarcade("new", "apples", "--from", "apple_task")
    for program, passed in ((START, 0), (finished(STRAIGHT), 3)):
        Path("apples/main.py").write_text(program, "utf-8")
        result = pytester.runpytest_subprocess("apples", "-q")
        assert result.outlines[0].startswith("." * passed + "F" * (6 - passed))


def test_the_answer_passes_every_test_on_a_v1(pytester):
    bitarcade("new", "apples", "--from", "apple_task")
    Path("apples/main.py").write_text(finished(ANSWER), "utf-8")
    pytester.runpytest_subprocess("apples", "--board", "v1").assert_outcomes(passed=6)


def test_the_class_in_the_guide_gets_the_table_in_the_guide():
    bitarcade("new", "apples", "--from", "apple_task")
    files = {"Ada King.py": finished(ANSWER), "Ben Okri.py": finished(STRAIGHT)}
    save(Path("year8"), files | {"Cai Wu.py": finished("def choose_move(bowl_x, apple_x)")})
    result = bitarcade("mark", "year8", "--tests", "apples/test_task.py")
    table, feedback = examples(PAGE, "text")
    assert result.stdout.startswith(table)
    assert feedback in Path("marks-feedback/Ben Okri.txt").read_text("utf-8-sig")


def test_the_guides_own_tests_mark_a_program():
    heart = "from microbit import *\ndef points(n):\n    return n * 10\n"
    heart += "hearts = 0\nwhile True:\n    hearts += button_a.get_presses()\n"
    heart += "    display.scroll(points(hearts))\n"
    save(Path(), {"test_heart.py": OWN_TESTS, "year8/ada.py": heart})
    bitarcade("mark", "year8", "--tests", "test_heart.py", "--on", "v1")
    assert Path("marks.csv").read_text("utf-8").splitlines()[1] == "ada,1,1,2,30,ada.py,"


def test_a_rule_that_lacks_a_return_is_told_so(pytester):
    bitarcade("new", "apples", "--from", "apple_task")
    rule = "def choose_move(bowl_x, apple_x):\n    if apple_x > bowl_x:\n        return RIGHT\n"
    Path("apples/main.py").write_text(finished(rule), "utf-8")
    said = pytester.runpytest_subprocess("apples", "-k", "stops or every").stdout.str()
    assert "ends without a return." in said.partition("short test summary")[0]
    assert "AssertionError: You caught 0 apples." in said


def test_the_tests_need_only_a_main_py_beside_them(pytester):
    tests = (GAMES / "tasks/apple_task/test_task.py").read_text("utf-8")
    save(Path("mine"), {"main.py": finished(ANSWER), "test_task.py": tests})
    pytester.runpytest_subprocess("mine", "-k", "toward or real_game").assert_outcomes(passed=2)
