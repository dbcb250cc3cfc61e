"""The sensor projects are run as a reader would run them: each program, with its test."""

import re
import shlex

import pytest

from bitarcade.board.sensors import SENSORS
from tests.commands import run_json
from tests.pages import DOCS, examples

PAGE = DOCS / "projects.md"
FILES = {code.split()[1]: code for code in examples(PAGE, "python")}
TESTS = [name for name in FILES if name.startswith("test_")]
V2_ONLY = [name for name in TESTS if "mark.boards" in FILES[name]]


@pytest.fixture
def saved(pytester):
    for name, code in FILES.items():
        (pytester.path / name).write_text(code, "utf-8")
    return pytester


def test_there_are_nine_programs_each_with_a_test():
    assert len(TESTS) == 9
    assert set(FILES) == {*TESTS, *(name.removeprefix("test_") for name in TESTS)}


def test_the_projects_pass_on_the_stubs(saved):
    saved.runpytest("-k", "stubs").assert_outcomes(passed=9, deselected=len(V2_ONLY))


@pytest.mark.slow
@pytest.mark.parametrize("on", ["stubs-v1", "v1", "v2"])
def test_the_projects_pass_on_each_model(saved, on):
    tests = [name for name in TESTS if on == "v2" or name not in V2_ONLY]
    outcome = saved.runpytest_subprocess("--board", on, "-k", on, *tests)
    outcome.assert_outcomes(passed=len(tests))


def test_the_command_turns_the_nightlight_on(saved):
    command = examples(PAGE, "sh")[0].splitlines()[0]
    heart = "09090:99999:99999:09990:00900"
    frames = run_json(*shlex.split(command)[2:])["frames"]
    assert [(frame["ms"] // 1000, frame["pixels"]) for frame in frames] == [(1, heart)]


def test_the_table_has_every_sensor_and_its_range():
    rows = re.findall(r"(?m)^\| (`.*?) \| (-?\d+) to (\d+) \|", PAGE.read_text("utf-8"))
    stated = {
        name: (int(low), int(high))
        for names, low, high in rows
        for name in re.findall(r"`(\w+)`", names)
    }
    stated |= {f"pin{number}": stated["pin0"] for number in range(16)}
    assert stated == {name: (sensor.low, sensor.high) for name, sensor in SENSORS.items()}
