"""Warnings of what a run showed, and the working programs that look most like them."""

from textwrap import dedent

import pytest

from bitarcade.board import power_on
from bitarcade.bundling import bundle_sources

pytestmark = pytest.mark.slow
BOTH = pytest.mark.parametrize("on", ["v1", "v2"])


def warnings_of(code, on, ms=1000, press_at=None):
    """The code begins on line 2."""
    main = "from microbit import *\n" + dedent(code).lstrip("\n")
    with power_on(bundle_sources({"main.py": main}), on) as board:
        if press_at:
            board.at(press_at, lambda: board.press("A"))
        board.run(ms)
        assert not board.error
        return board.warnings


def places(warnings):
    return [(one.code, one.line) for one in warnings]


@pytest.mark.parametrize("on", ["v1", "v2", "stubs"])
@pytest.mark.parametrize(
    ("send", "sent"),
    [
        ("radio.send('a' * 29)", None),
        ("radio.send('a' * 30)", 29),
        ("radio.send_bytes(bytes(32))", None),
        ("radio.send_bytes(bytes(33))", 32),
        ("radio.config(length=64); radio.send('a' * 61)", None),
        ("radio.config(length=8); radio.send('é' * 3)", 5),
    ],
)
def test_a_radio_message_is_cut_short_only_past_the_packets_length(on, send, sent):
    found = warnings_of(f"import radio\nradio.on()\n{send}", on, 400)
    assert [f"first {sent} bytes" in one.what for one in found] == ([True] if sent else [])
    assert all(one.line == 4 for one in found if on != "stubs")


@BOTH
@pytest.mark.parametrize(
    ("call", "warned"),
    [
        ("scroll('A', delay=-10)", True),
        ("show('AB', -1, wait=False)", True),
        ("scroll('A', delay=0)", False),
        ("scroll('A', delay=60000, loop=True)", False),
    ],
)
def test_a_scroll_with_a_negative_delay_never_ends(on, call, warned):
    found = warnings_of(f"def go():\n    display.{call}\ngo()", on, 400)
    assert places(found) == [("endless-scroll", 3)] * warned


@BOTH
@pytest.mark.parametrize("pause", ["sleep(50)", "pass"])
def test_a_press_is_used_up_by_an_earlier_line(on, pause):
    code = f"""
        while True:
            if button_a.was_pressed() and button_b.was_pressed():
                print("both")
            elif button_a.was_pressed():
                print("left")
            {pause}
    """
    (found,) = warnings_of(code, on, 500)
    assert (found.code, found.line) == ("press-used-up", 5) and "line 3 uses up" in found.what


@BOTH
@pytest.mark.parametrize(
    "body",
    [
        "a = button_a.was_pressed()\n b = button_b.was_pressed()",
        "a = button_a.was_pressed()\n button_a.was_pressed()",
        "a = button_a.was_pressed()\n sleep(30)\n b = button_a.was_pressed()",
        "button_a.was_pressed()\n while not button_a.was_pressed(): sleep(20)",
        "if button_a.was_pressed():\n  while not button_a.was_pressed(): sleep(20)",
    ],
)
def test_clearing_a_press_or_waiting_for_another_is_fine(on, body):
    assert not warnings_of(f"while True:\n {body}\n sleep(30)", on, press_at=500)


@pytest.mark.parametrize(
    ("on", "pause", "warned"),
    [
        ("v1", "sleep(1000)", True),
        ("v1", "display.scroll('A')", True),
        ("v1", "sleep(250)", True),
        ("v2", "sleep(1000)", False),
        ("v1", "sleep(100)", False),
        ("v1", "[(accelerometer.get_x(), sleep(50)) for _ in range(20)]", False),
    ],
)
def test_a_slow_loop_on_a_v1_cannot_feel_a_shake(on, pause, warned):
    code = f"while True:\n    felt = accelerometer.was_gesture('shake')\n    {pause}"
    assert places(warnings_of(code, on, 5000)) == [("slow-gestures", 3)] * warned


def test_clearing_old_gestures_during_a_countdown_is_fine():
    code = "for n in range(5):\n    sleep(700)\n    accelerometer.get_gestures()"
    assert not warnings_of(code, "v1", 4000)


@pytest.mark.parametrize(("ms", "warned"), [(250, False), (500, False), (1000, True)])
def test_a_pose_lasts_so_a_v1_feels_it_from_a_slower_loop(ms, warned):
    code = f"while True:\n    felt = accelerometer.is_gesture('face up')\n    sleep({ms})"
    assert places(warnings_of(code, "v1", 5000)) == [("slow-gestures", 3)] * warned


@pytest.mark.parametrize(
    ("on", "ms", "warned"), [("v1", 100, True), ("v1", 600, False), ("v2", 100, False)]
)
def test_ticks_that_a_v1_cannot_keep_up_with(on, ms, warned):
    code = f"""
        from loop import tick
        from sprite import Sprite
        walls = [Sprite(1, 1)] * 100
        while True:
            tick(walls, {ms})
    """
    assert places(warnings_of(code, on, 5000)) == [("slow-ticks", 6)] * warned
