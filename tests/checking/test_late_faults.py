"""What only shows late in play: long holds, leaks, freezes, and hardware that we lack."""

import ast
import json
import re

import pytest

from bitarcade.checking.judge import check
from bitarcade.checking.playing import freezes, leaks
from tests.commands import bitarcade

slow = pytest.mark.slow


@slow
@pytest.mark.parametrize(
    ("held", "tenths"),
    [
        ("button_a.is_pressed()", 50),
        ("button_b.is_pressed() and not button_a.is_pressed()", 30),
        ("button_a.is_pressed() and button_b.is_pressed()", 30),
        ("pin1.is_touched()", 20),
    ],
)
def test_play_includes_long_holds(checked, held, tenths):
    code = f"n = 0\nwhile n < {tenths}:\n    n = n + 1 if {held} else 0\n    sleep(100)\npanic(1)"
    assert not checked(code).passed


@slow
@pytest.mark.parametrize("item", ["running_time() / 2", "temperature()"])
def test_a_leak_is_a_warning_with_its_time(checked, item):
    verdict = checked(f"readings = []\nwhile True:\n    readings.append({item})\n    sleep(250)")
    (warning,) = verdict.warnings
    assert verdict.passed
    assert re.search(r"run out within about \d+ (seconds|minutes)", warning.what)


@slow
def test_a_quick_leak_is_played_until_the_heap_runs_out(checked):
    verdict = checked("kept = []\nwhile True:\n    kept.append(bytearray(40))\n    sleep(250)")
    (problem,) = verdict.problems
    assert problem.line == 4 and "MemoryError" in problem.what


@slow
def test_memory_that_is_taken_in_a_few_steps_is_no_leak(checked):
    code = "a = b = 0\nwhile True:\n    sleep(8000)\n    a, b = bytearray(300), a"
    assert checked(code).warnings == []


@slow
def test_text_that_grows_is_a_leak(checked):
    (warning,) = checked("log = ''\nwhile True:\n    log += 'tick'\n    sleep(200)").warnings
    assert warning.code == "leak"


@slow
def test_a_list_with_a_limit_is_no_leak(checked):
    grow = "last = []\nwhile True:\n    last.append((1, running_time()))\n    sleep(250)\n"
    verdict = checked(grow + "    if len(last) > 100:\n        last.pop(0)")
    assert (verdict.problems, verdict.warnings) == ([], [])


@pytest.mark.parametrize(
    ("free", "runs_out_s"),
    [
        (lambda s: 9000 - 100 * s, 90),
        (lambda s: 9000 - 100 * s - 500 * (s % 2), 90),
        (lambda s: 9000, None),
        (lambda s: 9000 - 2000 * (s > 12), None),
        (lambda s: 9000 - 100 * min(s, 10), None),
        (lambda s: 9000 - 300 * (s % 6), None),
    ],
    ids=["steady", "noisy", "flat", "one step", "levels off", "comes back"],
)
def test_only_a_fall_that_goes_on_is_a_leak(free, runs_out_s):
    leak = leaks.find([(1000 * s, free(s)) for s in range(21)])
    assert (leak and leak.runs_out_ms / 1000) == (runs_out_s and pytest.approx(runs_out_s, rel=0.1))


@slow
@pytest.mark.parametrize("board", ["v1", "v2"])
@pytest.mark.parametrize("step", ["move(x)", "display.show(x); sleep(10)"])
def test_a_frozen_game_is_a_warning_with_the_loops_line(checked, board, step):
    code = f"""def move(x):
    return x + 1
while True:
    x = 0
    display.show(Image.HEART)
    while x != 3:
        {step}
    sleep(100)"""
    verdict = checked(code, board, play_ms=3000)
    assert verdict.passed
    assert [(one.code, one.file, one.line) for one in verdict.warnings] == [("stuck", "a.py", 7)]


def test_a_program_that_waits_in_silence_is_not_frozen(checked):
    code = "import radio\nradio.on()\nwhile not radio.receive():\n    sleep(50)"
    assert checked(code, play_ms=2500).warnings == []


@pytest.mark.parametrize("name", ["ok", "alive", "game_over"])
@pytest.mark.parametrize("body", ["sleep(100)", "display.show(Image.SAD)\n    sleep(9)"])
def test_a_loop_that_ends_a_game_gets_no_warning_whatever_its_variable(checked, name, body):
    verdict = checked(f"{name} = True\nwhile {name}:\n    {body}", play_ms=2500)
    assert verdict.problems + verdict.warnings == []
    assert [(one.code, one.line) for one in verdict.not_judged] == [("halted", 3)]


def test_a_silent_loop_that_may_yet_end_is_not_judged(checked):
    verdict = checked("n = 5\nwhile n != 0:\n    sleep(60000)\n    n -= 1", play_ms=2500)
    assert verdict.warnings == []
    assert [(one.code, one.line) for one in verdict.not_judged] == [("silent", 3)]


def test_a_loop_that_a_timer_will_end_is_not_frozen(checked):
    timer = "done = False\n@run_every(s=60)\ndef tick():\n    global done\n    done = True\n"
    assert checked(timer + "while not done:\n    sleep(50)", "v2", play_ms=2500).warnings == []


@pytest.mark.parametrize(
    ("code", "unchanging"),
    [
        ("while x != y: move = 1", {"x", "y"}),
        ("while not pressed: sleep(10)", {"pressed"}),
        ("while x < 5: display.set_pixel(x, 0, 9)", {"x"}),
        ("while x < 5: step()\ndef step(): step()", {"x"}),
        ("while x < 5: step()\ndef step():\n global x\n x += 1", set()),
        ("while lives == 0: display.show(Image.SAD)", {"lives"}),
        ("while running: print('hello')", {"running"}),
        ("while not button_a.is_pressed(): pass", set()),
        ("while running_time() < end: pass", set()),
        ("while on: look()\ndef look(): return pin0.read_digital()", set()),
        ("while n < 1000000: n = n + 1", set()),
        ("while rocks: rocks.pop()", set()),
        ("while rocks: rocks[:1] = []", set()),
        ("while on:\n n += 1\n if n > 1000000: break", set()),
    ],
)
def test_which_loops_are_certain_never_to_end(code, unchanging):
    tree = ast.parse(code)
    assert freezes.unchanging_test(tree.body[0], tree)[0] == unchanging


@pytest.mark.parametrize(
    ("code", "is_a_slip"),
    [
        ("n = 5\nwhile n > 0: display.show(n)", True),
        ("while x != y: move = 1", True),
        ("pressed = button_a.is_pressed()\nwhile not pressed: sleep(10)", True),
        ("heard = radio.receive()\nwhile heard is None: pass", True),
        ("over = bird.touches(pipe)\nwhile over: sleep(100)", False),
        ("lives -= 1\nwhile lives == 0: display.show(score)", False),
    ],
)
def test_an_endless_loop_is_a_slip_only_if_it_expects_a_change(code, is_a_slip):
    tree = ast.parse(code)
    names, expects_change = freezes.unchanging_test(tree.body[-1], tree)
    assert names and expects_change == is_a_slip


@pytest.mark.parametrize("board", ["v1", pytest.param("v2", marks=slow)])
@pytest.mark.parametrize(
    ("code", "needs"),
    [
        ("i2c.write(0x3C, b'a')", "an I2C device"),
        ("i2c.read(0x3C, 1)", "an I2C device"),
        ("if 0x3C not in i2c.scan():\n    raise RuntimeError('no screen')", "an I2C device"),
        ("found = [a for a in i2c.scan() if a > 50]\nprint(found[0])", "an I2C device"),
        ("spi.init()\nassert spi.read(1) == b'X'", "an SPI device"),
        ("i2c.scan()\nx = 0\nprint(1 // x)", None),
        ("i2c.scan()\nopen('lost' + str(1))", None),
        ("raise ValueError('mine')", None),
        ("def unused():\n    i2c.scan()\nprint([][0])", None),
        ("def look():\n    assert pin8.read_digital() == 2\nlook()", "a sensor on its pins"),
    ],
)
def test_missing_hardware_is_not_judged_but_other_crashes_fail(checked, board, code, needs):
    verdict = checked(code, board)
    assert (verdict.needs, verdict.passed) == (needs, bool(needs))


def test_not_judged_is_neither_a_pass_nor_a_failure(checked):
    checked("i2c.write(0x3C, b'a')")
    result = bitarcade("check", "a.py", "--board", "v1")
    assert result.exit_code == 0 and result.stdout.startswith("V1: NOT JUDGED")
    assert "a.py, line 2 needs an I2C device" in result.stdout
    (verdict,) = json.loads(bitarcade("check", "a.py", "--board", "v1", "--json").stdout)
    assert verdict["needs"] == "an I2C device"


@slow
@pytest.mark.parametrize("bundle", ["arcade", "lessons"])
def test_our_own_games_raise_no_alarm(bundle):
    verdict = check(bundle, "v1")
    assert (verdict.problems, verdict.warnings) == ([], [])
