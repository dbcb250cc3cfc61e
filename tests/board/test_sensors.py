"""The table of sensors, `--set`, and what is made of a board's outputs."""

import pytest

from bitarcade.board import Packet, PinOutput, Sent, sensors
from bitarcade.board.inputs import SET, Input, schedule
from bitarcade.bundling import bundle_targets
from bitarcade.errors import BitarcadeError
from bitarcade.program.from_hex import stored_program

VALUES = """from microbit import *
while True:
    print(accelerometer.get_values(), pin1.read_analog())
    sleep(50)
"""


def last_line(board):
    board.run(200)
    return board.printed.splitlines()[-1]


def read(code, model="v2"):
    uses = stored_program({"main.py": code.encode()}).uses
    return {one.name: one.high for one in sensors.read_by(uses, model)}


@pytest.mark.parametrize(
    ("code", "found"),
    [
        ("display.read_light_level()\nmicrobit.temperature()", {"light": 255, "temperature": 105}),
        ("# temperature()\ntemperature = 3\nprint('compass.heading()')", {}),
        ("compass.heading()\nsprite.heading()", {"heading": 359}),
        ("sprite.heading()\nsprite.get_x()", {}),
        ("microphone.was_event(SoundEvent.LOUD)", {"sound": 255}),
        ("accelerometer.get_x()", {"roll": 180}),
        ("pin0.write_digital(pin8.read_digital())", {"pin8": 1}),
        ("pin1.read_analog()\npin1.read_digital()", {"pin1": 1023}),
        ("dial = microbit.pin2\npin0.write_analog(dial.read_analog())", {"pin2": 1023}),
        ("from microbit import compass as c\nc.heading()", {"heading": 359}),
        ("from microbit import pin1 as dial\ndial.read_analog()", {"pin1": 1023}),
        ("from microbit import temperature as heat\nheat()", {"temperature": 105}),
        ("from microbit import compass, pin1\nit.heading(), it.read_analog()", {}),
        ("acc = accelerometer\nacc.get_x()\ncompass.get_y", {"roll": 180, "field_y": 1_000_000}),
        ("look = display.read_light_level\nself.temperature = look()", {"light": 255}),
        ("if temperature(", {}),
    ],
)
def test_the_sensors_that_a_program_reads(code, found):
    assert read(code) == found


def test_a_v1_has_no_microphone_to_read():
    assert read("microphone.sound_level()", "v1") == {}


def test_a_game_of_buttons_reads_no_sensor():
    assert sensors.read_by(bundle_targets(["apple"]).program.uses, "v2") == []


@pytest.mark.parametrize(
    ("text", "again"),
    [("light=9@500", "light=9@500"), ("Temperature = -5", "temperature=-5@0")],
)
def test_a_setting_is_read_and_written_back(text, again):
    assert Input.parse(SET, text).as_arguments() == ["--set", again]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("light=256@0", "from 0 to 255"),
        ("heading=360", "from 0 to 359 degrees"),
        ("pin1=-1", "from 0 to 1023"),
        ("pin17=1", "pin0 to pin16"),
        ("smell=1", "Use light, temperature"),
        ("temperature=2.5", "whole number"),
        ("light@5", "light=120@500"),
    ],
)
def test_a_bad_setting_says_what_is_allowed(text, words):
    with pytest.raises(BitarcadeError, match=words):
        Input.parse(SET, text)


@pytest.mark.boards("stubs-v1")
def test_what_cannot_be_is_refused_before_the_run(board):
    board.start({"main.py": VALUES})
    with pytest.raises(BitarcadeError, match="V1 cannot sense sound"):
        schedule(board.device, [Input.setting("sound", 9, 60_000)])
    with pytest.raises(BitarcadeError, match="both set at 5 ms"):
        schedule(board.device, [Input.setting("pin1", 9, 5), Input.setting("pin1", 8, 5)])
    with pytest.raises(AssertionError, match="pin1 cannot be 'high'"):
        board.set(pin1="high")


@pytest.mark.boards("stubs")
def test_a_tilt_is_an_angle_or_a_reading(board):
    board.start({"main.py": VALUES}, pin1=300)
    assert board.printed.startswith("(0, 0, -1024) 300\n")
    board.tilt("left", 30)
    assert last_line(board) == "(-512, 0, -888) 300"
    board.set(roll=0, pitch=90)
    assert last_line(board) == "(0, 1024, 0) 300"
    board.set("x", 100)
    assert last_line(board) == "(100, 1024, 0) 300"


@pytest.mark.boards("stubs")
def test_a_pin_goes_back_to_its_setting_after_a_touch(board):
    board.start({"main.py": VALUES}, pin1=700)
    board.touch(1)
    assert " 0\n" in board.printed
    assert last_line(board).endswith(" 700")


@pytest.mark.parametrize(
    ("value", "period_us", "angle"),
    [(26, 20_000, 1), (77, 20_000, 90), (128, 20_000, 180), (512, 20_000, None), (77, 1000, None)],
)
def test_a_servo_follows_only_servo_pulses(value, period_us, angle):
    assert PinOutput(0, "pin1", "pwm", value, period_us).angle == angle


@pytest.mark.boards("stubs", "v1")
def test_radio_messages_are_kept_with_their_times(board):
    code = "import radio, time\nradio.on()\nradio.send('é')\ntime.sleep(1)\nradio.send_bytes(b'x')"
    board.start({"main.py": code}, wait=False)
    board.run(1500)
    first, second = board.radio
    assert (first.text, second.text, second.packet.payload) == ("é", None, b"x")
    assert second.ms - first.ms == pytest.approx(1000, abs=10)
    board.device.drain()
    assert board.radio == []


def test_a_message_cut_inside_a_letter_is_still_text():
    assert Sent(0, Packet(7, 0, 0, 0, b"\x01\x00\x01a\xc3")).text == "a\ufffd"
