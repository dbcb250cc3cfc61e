"""What a MakeCode program senses, and the servos that it turns."""

import pytest

from bitarcade.board import sensors
from bitarcade.checking.advice import explain
from tests.makecode.support import bundle, lines

JOLTS = """
    input.on_gesture(Gesture.THREE_G, lambda: print(3))
    input.on_gesture(Gesture.EIGHT_G, lambda: print(8))
    input.on_gesture(Gesture.SIX_G, lambda: print(6))
    input.on_gesture(Gesture.SHAKE, lambda: print("shake"))
    input.on_gesture(Gesture.TILT_LEFT, lambda: print("left"))
    print("ready")
"""


def test_a_jolt_fires_its_handler_and_those_of_the_gentler_ones(start):
    board = start(JOLTS)
    board.run(300)
    for name, fired in {"3g": "3", "6g": "3 6", "8g": "3 6 8"}.items():
        board.device.drain()
        board.gesture(name)
        board.run(350)
        assert lines(board) == fired.split()


def test_a_handler_for_a_jolt_widens_the_range_and_never_narrows_it(start):
    board = start(
        """
        def feel():
            basic.pause(100)
            print(input.acceleration(Dimension.Z))
        print("ready")
        feel()
        input.on_gesture(Gesture.THREE_G, lambda: None)
        feel()
        input.set_accelerometer_range(AcceleratorRange.EIGHT_G)
        input.on_gesture(Gesture.THREE_G, lambda: None)
        feel()
    """,
        wait=False,
    )
    board.device.set_acceleration(0, 0, -9000)
    board.run_until(lambda: len(lines(board)) == 4 and board.printed.endswith("\n"))
    assert lines(board)[1:] == ["-2048", "-4096", "-8192"]


def test_a_program_without_jolts_radio_or_servos_carries_none_of_them():
    built = bundle("input.on_gesture(Gesture.SHAKE, lambda: basic.show_number(1))")
    code = b"".join(built.stored().values())
    assert b"get_gestures" in code
    assert not any(word in code for word in (b"set_range", b"radio", b"struct", b"analog"))


@pytest.mark.boards("v1")
@pytest.mark.parametrize(
    ("call", "part"),
    [
        ("input.on_sound(DetectedSound.LOUD, clap)", "microphone"),
        ("input.set_sound_threshold(SoundThreshold.LOUD, 100)", "microphone"),
        ("input.on_logo_event(TouchButtonEvent.PRESSED, clap)", "pin_logo"),
    ],
)
def test_a_v1_says_which_part_it_lacks(board, call, part):
    board.start(bundle(f"def clap():\n    pass\n{call}\n\nbasic.pause(1)"), wait=False)
    board.device.run(1500)
    said = str(explain(board.error, board.device))
    assert said.startswith("main.py, line 3:")
    assert f"V1 has no {part}; only a V2 has." in said


@pytest.mark.parametrize(
    ("call", "names"),
    [
        ("input.light_level()", "light"),
        ("input.temperature()", "temperature"),
        ("input.compass_heading()", "heading"),
        ("input.magnetic_force(Dimension.Y)", "field_y"),
        ("input.sound_level()", "sound"),
        ("input.on_sound(DetectedSound.LOUD, game.pause)", "sound"),
        ("input.rotation(Rotation.ROLL)", "roll pitch"),
        ("input.acceleration(Dimension.X)", "roll"),
        ("pins.analog_read_pin(AnalogPin.P2)", "pin2"),
        ("pins.digital_read_pin(DigitalPin.P8)", "pin8"),
        ("servos.P0.stop()", ""),
    ],
)
def test_the_sensors_that_a_program_reads_are_known(call, names):
    files = bundle(f"print({call})\n" * 4).stored()
    assert [sensor.name for sensor in sensors.read_by(files, "v2")] == names.split()
