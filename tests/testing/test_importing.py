"""Plain imports of board code, by the tests in a folder that `new` made."""

import sys

import pytest

from tests.commands import bitarcade, save

pytestmark = pytest.mark.slow

BOARD_CODE = """
import os, random, time
from microbit import *
from scores import record

LEVEL = open("level.txt").read()

def roll(sides: NotWorkedOut):
    random.seed(1)
    return random.randint(0, sides)

def tidy_up():
    time.sleep(3600)
    for name in os.listdir():
        os.remove(name)

def cheer():
    display.show(Image.HAPPY)

def shout():
    print('Hi')

def reach_out():
    import shutil

while True:
    cheer()
"""
ITS_TESTS = """
import os
from unittest import mock

import pytest
from microbit_sim import board as stubs

import main
from test_shared import SIDES

@pytest.mark.parametrize("again", [1, 2])
def test_scores_are_kept_on_a_fresh_board(again):
    assert main.record("mine", 7) == 0
    assert b"mine 7" in stubs.files()["scores.txt"]

def test_the_modules_are_the_boards():
    assert (main.LEVEL, main.roll(SIDES)) == ("easy", 68)
    main.tidy_up()
    assert stubs.files() == {} and stubs.now_ms > 3_600_000
    with pytest.raises(ImportError, match="a micro:bit has no module named 'shutil'"):
        main.reach_out()

def test_the_test_itself_is_ordinary_python(tmp_path):
    with open(tmp_path / "real", "w"):
        assert os.listdir(tmp_path) == ["real"]

def test_patching():
    with mock.patch("main.display") as display:
        main.cheer()
    display.show.assert_called_once()

def test_patching_pythons_own_modules(monkeypatch):
    with mock.patch("random.randint", return_value=-5), mock.patch("builtins.print") as printed:
        assert main.roll(6) == -5
        main.shout()
    printed.assert_called_once_with("Hi")
    assert main.roll(6) >= 0
    monkeypatch.setattr("time.sleep", lambda seconds: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        main.tidy_up()

def test_a_patch_that_cannot_reach_the_board_is_refused(board):
    rules = board.load({"main.py": "X = 1"})
    for act in (lambda: rules.X, lambda: board.run(10), board.start):
        with mock.patch("random.randint"), pytest.raises(AssertionError, match="is patched"):
            act()

def test_patching_a_part_of_the_board():
    with mock.patch("microbit.display.show") as show:
        main.cheer()
    show.assert_called_once()
    main.cheer()
    stubs.run(100)
    assert show.call_count == 1 and "9" in stubs.screen
"""
ANOTHER_PROJECT = """
import importlib.util
import main

def test_nothing_of_the_game_is_here():
    assert main.HOME.endswith("main.py")
    assert not any(map(importlib.util.find_spec, ["microbit", "collision", "microbit_sim"]))
"""


def test_board_code_has_the_boards_modules_and_leaves_the_laptops_files_alone(pytester):
    bitarcade("new", "mine")
    mine = pytester.path / "mine"
    save(mine, {"main.py": BOARD_CODE, "level.txt": "easy", "test_mine.py": ITS_TESTS})
    save(mine, {"test_shared.py": "import pathlib\nSIDES = 99"})
    before = {path.name for path in mine.iterdir()}
    pytester.runpytest_subprocess("mine").assert_outcomes(passed=8)
    assert {path.name for path in mine.iterdir()} - {"__pycache__"} == before
    assert not list(pytester.path.rglob("scores.txt"))


@pytest.mark.parametrize("named", [[], ["ada/dodge", "bob/dodge", "ant", "zoo"]])
def test_each_pupil_has_their_own_main_and_other_projects_have_theirs(pytester, named):
    bitarcade("new", "ada/dodge")
    bitarcade("new", "bob/dodge")
    game = pytester.path / "bob/dodge/main.py"
    game.write_text(game.read_text("utf-8").replace("- speed_ups", "+ speed_ups"), "utf-8")
    for other in ("ant", "zoo"):  # One is collected before the games, and one after.
        files = {"main.py": "import pathlib\nHOME = __file__", f"test_{other}.py": ANOTHER_PROJECT}
        save(pytester.path / other, files)
    result = pytester.runpytest_subprocess(*named)
    result.assert_outcomes(passed=11, failed=1)
    result.stdout.fnmatch_lines(["*assert 10 < 8", "FAILED bob?dodge?test_dodge.py::test_rocks*"])


def test_a_game_that_cannot_be_imported_says_why(pytester):
    for name, code in {
        "typo": "x = 1\nif x\n",
        "endless": "from microbit import *\nclass Game:\n while True:\n  sleep(999)",
    }.items():
        bitarcade("new", name)
        save(pytester.path / name, {"main.py": code})
    result = pytester.runpytest_subprocess()
    result.assert_outcomes(errors=2)
    result.stdout.fnmatch_lines(["*main.py was still playing*", "*main.py, line 2: SyntaxError*"])


def test_a_rule_is_imported_wherever_the_loop_is(pytester):
    code = """import microbit as m
while not m.button_a.was_pressed():
    m.sleep(50)
def half(n):
    return n // 2
def main():
    while half(8):
        m.sleep(50)
main()
"""
    tests = "from main import half\ndef test_half():\n assert half(42) == 21"
    save(pytester.path, {"main.py": code, "test_mine.py": tests, "bitarcade.toml": ""})
    pytester.runpytest_subprocess().assert_outcomes(passed=1)


def test_our_modules_keep_their_own_copy_of_one_whose_name_the_pupil_took(pytester):
    code = "from collision import same_cell\nfrom tiles import Tiles\nfrom walls import LEVEL"
    tests = "from main import *\ndef test_level():\n assert Tiles(LEVEL, {}).width == 3"
    theirs = {"walls.py": "LEVEL = '###'", "bouncing.py": "while True:\n pass"}
    save(pytester.path, {"main.py": code, "test_mine.py": tests, "bitarcade.toml": "", **theirs})
    pytester.runpytest_subprocess().assert_outcomes(passed=1)


def test_a_breakpoint_stops_in_the_imported_code(pytester):
    bitarcade("new", "mine")
    code = "def half(n):\n breakpoint()\n return n // 2"
    tests = "from main import half\ndef test_half():\n assert half(42) == 21"
    save(pytester.path / "mine", {"main.py": code, "test_mine.py": tests})
    result = pytester.run(sys.executable, "-m", "pytest", stdin=b"p n + 1000\nc\n")
    result.assert_outcomes(passed=1)
    result.stdout.fnmatch_lines(["*1042*"])
