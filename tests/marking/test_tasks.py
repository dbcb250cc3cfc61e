"""The shipped tasks give right answers full marks, in any style, and nothing for nothing."""

import csv
from pathlib import Path

import pytest

from bitarcade.paths import GAMES
from tests.commands import bitarcade, save

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("folder")]

TASKS = GAMES / "tasks"
PLAIN = """from microbit import *
count = 0
while True:
    if button_b.was_pressed():
        count = min(9, count + 1)
    if button_a.was_pressed():
        count = max(0, count - 1)
    if accelerometer.was_gesture("shake"):
        count = 0
    display.show(count)
    sleep(20)
"""
POLLED = PLAIN.replace("was_pressed", "is_pressed")
ON_CHANGE = "if count != old: display.scroll(count); old = count"
BLOCKS = """count = 0
def set_count(to: number):
    global count
    count = Math.constrain(to, 0, 9)
    basic.show_number(count)
def on_a():
    set_count(count - 1)
input.on_button_pressed(Button.A, on_a)
def on_b():
    set_count(count + 1)
input.on_button_pressed(Button.B, on_b)
def on_shake():
    set_count(0)
input.on_gesture(Gesture.SHAKE, on_shake)
basic.show_number(count)
"""
CYCLES = "from microbit import *\nwhile True:\n    display.scroll({!r})\n"
COUNTERS = {
    "plain": (PLAIN, "111111"),
    "says_hi": (PLAIN.replace("while", "display.scroll('Hi')\nwhile"), "111111"),
    "scrolls": (PLAIN.replace("show", "scroll"), "111111"),
    "debounced": (POLLED.replace("1)\n", "1)\n        sleep(300)\n"), "111111"),
    "slow_loop": (POLLED.replace("(20)", "(400)"), "111111"),
    "scrolls_once": ("old = None\n" + PLAIN.replace("display.show(count)", ON_CHANGE), "111111"),
    "says_reset": (
        PLAIN.replace("        count = 0", "        count = 0; display.scroll('RESET')"),
        "111111",
    ),
    "blocks": (BLOCKS, "111111"),
    "no_limits": (PLAIN.replace("min(9, ", "(").replace("max(0, ", "("), "111001"),
    "wraps": (PLAIN.replace("min(9, count + 1)", "(count + 1) % 10"), "111101"),
    "no_shake": (PLAIN.replace('"shake"', '"freefall"'), "111110"),
    "bounces": (POLLED, "100000"),
    "every_digit": (CYCLES.format("01239"), "000000"),
    "crashes": (PLAIN.replace("show(count)", "show('' + count)"), "000000"),
}
RULE = """def choose_move(bowl_x, apple_x):
    return [0, 1, 1, -1, -1][(apple_x - bowl_x) % 5]
"""
IMPORTS = "from microbit import *\nfrom apple import catch_apples\nfrom scores import game_over\n"
GAME = "game_over('apple_task', catch_apples(choose_move))\n"
PLAY = f"def play():\n    while True:\n        {GAME}"
GUARD = "if __name__ == '__main__':\n    play()\n"
APPLES = {
    "in_a_try": f"{RULE}{PLAY}try:\n    play()\nexcept Exception as e:\n    print(e)\n",
    "name_first": f"display.scroll('Pupil One')\n{RULE}{PLAY}{GUARD}",
    "smile_first": RULE
    + PLAY.replace("while", "display.show(Image.HAPPY); sleep(500)\n    while")
    + GUARD,
    "while_running": f"{RULE}running = True\nwhile running:\n    {GAME}",
}


def mark(task, answers):
    save(Path("class"), {f"{name}/main.py": code for name, code in answers.items()})
    bitarcade("mark", "class", "--tests", str(TASKS / task / "test_task.py"))
    with open("marks.csv", encoding="utf-8-sig", newline="") as file:
        return {row["Name"]: row for row in csv.DictReader(file)}


@pytest.mark.parametrize("task", sorted(one.parent.name for one in TASKS.glob("*/test_task.py")))
def test_doing_nothing_gets_no_mark_and_the_note_says_why(task):
    untouched = (TASKS / task / "main.py").read_text("utf-8")
    rows = mark(task, {"nothing": "x = 1\n", "untouched": untouched})
    assert [(row["Total"], bool(row["Note"])) for row in rows.values()] == [("0", True)] * 2


@pytest.mark.parametrize("name", COUNTERS)
def test_a_counter_passes_the_tests_that_it_should(pytester, name):
    code, passes = COUNTERS[name]
    bitarcade("new", "mine", "--from", "counter_task")
    Path("mine/main.py").write_text(code, "utf-8")
    result = pytester.runpytest("mine", "-q", "--tb=no")
    assert result.outlines[0][:6] == passes.replace("1", ".").replace("0", "F")


def test_counters_are_marked_on_the_firmware_and_a_crash_is_explained():
    rows = mark("counter_task", {name: COUNTERS[name][0] for name in ("blocks", "crashes")})
    assert [row["Total"] for row in rows.values()] == ["6", "0"]
    assert rows["crashes"]["Note"].startswith("It crashed: main.py, line 10: TypeError")
    feedback = Path("marks-feedback/crashes.txt").read_text("utf-8-sig")
    assert "display.show('' + count)" in feedback and "Put str(...) round" in feedback
    assert "The screen showed" not in feedback


def test_a_crash_that_only_a_quick_press_causes_is_explained():
    """MakeCode takes a long hold for no press, so a second try would hide the crash."""
    code = "ball: game.LedSprite = None\n" + BLOCKS.replace("set_count(count - 1)", "ball.move(1)")
    row = mark("counter_task", {"ada": code})["ada"]
    assert row["Total"] == "3"
    assert row["Note"].startswith("It crashed: main.py, line 8: AttributeError")


def test_the_right_apple_rule_gets_six_wherever_the_loop_is():
    rows = mark("apple_task", {name: IMPORTS + code for name, code in APPLES.items()})
    assert {name: row["Total"] for name, row in rows.items()} == dict.fromkeys(APPLES, "6")


@pytest.mark.parametrize(
    "wait",
    ["button_a.was_pressed():\n    sleep(20)", "button_b.is_pressed():\n    display.scroll('B')"],
    ids=["a", "b_held"],
)
def test_an_apple_game_may_wait_for_a_button(pytester, wait):
    bitarcade("new", "mine", "--from", "apple_task")
    for rule, passed in ((RULE, 1), ("def choose_move(bowl_x, apple_x):\n    return 0\n", 0)):
        Path("mine/main.py").write_text(f"{IMPORTS}{rule}while not {wait}\n{GAME}", "utf-8")
        result = pytester.runpytest("mine", "-k", "real_game")
        result.assert_outcomes(passed=passed, failed=1 - passed)
