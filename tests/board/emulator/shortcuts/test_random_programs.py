"""Seeded programs that use one part of the board after another, with waits for things to park."""

import random

import pytest

from bitarcade.board import Packet
from tests.board.emulator.programs import bundle
from tests.board.emulator.shortcuts.oracle import STALE_BYTES, differences, pair

START_MS = {"v1": 1200, "v2": 600}
"""By now the program is compiled, and the sensors have settled."""
STEPS, STEP_MS = 10, 400
PRELUDE = """
import music, radio, speech, audio
radio.on()
def until(ms):
    sleep(ms - running_time())
"""
HELLO = Packet(7, 0x75626974, 0, 0, b"\x01\x00\x01hello")

# A line of the program, and an input to give it during the step before.
STEPS_ON_BOTH = [
    ("display.show(Image('{n}9{n}00:0{n}000:90009:00{n}00:1234{n}'))", None),
    ("display.set_pixel({x}, {x}, {n})", None),
    ("display.show(Image.HEART)", None),
    ("display.show([Image.YES, Image.NO * 0.{n}], delay=100, wait={wait})", None),
    ("display.scroll('i', delay=60, wait=False)", None),
    ("display.off(); sleep(150); display.on()", None),
    ("print(display.read_light_level() // 32)", ("set", "light", 150)),
    ("music.pitch({n}40, 150, wait={wait})", None),
    ("music.play(['c5:1', 'g5:1'], wait={wait})", None),
    ("speech.say('a', speed=40)", None),
    ("audio.play([audio.AudioFrame()] * 20, wait={wait})", None),
    ("pin8.write_analog({n}00)", None),
    ("pin8.write_analog(0)", None),
    ("pin12.write_digital({x} % 2)", None),
    ("print(pin2.read_analog() // 8)", ("set", "pin2", 700)),
    ("pin1.is_touched(); sleep(100); print(pin1.is_touched())", ("touch", 1, 450)),
    ("print(button_a.get_presses(), button_a.is_pressed())", ("press", "A")),
    ("print(button_b.is_pressed(), button_b.was_pressed())", ("press", "B", 400)),
    ("print(accelerometer.get_values())", ("tilt", "left")),
    ("sleep(10); print(accelerometer.get_x() > 0)", ("tilt", "right")),
    ("print(temperature())", ("set", "temperature", 30)),
    ("print(compass.get_x() // 1000)", ("set_field", 20_000, 0, 0)),
    ("radio.send('{n}')", None),
    ("print(radio.receive())", ("deliver", HELLO)),
    ("print(uart.read())", ("write_serial", b"typed")),
    ("for _ in range(20): sleep({x})", None),
    ("print(sum(range({n}00)))", None),
]
STEPS_ON_V2 = [
    ("print(pin_logo.is_touched())", ("touch", "logo", 400)),
    ("print(pin_logo.is_touched())", None),
    ("pin1.set_touch_mode(pin1.CAPACITIVE); print(pin1.is_touched())", None),
    ("audio.play(SoundEffect(freq_start={n}00, duration=120), wait={wait})", None),
    ("audio.play(Sound.GIGGLE, wait=False); sleep(200); audio.stop()", None),
    ("set_volume({n}0 + 100)", None),
    ("print(microphone.sound_level() // 32)", ("set", "sound", 140)),
    ("run_every(lambda: pin16.write_digital(1), ms={n}0)", None),
    ("run_every(lambda: radio.send('tick'), ms={n}30)", None),
    ("import power; power.deep_sleep(100)", None),
]
EVERY_STEP = {"v1": STEPS_ON_BOTH, "v2": STEPS_ON_BOTH + STEPS_ON_V2}
BEEP = ("music.pitch(660, 20)", None)


def written(model, seed, steps=None):
    """A program, and its inputs as (ms, verb, arguments...)."""
    chance = random.Random(seed)
    menu = STEPS_ON_BOTH + (2 * STEPS_ON_V2 if model == "v2" else [])
    lines, inputs = [PRELUDE, "from audio import *"], []
    for step, (line, given) in enumerate(steps or chance.choices(menu, k=STEPS)):
        at_ms = START_MS[model] + step * STEP_MS
        values = {
            "n": chance.randint(1, 9),
            "x": chance.randrange(5),
            "wait": chance.random() < 0.5,
        }
        lines += [f"until({at_ms})", line.format(**values)]
        if given:
            inputs.append((at_ms - STEP_MS // 2, *given))
    return "\n".join([*lines, "while True:\n    sleep(1000)"]), inputs


def give(board, inputs):
    for ms, verb, *arguments in inputs:
        board.at(ms, lambda verb=verb, arguments=arguments: getattr(board, verb)(*arguments))


def agreeing(model, seed, steps=None):
    """A fast board and a plain one that have run a program, and given out the same."""
    code, inputs = written(model, seed, steps)
    fast, plain = pair(model, bundle(code), seed)
    for board in (fast, plain):
        give(board, inputs)
        board.run(START_MS[model] + (STEPS + 1) * STEP_MS)
    assert plain.error is None, code
    assert not differences(fast, plain), code
    return fast, plain


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("model", ["v1", "v2"])
def test_both_ways_agree(model, seed):
    fast, plain = agreeing(model, seed)
    assert fast.free_heap() == pytest.approx(plain.free_heap(), abs=STALE_BYTES)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("model", "first"),
    [(model, n) for model, steps in EVERY_STEP.items() for n in range(0, len(steps), STEPS - 1)],
)
def test_they_agree_on_every_step_once_the_sound_has_been_parked(model, first):
    """Chance leaves some steps out of the seeded programs."""
    _, plain = agreeing(model, first, [BEEP, *EVERY_STEP[model][first : first + STEPS - 1]])
    assert plain.tones


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("model", ["v1", "v2"])
def test_a_run_with_shortcuts_is_the_same_however_it_is_cut_up_or_rewound(model, seed):
    code, inputs = written(model, seed)
    chance, end_ms = random.Random(seed), START_MS[model] + STEPS * STEP_MS
    whole, cut = (pair(model, bundle(code), seed)[0] for _ in range(2))
    for board in (whole, cut):
        give(board, inputs)
    whole.run(end_ms)
    while cut.now_ms < end_ms:
        if chance.random() < 0.02:
            snapshot = cut.snapshot()
            cut.press("A")
            cut.touch("logo")
            cut.run(80)
            cut.restore(snapshot)
        cut.run(min(chance.choice([0.013, 0.4, 3, 17]), end_ms - cut.now_ms))
    for name in ("frames", "tones", "printed", "pin_changes", "radio", "instructions"):
        assert getattr(cut, name) == getattr(whole, name), name
    assert cut._memory.ram == whole._memory.ram
