"""One reason to wake at a time. In a mixed program, one part often keeps another awake."""

import pytest

from bitarcade.board.inputs import GESTURE, PRESS, TOUCH, Input, schedule
from tests.board.emulator.programs import AFTER_A_BEEP, bundle
from tests.board.emulator.shortcuts.oracle import TICK_MS, differences, pair

BOTH, V2 = ("v1", "v2"), ("v2",)
END_MS = 2200


def watching(reading):
    """Prints each new value."""
    return (
        "last = None\nwhile True:\n    sleep(20)\n"
        f"    if ({reading}) != last:\n        last = {reading}\n        print(last)"
    )


# The boards, the program, its inputs, and what it must print.
CASES = {
    "the display goes off": (BOTH, "display.off(); sleep(300); display.on()", [], ""),
    "a button comes up": (
        BOTH,
        watching("button_a.is_pressed()"),
        [Input(PRESS, "A", 900, 300)],
        "False True False",
    ),
    "the logo is touched": (
        V2,
        watching("pin_logo.is_touched()"),
        [Input(TOUCH, "logo", 900, 300)],
        "False True False",
    ),
    "a gesture": (
        BOTH,
        watching("accelerometer.is_gesture('face down')"),
        [Input(GESTURE, "face down", 900)],
        "False True",
    ),
    "the field changes": (
        BOTH,
        watching("compass.get_x() > 50000"),
        [Input.setting("field_x", 90_000, 900)],
        "False True",
    ),
    "a button ends a deep sleep": (
        V2,
        "import power; power.deep_sleep(wake_on=button_a); music.pitch(500, 200); print('up')",
        [Input(PRESS, "A", 1200)],
        "up",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("model", "name"), [(model, name) for name, case in CASES.items() for model in case[0]]
)
def test_it_is_noticed_both_ways(model, name):
    _, code, inputs, printed = CASES[name]
    fast, plain = pair(model, bundle(AFTER_A_BEEP + code))
    for board in (fast, plain):
        schedule(board, inputs)
        board.run(END_MS)
    assert (plain.error, plain.printed.split()) == (None, printed.split())
    assert not differences(fast, plain)


@pytest.mark.slow
def test_a_v1_keeps_time_and_finds_its_note_after_its_ticker_has_wrapped():
    """The ticker's 24 bits last for under 17 seconds."""
    boards = pair("v1", bundle(AFTER_A_BEEP + "sleep(17000); music.pitch(440, 200)"))
    for board in boards:
        board.run(18_000)
    assert len(boards[1].notes) == 2
    assert not differences(*boards)


@pytest.mark.slow
def test_a_v2_starts_a_note_without_waiting_for_its_sleep_to_wake():
    """The usual tolerance for a note is a V1's, and would hide the wait."""
    code = "music.play(['c:1', 'r'] * 5, wait=False); sleep(9000)"
    boards = pair("v2", bundle(AFTER_A_BEEP + code))
    for board in boards:
        board.run(1800)
    fast, plain = ([note.ms for note in board.notes] for board in boards)
    assert len(plain) == 6 and fast == pytest.approx(plain, abs=TICK_MS)
