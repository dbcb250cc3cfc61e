"""Every hex that leaves the laptop gets the same verdict."""

from pathlib import Path

import pytest

from bitarcade.board import trial
from bitarcade.bundling import bundle_sources, bundle_targets
from bitarcade.checking.starting import caution, hex_notes, hex_warnings, judge_hex
from bitarcade.errors import merge_boards
from bitarcade.hexes.hexwriter import universal_hex
from bitarcade.hexes.runtimes import runtime_hex
from bitarcade.models import MODELS
from bitarcade.program import catalog
from tests.commands import bitarcade, save

pytestmark = pytest.mark.usefixtures("folder")

STEP = "def step{0}(a):\n    if a > {0}:\n        print(a % 5, 1, 9)\n    return a + {0}\n"
TOO_BIG = "".join(map(STEP.format, range(60))) + "".join(map("step{}(0)\n".format, range(60)))
V2_ONLY = "import microbit\nmicrobit.speaker.on()\n"


def verdict_on(source, **others):
    return judge_hex(bundle_sources({"main.py": source, **others}))


def found(verdicts):
    errors = merge_boards(one for verdict in verdicts for one in verdict.problems)
    return [(one.code, one.line, one.boards) for one in errors]


def started(verdicts):
    return [verdict.board for verdict in verdicts if verdict.started]


def test_build_says_where_it_started_and_which_micropython_it_holds(tmp_path):
    save(tmp_path, {"game.py": "print(1)"})
    result = bitarcade("build", "game.py")
    assert "MicroPython: 1.1.1 for V1, 2.1.2 for V2" in result.stdout
    assert "It started on an emulated V1 and V2." in result.stdout
    assert result.stderr == ""


def test_build_still_writes_a_hex_that_a_v1_cannot_start_but_warns(tmp_path):
    save(tmp_path, {"big.py": TOO_BIG})
    result = bitarcade("build", "big.py")
    assert "warning: this fails on a micro:bit V1: big.py: MemoryError" in result.stderr
    assert "It started on an emulated V2." in result.stdout
    assert (result.exit_code, Path("build/big.hex").exists()) == (0, True)


def test_a_crash_on_both_boards_is_said_once_with_its_line():
    verdicts = verdict_on("x = 1\nimport wheels")
    [warning] = map(str, hex_warnings(verdicts))
    assert warning.startswith("this fails on a micro:bit V1 and V2: main.py, line 2: ImportError")
    assert "wheels.py" in warning
    assert started(verdicts) == []


def test_a_missing_module_is_warned_of_though_its_import_is_not_reached():
    verdicts = verdict_on("def later():\n import wheels\n import log")
    assert found(verdicts) == [("no-module", 2, MODELS), ("v2-only", 3, ("v1",))]


def test_a_module_that_the_program_allows_for_or_writes_itself_is_not_missing():
    source = "try:\n import wheels\nexcept ImportError:\n pass\n"
    source += "import microbit\nif hasattr(microbit, 'speaker'):\n import log\n"
    source += "def later():\n open('best.py', 'w').close()\n import best\n"
    assert found(verdict_on(source)) == []


def test_a_crash_at_the_first_press_is_found_in_a_loop_that_never_sleeps():
    source = "from microbit import *\nwhile True:\n if button_a.is_pressed():\n  display.shw(1)"
    assert found(verdict_on(source)) == [("no-member", 4, MODELS)]


@pytest.mark.slow
def test_a_crash_after_slow_imports_is_waited_for():
    source = "from loop import tick\nfrom scores import game_over\nprint(tick, game_over, 1 // 0)"
    assert found(verdict_on(source)) == [("ZeroDivisionError", 3, (model,)) for model in MODELS]


def test_a_program_that_needs_a_device_neither_fails_nor_is_said_to_start():
    program = bundle_sources({"main.py": "from microbit import i2c\ni2c.write(60, b'1')"})
    verdicts = judge_hex(program)
    assert (found(verdicts), started(verdicts)) == ([], [])
    assert hex_notes(program, verdicts) == [
        "It could not be tried on a V1 and V2: it needs an I2C device."
    ]


@pytest.mark.slow
@pytest.mark.parametrize("as_hex", [False, True])
def test_each_of_the_users_programs_is_started_from_the_menu(tmp_path, as_hex):
    save(tmp_path, {"good.py": "print(1)", "loud.py": V2_ONLY})
    program = bundle_targets(["good.py", "apple_simple", "loud.py"])
    if as_hex:
        program = save(tmp_path, {"a.hex": universal_hex(program.stored())}) / "a.hex"
    verdicts = judge_hex(program)
    [problem] = verdicts[0].problems
    assert (problem.code, problem.file, problem.line) == ("v2-only", "loud.py", 2)
    assert "in loud, started from the menu" in problem.advice
    assert started(verdicts) == ["v2"]


@pytest.mark.parametrize("name", [*catalog.bundles(), "pong"])
def test_our_own_games_are_not_started_and_nothing_is_claimed(name, monkeypatch):
    monkeypatch.delattr(trial, "power_on")
    verdicts = judge_hex(program := bundle_targets([name]))
    assert (found(verdicts), hex_notes(program, verdicts), caution(verdicts, None)) == ([], [], "")


def test_a_hex_for_one_board_is_not_said_to_suit_the_other(tmp_path):
    path = save(tmp_path, {"v2.hex": runtime_hex("v2")}) / "v2.hex"
    assert hex_notes(path, judge_hex(path)) == ["This hex has nothing for a V1."]


def test_a_hex_that_is_not_micropython_is_let_through_untried(tmp_path):
    verdicts = judge_hex(save(tmp_path, {"a.hex": ":0100000000FF\n:00000001FF\n"}) / "a.hex")
    assert (found(verdicts), started(verdicts), caution(verdicts, None)) == ([], [], "")
    assert [one.code for verdict in verdicts for one in verdict.not_judged] == ["unreadable"] * 2
