"""What only the program's own objects can tell: the kind of a strip, and a sound level's scale."""

import re
import struct

from bitarcade.board.emulator.edge.pin_events import StripLayout
from bitarcade.board.emulator.memory import Memory
from bitarcade.board.emulator.parts.microphone import Scale
from bitarcade.board.interface import neopixels

_RGBW_MODE, _RED_FIRST_MODE = 2, 3
_PIN_0 = 100  # MakeCode's number for it.

# CODAL's LevelDetectorSPL: two thresholds, a window's size, a level, a sum, and then the gain.
_LEVEL_DETECTOR = re.compile(rb"(?s)...\x42...\x42(\x80\0|\0\x01)\0\0.{8}(...[\x3e-\x41])")
_8_BIT_WINDOW, _8_BIT_GAIN = b"\0\x01", 256 * 0.08
_USUAL_GAIN = 16
# Earlier editors do their own sum, for which these constants lie side by side: 52 to 120 dB.
_OWN_SCALE, _OWN_LOUDEST_DB, _LOUDEST_DB = struct.pack("<2f", 52, 68), 120, 100
_BIAS = 100  # Later CODALs wait for ever for a sample that is not 0.


def strip_layout(memory: Memory, pin: int, size: int) -> StripLayout:
    """The neopixel extension's Strip has a pin, a brightness, a start, a length and a mode."""

    def declared(width: int, mode: int) -> bool:
        fields = (_PIN_0 + pin, 0, size // width, mode)
        first, *others = (re.escape(struct.pack("<I", number << 1 | 1)) for number in fields)
        return bool(re.search(first + b"...." + b"".join(others), memory.ram, re.DOTALL))

    width = neopixels.pixel_width(size, declared(4, _RGBW_MODE))
    return StripLayout(width, red_first=declared(3, _RED_FIRST_MODE))


def sound_scale(memory: Memory) -> Scale:
    gain: float = _USUAL_GAIN
    if detector := _LEVEL_DETECTOR.search(memory.ram):
        (gain,) = struct.unpack("<f", detector[2])
        gain *= _8_BIT_GAIN if detector[1] == _8_BIT_WINDOW else 1
    loudest = _OWN_LOUDEST_DB if _OWN_SCALE in memory.flash else _LOUDEST_DB
    return Scale(loudest, gain, smoothing=1, bias=_BIAS)
