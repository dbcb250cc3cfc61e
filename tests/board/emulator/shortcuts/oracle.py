"""Compares runs with and without shortcuts. See docs/internals/emulator.md."""

import itertools
import math

from bitarcade.board import BLANK, Frame, Tone
from bitarcade.board.emulator import EmulatedBoard
from bitarcade.board.interface import PinOutput
from bitarcade.hexes.hexfile import parse_image
from bitarcade.hexes.hexwriter import universal_hex

TICK_MS = 7
"""A V1's sleep ends at an interrupt, and a few microseconds can make that the next, 6 ms later."""
FRAME_MS = TICK_MS + 18
"""A frame then dates from when its last row showed, which may be in the next scan."""
PERIOD_MS = TICK_MS + 20
"""A note or PWM starts when the period before it ends. At first, a V1's is 20 ms."""
SURE_MS = 2 * FRAME_MS + 10
"""Anything that lasts this long one way must show the other way too."""
STALE_BYTES = 128
"""The collector is conservative, so a dead pointer on the stack can keep a few blocks."""

_INPUTS = "hold release _set set_acceleration set_field set_pin write_serial deliver reset".split()


def pair(model, bundle, seed=0):
    """A fast board and a plain one, with the same hex."""
    image = parse_image(universal_hex(bundle.stored()), model, "the bundle")
    return [EmulatedBoard(model, image, bundle, seed=seed, plain=way) for way in (False, True)]


class Shadowed(EmulatedBoard):
    """A fast board that notes its inputs, and can give the same ones to a plain board."""

    def __init__(self, *arguments, seed=0):
        super().__init__(*arguments, seed=seed)
        self._plain = EmulatedBoard(*arguments, seed=seed, plain=True)
        for name in _INPUTS:
            setattr(self, name, self._for_both(name))

    def _for_both(self, name):
        def give(*arguments):
            self._plain.at(self.now_ms, lambda: getattr(self._plain, name)(*arguments))
            getattr(EmulatedBoard, name)(self, *arguments)

        return give

    def drain(self):
        self._plain.at(self.now_ms, self._plain.drain)
        return super().drain()

    def replayed(self):
        with self._plain as plain:
            plain.run(self.now_ms)
            if self.finished:  # A test that stops there may leave the plain board a moment behind.
                plain.run(TICK_MS)
        return plain


def differences(fast, plain, extra_ms=0):
    """What the two boards gave out differently, a line for each thing. Empty if they agree."""
    end_ms = fast.now_ms
    found = [
        f"{name}: fast {getattr(fast, name)!r}, plain {getattr(plain, name)!r}"
        for name in ("printed", "error", "finished", "notices", "neopixels", "log")
        if getattr(fast, name) != getattr(plain, name)
    ]
    if fast.files() != plain.files():
        found.append(f"files: fast {fast.files()}, plain {plain.files()}")
    for name in ("radio", "spoken", "sounds"):
        for ours, theirs in itertools.zip_longest(getattr(fast, name), getattr(plain, name)):
            on_time = ours and theirs and abs(ours.ms - theirs.ms) <= TICK_MS + extra_ms
            if not (on_time and _alike(ours, theirs)):
                found.append(f"{name}: fast {ours}, plain {theirs}")
    found += _unmatched(fast.frames, plain.frames, Frame(0, BLANK), FRAME_MS + extra_ms, end_ms)
    found += _unmatched(fast.tones, plain.tones, Tone(0, 0), PERIOD_MS + extra_ms, end_ms)
    for pin in fast.pins | plain.pins:
        changes = ([one for one in board.pin_changes if one.pin == pin] for board in (fast, plain))
        found += _unmatched(*changes, PinOutput(0, pin, "off", 0), PERIOD_MS + extra_ms, end_ms)
    return found


def _unmatched(fast, plain, at_first, within_ms, end_ms):
    """Each state that lasted one way, and had not begun the other way `within_ms` later."""
    for way, ours, theirs in (("fast", fast, plain), ("plain", plain, fast)):
        for event, ends_ms in zip(ours, [*(later.ms for later in ours[1:]), end_ms], strict=False):
            lasted = min(ends_ms, end_ms - within_ms) - event.ms >= SURE_MS
            begun = [other for other in theirs if other.ms <= event.ms + within_ms] or [at_first]
            # It may have ended again by then, if the other way was the earlier.
            shown = [begun[-1], *(other for other in begun if other.ms >= event.ms - within_ms)]
            if lasted and not any(_alike(event, other) for other in shown):
                yield f"only the {way} way: {event}"


def _alike(ours, theirs):
    if isinstance(ours, Tone):  # It is measured from the wave, to about 1%.
        return math.isclose(ours.hz, theirs.hz, rel_tol=0.01)
    return ours[1:] == theirs[1:]
