import pytest

from bitarcade.board import motion
from tests.board.emulator.programs import BOOT_MS, finish, on_both, start

JOLTS = ("3g", "6g", "8g")  # Events, and never the current gesture. The MakeCode tests feel them.


def watching(model, expression):
    """A board that prints this expression whenever its value changes."""
    board = start(
        model,
        f"""
        last = None
        while True:
            now = {expression}
            if now != last:
                print(now)
            last = now
            sleep(15)
        """,
    )
    board.run(BOOT_MS + 100)
    board.drain()
    return board


def after(board, ms=150):
    board.run(ms)
    return board.drain().printed.splitlines()


@on_both
def test_buttons(model):
    board = watching(model, "'A' * button_a.is_pressed() + 'B' * button_b.is_pressed() + '.'")
    for buttons in ("A", "B", "AB"):
        board.press(buttons)
        assert after(board, 200) == [f"{buttons}.", "."]


@on_both
def test_the_accelerometer_reads_what_was_set_within_its_range(model):
    board = watching(model, "accelerometer.get_values()")
    board.set_acceleration(160, -320, 640)
    assert after(board, 60) == ["(160, -320, 640)"]
    board.set_acceleration(0, 0, -9000)
    assert after(board, 60) == ["(0, 0, -2048)"]


@on_both
def test_each_gesture_and_tilt_is_recognised(model):
    board = watching(model, "accelerometer.current_gesture()")
    for name in [name for name in motion.GESTURES if name not in JOLTS]:
        board.gesture(name)
        assert name in after(board, 700 if len(motion.GESTURES[name]) > 1 else 200)
    board.run(400)
    for way, name in [("left", "left"), ("up", "down"), ("flat", "face up")]:
        board.tilt(way)
        assert after(board, 200)[-1] == name


@on_both
def test_touching_each_pin(model):
    board = watching(model, "[int(pin.is_touched()) for pin in (pin0, pin1, pin2)]")
    for pin, touched in enumerate(["[1, 0, 0]", "[0, 1, 0]", "[0, 0, 1]"]):
        board.touch(pin)
        assert after(board, 200) == [touched, "[0, 0, 0]"]


def test_v2_senses_its_logo_and_a_capacitive_pin():
    board = watching(
        "v2", "pin0.set_touch_mode(pin0.CAPACITIVE) or (pin_logo.is_touched(), pin0.is_touched())"
    )
    for pin, touched in [("logo", "(True, False)"), (0, "(False, True)")]:
        board.touch(pin)
        assert after(board, 200) == [touched, "(False, False)"]


@on_both
def test_digital_and_analogue_levels(model):
    board = watching(model, "pin0.read_digital(), pin1.read_analog()")
    for level, read in [(1023, "(1, 1023)"), (300, "(0, 300)"), (None, "(0, 0)")]:
        board.set_pin(0, level)
        board.set_pin(1, level)
        assert after(board, 60)[-1] == read


@on_both
def test_serial_goes_both_ways(model):
    board = start(model, "print(input().upper())")
    board.run(BOOT_MS)
    board.write_serial(b"more than one DMA buffer of letters, typed at once\r")
    assert finish(board).endswith("MORE THAN ONE DMA BUFFER OF LETTERS, TYPED AT ONCE\n")


@on_both
@pytest.mark.parametrize("body", ["pass", "sleep(1000)"])
def test_ctrl_c_stops_a_loop(model, body):
    board = start(model, f"while True: {body}")
    board.run(BOOT_MS)
    board.write_serial(b"\x03")
    board.run(50)
    assert board.error.type == "KeyboardInterrupt"
