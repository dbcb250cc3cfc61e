"""Hexes from MakeCode's real compiler, on both emulated boards."""

import struct
from functools import cache

import pytest

from bitarcade.board import Room, devices
from bitarcade.board.emulator import EmulatedBoard
from bitarcade.hexes.hexfile import parse_image
from tests.makecode.compiler import makecode_hex

on_both = pytest.mark.parametrize("model", ["v1", "v2"])
slow = pytest.mark.slow

BOOT_MS = 400
HEART = "09090:99999:99999:09990:00900"
BLUETOOTH = "bluetooth.startUartService(); basic.showIcon(IconNames.Heart)"

# One program, since compiling is slow. A line on the serial port chooses what it does.
PROGRAM = """
class Strip {  // Laid out as the neopixel extension's is.
    buf: Buffer; pin: DigitalPin; brightness: number; start: number; length: number; mode: number
    constructor(buf: Buffer, pin: DigitalPin, length: number, mode: number) {
        this.buf = buf; this.pin = pin; this.brightness = 255
        this.start = 0; this.length = length; this.mode = mode
    }
    show() { light.sendWS2812Buffer(this.buf, this.pin) }
}
function say(text: string) { serial.writeLine(text) }
function deeper(n: number): number { return deeper(n + 1) + 1 }
let gestures: number[] = []
let presses = 0
let sprite: game.LedSprite = null
const orders: { [name: string]: (n: number) => void } = {
    grey: () => {
        basic.clearScreen()
        for (let i = 0; i < 10; i++) led.plotBrightness(i % 5, Math.idiv(i, 5), 28 * i)
    },
    dim: n => led.setBrightness(n),
    light: () => { input.lightLevel(); basic.pause(100); say(`${input.lightLevel()}`) },
    sense: () => say(`${input.temperature()} ${input.acceleration(0)} ${input.compassHeading()}`),
    sound: () => say(`${input.soundLevel()}`),
    gestures: () => { say(gestures.join(" ")); gestures = [] },
    read: () => say(pins.analogReadPin(AnalogPin.P1) + " " + pins.digitalReadPin(DigitalPin.P8)),
    touch: () => input.onPinPressed(TouchPin.P2, () => say("touched")),
    blink: () => { for (let i = 1; i < 5; i++) pins.digitalWritePin(DigitalPin.P8, i % 2) },
    analog: n => pins.analogWritePin(AnalogPin.P0, n),
    period: n => pins.analogSetPeriod(AnalogPin.P0, n),
    servo: n => pins.servoWritePin(AnalogPin.P1, n),
    tone: n => { music.playTone(n, 200); music.rest(100); music.playTone(2 * n, 100) },
    ring: n => music.ringTone(n),
    strips: () => {
        new Strip(hex`2010300000ff00ff00ff000001ff80`, DigitalPin.P12, 5, 1).show()
        new Strip(hex`201030400000000700ff0000`, DigitalPin.P13, 3, 2).show()
        new Strip(hex`201030400000000700ff0000`, DigitalPin.P14, 4, 1).show()
        new Strip(hex`102030ff0000`, DigitalPin.P15, 2, 3).show()
    },
    send: n => radio.sendValue("n", n),
    random: () => say(`${randint(0, 1000000)}`),
    i2c: () => { while (!pins.i2cReadNumber(16, NumberFormat.UInt8LE)) basic.pause(10) },
    spi: () => say(`${pins.spiWrite(3)}`),
    traceback: () => { say("Traceback (most recent call last):"); say("ValueError: no") },
    accents: () => { say("21°C, £3, café"); serial.writeBuffer(hex`e282ac0a`) },
    fail: () => control.fail("no"),
    restart: () => control.reset(),
    empty: () => sprite.move(1),
    hoard: () => { const kept: Buffer[] = []; while (true) kept.push(pins.createBuffer(500)) },
    recurse: () => deeper(0),
}
serial.onDataReceived("\\n", () => {
    const words = serial.readLine().split(" ")
    orders[words[0]](parseInt(words[1]))
})
input.onButtonPressed(Button.A, () => say("A " + ++presses))
input.onButtonPressed(Button.B, () => say("B"))
input.onButtonPressed(Button.AB, () => say("AB"))
for (let n = 1; n <= 11; n++) {
    const gesture = n
    input.onGesture(gesture, () => gestures.push(gesture))
}
radio.setGroup(5)
radio.onReceivedValue((name, value) => say(name + " " + value))
basic.showIcon(IconNames.Heart, 0)
"""


@cache
def image(model, code=PROGRAM):
    return parse_image(makecode_hex(code, bluetooth=code is BLUETOOTH).encode(), model, "a.hex")


def start(model, code=PROGRAM, seed=0):
    board = EmulatedBoard(model, image(model, code), None, seed=seed)
    board.run(BOOT_MS)
    return board


def order(board, name, number=0, ms=200):
    """What the program printed in answer."""
    before = len(board.printed)
    board.write_serial(f"{name} {number}\n".encode())
    board.run(ms)
    return board.printed[before:].strip()


def driven(board, pin):
    return [change[2:] for change in board.pin_changes if change.pin == pin]


@slow
@on_both
def test_it_starts_with_its_picture_and_nothing_else(model):
    board = start(model)
    assert [frame.pixels for frame in board.frames] == [HEART]
    assert (board.error, board.notices, board.pin_changes, board.tones) == (None, [], [], [])
    assert (board.files(), board.free_heap(), board.finished) == ({}, None, False)


@slow
@on_both
def test_brightness_is_in_equal_steps(model):
    board = start(model)
    order(board, "grey")
    assert board.screen == "01234:56789:00000:00000:00000"


@slow
@on_both
@pytest.mark.parametrize("sensing_light", [False, True])
def test_the_whole_display_dims(model, sensing_light):
    board = start(model)
    if sensing_light:  # A V1 then scans faster.
        order(board, "light")
    for brightness, level in ((255, 9), (128, 5), (10, 1), (0, 0), (215, 8)):
        order(board, "dim", brightness)
        assert board.screen == HEART.replace("9", str(level))


@slow
@on_both
def test_buttons_and_lines_without_their_padding(model):
    board, raw = start(model), bytearray()
    board.on_serial = raw.extend
    for buttons in ("A", "B", "AB", "A"):
        board.press(buttons)
        board.run(250)
    assert board.printed == "A 1\nB\nAB\nA 2\n"
    assert raw.startswith(b"A 1".ljust(30) + b"\r\n")


@slow
@on_both
def test_gestures(model):
    board = start(model)
    numbers = {"left": 3, "up": 1, "face down": 6, "shake": 11, "3g": 8, "6g": 9, "8g": 10}
    for name, number in numbers.items():
        board.gesture(name)
        board.run(800)
        assert str(number) in order(board, "gestures", ms=50).split(), name


@slow
@on_both
def test_sensors_read_as_set_with_no_calibration_game(model):
    board = start(model)
    board.set(temperature=31, heading=120, light=100)
    board.run(100)
    assert order(board, "sense") == "31 0 120"
    assert order(board, "light") == "100"
    assert [frame.pixels for frame in board.frames] == [HEART]


@slow
def test_the_sound_level_reads_as_set():
    board = start("v2")
    for level in (0, 50, 100, 200, 255, 0):
        board.set(sound=level)
        board.run(100)
        assert order(board, "sound") == str(level)


@slow
@on_both
def test_pins_are_read_and_touched(model):
    board = start(model)
    board.set_pin(1, 300)
    board.set_pin(8, 1023)
    assert order(board, "read") == "300 1"
    order(board, "touch", ms=700)
    board.touch(2, 200)
    board.run(500)
    assert board.printed.endswith("touched\n")


@slow
@on_both
def test_quick_writes_are_levels_and_not_a_strip(model):
    board = start(model)
    order(board, "blink")
    assert driven(board, "pin8") == [("digital", 1, 0), ("digital", 0, 0)] * 2
    assert not board.neopixels


@slow
@on_both
def test_analogue_writes_and_servos(model):
    board = start(model)
    for value in (256, 1023, 0):
        order(board, "analog", value, ms=60)
    assert driven(board, "pin0") == [("pwm", 256, 20_000), ("pwm", 1023, 20_000), ("digital", 0, 0)]
    order(board, "servo", 90)
    ((_, value, period),) = driven(board, "pin1")
    assert value * period / 1024 == pytest.approx(1500, abs=20)


@slow
@on_both
def test_notes_are_not_pulses(model):
    board = start(model)
    order(board, "tone", 440, ms=600)
    first, second = board.notes
    assert [first.hz, second.hz] == pytest.approx([440, 880], rel=0.001 if model == "v1" else 0.06)
    times = [first.duration_ms, second.ms - first.ms, second.duration_ms]
    assert times == pytest.approx([200, 300, 100], abs=15)
    assert not board.pin_changes


@slow
@on_both
def test_pulses_at_a_notes_period_are_not_a_note(model):
    board = start(model)
    order(board, "analog", 512)
    order(board, "period", 2272)
    assert not board.notes
    assert driven(board, "pin0")[-1] == ("pwm", 512, 2272)


@slow
def test_a_servo_takes_a_v1s_one_period_from_a_ringing_note():
    board = start("v1")
    order(board, "ring", 440)
    order(board, "servo", 90)
    assert [tone.hz for tone in board.tones] == [440, 0]


@slow
@on_both
def test_strips_with_white_without_it_and_with_red_first(model):
    board = start(model)
    order(board, "strips")
    assert board.neopixels == {
        "pin12": [(16, 32, 48), (0, 0, 255), (255, 0, 0), (0, 255, 0), (255, 1, 128)],
        "pin13": [(16, 32, 48, 64), (0, 0, 0, 7), (255, 0, 0, 0)],
        "pin14": [(16, 32, 48), (0, 64, 0), (7, 0, 0), (0, 255, 0)],
        "pin15": [(16, 32, 48), (255, 0, 0)],
    }
    assert not board.pin_changes


@slow
def test_a_v1_and_a_v2_hear_each_other():
    boards = [start("v1"), start("v2")]
    room = Room(boards)
    for number, board in enumerate(boards):
        board.write_serial(f"send {number}\n".encode())
        room.run(100)
    assert [board.printed for board in boards] == ["n 1\n", "n 0\n"]


@slow
@on_both
def test_a_snapshot_replays_the_same(model):
    board = start(model)
    order(board, "tone", 440, ms=100)
    snapshot, runs = board.snapshot(), []
    for _ in range(2):
        board.run(400)
        for name in ("random", "strips", "grey"):
            order(board, name, ms=100)
        runs.append((board.drain(), dict(board.neopixels), board.instructions))
        board.restore(snapshot)
    assert runs[0] == runs[1]
    assert (board.screen, board.neopixels) == (HEART, {})


@slow
@on_both
def test_a_reset_starts_again_in_silence(model):
    board = start(model)
    for reset in (board.reset, lambda: order(board, "restart")):
        board.press("A")
        board.run(250)
        order(board, "ring", 440)
        reset()
        board.run(BOOT_MS)
        assert (board.screen, board.tones[-1].hz, board.error) == (HEART, 0, None)
    assert board.printed == "A 1\nA 1\n"


@slow
def test_a_v2_that_is_busy_with_sound_misses_no_serial_input():
    board = start("v2")
    order(board, "ring", 440)
    assert [order(board, "spi", ms=50) for _ in range(10)] == ["0"] * 10


@slow
@on_both
def test_missing_devices_are_noticed(model):
    board = start(model)
    assert order(board, "spi") == "0"
    order(board, "i2c")
    assert board.missing_devices == [devices.SPI, devices.I2C]


@slow
@on_both
def test_letters_beyond_ascii_are_printed_as_typed(model):
    assert order(start(model), "accents") == "21°C, £3, café\n€"


@slow
@on_both
def test_a_printed_traceback_is_no_crash(model):
    board = start(model)
    assert order(board, "traceback").endswith("ValueError: no")
    assert board.error is None


@slow
@pytest.mark.parametrize(
    ("model", "name", "kind", "code"),
    [
        *((model, "empty", "Panic", 989) for model in ("v1", "v2")),
        ("v1", "hoard", "Panic", 21),
        ("v2", "hoard", "Panic", 20),
        *((model, "recurse", "HardFault", None) for model in ("v1", "v2")),
        ("v1", "sound", "Panic", 927),
    ],
)
def test_failures_are_named(model, name, kind, code):
    board = start(model)
    order(board, name, ms=600)
    assert (board.error.type, board.error.code) == (kind, code)


@slow
def test_a_program_that_gives_up_has_its_code_explained():
    board = start("v1")
    order(board, "fail", ms=1000)
    assert "108, which usually means that the program or an extension" in board.error.message


@slow
def test_a_run_time_with_no_sad_face_says_that_a_crash_would_be_missed():
    face = bytes.fromhex("1B1B000E11")
    faceless = {at: data.replace(face, bytes(5)) for at, data in image("v2").items()}
    board = EmulatedBoard("v2", faceless, None)
    board.run(BOOT_MS)
    assert board.notices == [devices.UNKNOWN_PANIC]


@slow
@on_both
def test_a_bluetooth_program_starts_and_says_what_is_not_judged(model):
    board = start(model, BLUETOOTH)
    board.run(500)
    assert (board.screen, board.error) == (HEART, None)
    assert board.notices == [devices.BLUETOOTH_NOTICE]


@slow
@on_both
@pytest.mark.parametrize("code", [PROGRAM, BLUETOOTH], ids=["radio", "bluetooth"])
@pytest.mark.parametrize(("held_ms", "error"), [(400, None), (1500, "Pairing")])
def test_a_and_b_held_at_the_start_pair_only_if_held_long(model, code, held_ms, error):
    board = EmulatedBoard(model, image(model, code), None)
    board.press("AB", held_ms)
    board.run(held_ms + 200)
    assert (board.error and board.error.type) == error


@on_both
def test_leds_that_are_never_scanned_do_not_pass_as_blank(model):
    sleeps_for_ever = struct.pack("<IIHH", 0x2000_4000, 9, 0xBF30, 0xE7FD)
    board = EmulatedBoard(model, {0: sleeps_for_ever}, None)
    board.run(BOOT_MS)
    assert board.error.type == "UnknownDisplay"
