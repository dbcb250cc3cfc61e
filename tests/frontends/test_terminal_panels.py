from bitarcade.frontends.terminal_panels import Outputs, Sliders

SENSING = """from microbit import *
while True:
    print(display.read_light_level(), temperature(), compass.heading(), pin8.read_digital())
    sleep(100)
"""
SHOWING = """from microbit import *
import log, neopixel, radio, speech
strip = neopixel.NeoPixel(pin2, 2, bpp=4)
strip[0] = (255, 0, 0, 55)
strip.show()
pin1.set_analog_period(20)
pin1.write_analog(77)
pin16.write_digital(1)
pin8.write_digital(0)
log.set_labels(timestamp=None)
radio.on()
for n in range(3):
    log.add(n=n)
    radio.send("go\\n\\x1b[2J")
    sleep(200)
speech.say("Hello")
"""


def test_a_program_with_no_sensors_or_outputs_shows_none(board):
    board.start({"main.py": "from microbit import *\ndisplay.show(Image.HEART)"})
    sliders, outputs = Sliders(board.device), Outputs(board.device)
    for key in ("+", "c-i", "c"):
        sliders.strike(key)
    assert [*sliders.keys, *sliders.lines(4), *outputs.lines(True)] == []


def test_the_arcades_own_controls_get_no_sliders(board):
    board.start("arcade", wait=False)
    assert Sliders(board.device).keys == []


def test_the_keys_work_each_sensor_within_its_range(board):
    board.start({"main.py": SENSING})
    sliders = Sliders(board.device)
    for key in "- + = c-i - c-i - c-i + +".split():
        sliders.strike(key)
    board.run(200)
    assert board.printed.splitlines()[-1] == "32 20 345 1"
    assert [line.plain for line in sliders.lines(2)] == [
        "  Compass heading   ########## 345",
        "> Pin 8             ########## 1",
    ]


def test_a_clap_is_loud_and_then_the_room_is_as_it_was(board):
    main = "from microbit import *\nwhile 1:\n sleep(150)\n print(microphone.sound_level())"
    board.start({"main.py": main})
    sliders = Sliders(board.device)
    board.run(400)
    for key in "+cc":
        sliders.strike(key)
    board.run(400)
    assert list(dict.fromkeys(board.printed.split())) == ["0", "255", "16"]


def test_each_output_has_a_line_that_outlasts_a_drain(board):
    board.start({"main.py": SHOWING})
    outputs = Outputs(board.device)
    for _ in range(20):
        board.device.run(100)
        outputs.note()
        board.device.drain()
    lines = [line.plain for line in outputs.lines(in_colour=False)]
    radio = lines.pop(4)
    assert radio.startswith("Radio   message 3: go ") and radio.isprintable()
    assert lines == [
        "pin2    ff000037 00000000",
        "Digital pin8=0  pin16=1",
        "pin1    analogue 77, every 20 ms (a servo at 90°)",
        "Log     row 3: n 2",
        "Said    Hello",
    ]
    strip = next(outputs.lines(in_colour=True))
    assert "on rgb(255,127,127)" in [span.style for span in strip.spans]
