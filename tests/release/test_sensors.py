"""Setting sensors and reading add-ons, from a test, a script and `run`."""

from pathlib import Path

import pytest

from bitarcade.board import power_on
from bitarcade.bundling import bundle_sources
from tests.release.desk import bitarcade

everywhere = pytest.mark.boards("stubs", "v1", "v2")
on_a_v2 = pytest.mark.boards("stubs", "v2")


def program(code):
    return {"main.py": f"from microbit import *\n{code}\n"}


def reader(expression):
    return program(f"while True:\n    print({expression})\n    sleep(100)")


def reading(board):
    """The last whole line, once the slowest sensor has noticed a change."""
    board.run(1300)
    return int(board.printed.split("\n")[-2])


@everywhere
@pytest.mark.parametrize(
    ("name", "expression", "first", "then", "step"),
    [
        ("light", "display.read_light_level()", 10, 200, 0),
        ("temperature", "temperature()", -5, 30, 0),
        ("heading", "compass.heading()", 90, 350, 0),
        ("pin1", "pin1.read_analog()", 0, 1023, 0),
        ("pin2", "pin2.read_digital()", 1, 0, 0),
        *((axis, f"accelerometer.get_{axis}()", 512, -256, 16) for axis in "xyz"),
        *((f"field_{axis}", f"compass.get_{axis}()", 30_000, -9000, 150) for axis in "xyz"),
    ],
)
def test_a_sensor(board, name, expression, first, then, step):
    board.start(reader(expression), **{name: first})
    assert reading(board) == pytest.approx(first, abs=step)
    board.set(**{name: then})
    assert reading(board) == pytest.approx(then, abs=step)


@everywhere
def test_roll_pitch_and_a_tilt_by_degrees(board):
    board.start(reader("accelerometer.get_x() + accelerometer.get_y()"), roll=30)
    assert reading(board) == pytest.approx(512, abs=32)
    board.set(roll=0, pitch=30)
    assert reading(board) == pytest.approx(512, abs=32)
    board.tilt("left", degrees=30)
    assert reading(board) == pytest.approx(-512, abs=32)


@on_a_v2
def test_sound(board):
    board.start(reader("microphone.sound_level()"), sound=200)
    assert reading(board) == 200


@on_a_v2
def test_the_data_log(board):
    board.start(program("import log\nlog.add(heat=temperature())"), wait=False, temperature=12)
    board.run_until(lambda: len(board.log) == 1)
    assert board.log[0]["heat"] == "12"


ADD_ONS = """
import neopixel, radio
strip = neopixel.NeoPixel(pin1, 2)
strip[0] = (255, 60, 0)
strip.show()
pin0.set_analog_period(20)
pin0.write_analog(77)
pin2.write_digital(1)
radio.on()
radio.send("duck")
print("done")
"""


@everywhere
def test_neopixels_pins_and_radio(board):
    board.start(program(ADD_ONS))
    board.run(200)
    assert board.neopixels["pin1"] == [(255, 60, 0), (0, 0, 0)]
    servo = board.pins["pin0"]
    assert servo.angle == pytest.approx(90, abs=2)
    assert servo.period_us == pytest.approx(20_000, rel=0.01) and servo.duty > 0
    assert board.pins["pin2"].value == 1 and len(board.pin_changes) >= 2
    assert [sent.text for sent in board.radio] == ["duck"]


@pytest.mark.boards("stubs")
def test_speech_and_sounds(board):
    code = "import speech\nspeech.say('hello')\naudio.play(Sound.HAPPY)\nprint('done')"
    board.start(program(code))
    board.run_until(lambda: "done" in board.printed)
    assert [said.text for said in board.spoken] == ["hello"]
    assert [sound.text.lower() for sound in board.sounds] == ["happy"]


@pytest.mark.parametrize("on", ["stubs", "v1", "v2"])
def test_a_script_sets_a_sensor_that_outlasts_a_reset(on):
    with power_on(bundle_sources(reader("temperature()")), on) as board:
        assert reading(board) == 21
        board.set("temperature", 30)
        board.reset()
        assert reading(board) == 30


def test_run_sets_a_sensor():
    Path("heat.py").write_text(reader("temperature()")["main.py"])
    sets = "--set", "temperature=18", "--set", "temperature=33@1000"
    lines = bitarcade("run", "heat.py", "--for", 2500, *sets).splitlines()
    assert lines.index("18") < lines.index("33") and "21" not in lines
