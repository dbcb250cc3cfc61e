"""What a MakeCode program senses."""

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


def test_each_sensor_reads_what_was_set(start):
    board = start("""
        def on_a():
            print(input.light_level(), input.temperature(), input.compass_heading())
            print(input.rotation(Rotation.ROLL), input.rotation(Rotation.PITCH))
            print(pins.analog_read_pin(AnalogPin.P1), pins.digital_read_pin(DigitalPin.P2))
        input.on_button_pressed(Button.A, on_a)
        basic.show_icon(IconNames.HEART, 1)
        print(input.light_level())
    """)
    board.run_until(lambda: lines(board))
    for values in ((200, 30, 135, 40, -20, 700, 1), (15, -5, 300, -60, 10, 3, 0)):
        board.device.drain()
        names = "light temperature heading roll pitch pin1 pin2".split()
        for name, value in zip(names, values, strict=True):
            board.set(name, value)
        board.run(1100)
        board.press("A")
        board.run(100)
        read = [int(word) for word in board.printed.split()]
        assert read[3:5] == pytest.approx(values[3:5], abs=1)
        assert (*read[:3], *read[5:]) == (*values[:3], *values[5:])


def test_magnetic_force_is_in_microtesla(start):
    board = start("""
        def on_a():
            for way in (Dimension.X, Dimension.Y, Dimension.Z):
                print(input.magnetic_force(way))
            print(input.magnetic_force(Dimension.STRENGTH))
        input.on_button_pressed(Button.A, on_a)
        print("ready")
    """)
    board.device.set_field(4500, -6000, 18_000)
    board.run(200)
    board.press("A")
    assert lines(board)[1:] == ["4.5", "-6", "18", "19.5"]


@pytest.mark.boards("stubs", "v2")
@pytest.mark.parametrize(
    ("setting", "levels"),
    [
        ("", {170: "", 180: "loud 180", 255: "", 75: "", 65: "quiet", 200: "loud 200"}),
        ("LOUD, 220", {200: "", 230: "loud 230"}),
        ("LOUD, 40", {60: "loud 60", 30: "quiet"}),
        ("QUIET, 200", {190: "", 210: "loud 210", 195: "quiet"}),
    ],
)
def test_loud_and_quiet_take_turns_at_their_thresholds(board, setting, levels):
    code = """
        def on_loud():
            basic.pause(60)
            print("loud", input.sound_level())
        input.on_sound(DetectedSound.LOUD, on_loud)
        input.on_sound(DetectedSound.QUIET, lambda: print("quiet"))
        """
    board.start(
        bundle(code + f"input.set_sound_threshold(SoundThreshold.{setting})" * bool(setting))
    )
    assert lines(board) == ["quiet"]
    for level, said in levels.items():
        board.device.drain()
        board.set(sound=level)
        board.run(160)
        assert board.printed.strip() == said


@pytest.mark.boards("stubs", "v2")
def test_the_very_first_sound_level_is_right(board):
    board.start(bundle("print(input.sound_level())"), sound=200)
    board.run(500)
    assert (lines(board), board.device.notices) == (["200"], [])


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
        ("print(input.sound_level())", "microphone"),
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
    uses = bundle(f"print({call})\n" * 4).program.direct_uses
    assert [sensor.name for sensor in sensors.read_by(uses, "v2")] == names.split()
