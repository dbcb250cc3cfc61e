"""The stand-alone board takes the same inputs as a Board, and gives the same outputs."""

import pytest

from bitarcade.board import power_on
from bitarcade.board.sensors import SENSORS
from bitarcade.bundling import bundle_sources

READER = """
from microbit import *
while True:
    sleep(100 - running_time() % 100)
    print(display.read_light_level(), temperature(), microphone.sound_level(), pin1.read_analog())
    print(accelerometer.get_values(), compass.heading(), compass.get_x(), pin8.read_digital())
"""
INPUTS = [
    ("set", "light", 200),
    ("set", "temperature", -3.0),
    ("set", "sound", 99),
    ("set", "heading", 271),
    ("set", "pin1", 700),
    ("touch", 1, 120),
    ("set", "pin8", 1),
    ("set", "pin8", 2),
    ("set", "pin8", 512),
    ("tilt", "left"),
    ("set", "pitch", 90),
    ("set", "roll", -20),
    ("set", "pitch", 10),
    ("set", "z", 300),
    ("tilt", "up", 120),
    ("tilt", "right", 15),
    ("tilt", "down"),
    ("tilt", "flat"),
    ("set_field", 3000, 600, -900),
    ("set", "field_x", -4500),
]
WRITER = """
from microbit import *
import log, neopixel, radio, speech
pin1.set_analog_period(20)
for level in (5, 18, 77, 77, 135, 900):
    pin1.write_analog(level)
    sleep(50)
pin2.write_digital(1)
strip = neopixel.NeoPixel(pin8, 2)
strip[1] = (1, 2, 3)
strip.show()
log.add(score=7)
radio.send("hello")
radio.send_bytes(b"raw")
speech.say("hi")
audio.play(Sound.SAD)
"""


def run_both(sim, folder, code, ms, inputs=()):
    """Run a program on the stand-alone board, and return a Board that has run it too."""
    (folder / "main.py").write_text(code, "utf-8")
    with power_on(bundle_sources({"main.py": code}, shrink=False), "stubs") as board:
        for one in (sim, board):
            for step, (verb, *arguments) in enumerate(inputs):
                act = getattr(one, verb)
                one.at(240 + 100 * step, lambda act=act, arguments=arguments: act(*arguments))
        sim.run_file(folder / "main.py", ms)
        board.run(sim.now_ms)
    assert (sim.error, board.error) == (None, None)
    return board


def test_each_input_is_read_as_on_a_board(sim, tmp_path):
    board = run_both(sim, tmp_path, READER, 100 * len(INPUTS) + 100, INPUTS)
    assert sim.printed == board.printed
    assert sim.printed.endswith("200 -3 99 700\n(0, 0, -1024) 277 -4500 1\n")


def test_each_output_is_given_as_by_a_board(sim, tmp_path):
    def seen(board):
        return {
            "pins": {pin: output[1:] for pin, output in board.pins.items()},
            "changes": [(one.pin, one.duty, one.angle) for one in board.pin_changes],
            "texts": [one.text for one in (*board.radio, *board.spoken, *board.sounds)],
            "scores": [row["score"] for row in board.log],
            "neopixels": board.neopixels,
        }

    board = run_both(sim, tmp_path, WRITER, 4000)
    assert seen(sim) == seen(board)
    assert seen(sim)["texts"] == ["hello", None, "hi", "sad"]
    assert [one.angle for one in sim.pin_changes if one.value > 1] == [None, 0, 90, 180, None]


def test_sensors_are_read_at_once_by_plain_python(sim):
    from microbit import SoundEvent, compass, display, microphone, sleep, temperature

    sim.set(light=5, temperature=30, heading=45, sound=200)
    assert (display.read_light_level(), temperature(), compass.heading()) == (5, 30, 45)
    assert microphone.sound_level() == 200
    sleep(50)
    assert microphone.was_event(SoundEvent.LOUD)


@pytest.mark.parametrize("sensor", SENSORS.values(), ids=SENSORS)
def test_each_range_is_the_boards(sim, sensor):
    for value in (sensor.low, sensor.high):
        sim.set(sensor.name, value)
    for value in (sensor.low - 1, sensor.high + 1, 0.5, "1", None, float("nan")):
        with pytest.raises(ValueError, match=f"from {sensor.low} to {sensor.high}"):
            sim.set(sensor.name, value)


def test_what_the_board_lacks_is_refused(sim):
    with pytest.raises(ValueError, match=r"no sensor 'pin17'.*pin16"):
        sim.set(pin17=1)
    with pytest.raises(ValueError, match="no tilt 'north'"):
        sim.tilt("north")
    with pytest.raises(ValueError, match="0 to 180"):
        sim.tilt("left", -1)
    sim.power_on("v1")
    with pytest.raises(ValueError, match="V1 cannot sense sound"):
        sim.set(sound=1)
