"""NeoPixels (WS2812B and SK6812): bytes of green, red, blue and perhaps white, high bit first.

The wire does not say whether a strip has white: twelve bytes are four pixels without, or three
with. Only the strip knows, so we take it to be what the program's NeoPixel object says.
"""

import re
import struct

from bitarcade.board.emulator.memory import Memory
from bitarcade.board.interface import neopixels

_WITH_WHITE = 4
# bpp = 4, buf, pin and n, as MicroPython 2.1.2 numbers their names.
_V2_WITH_WHITE = re.compile(
    rb"\xaa\x1b\0\0\x09\0\0\0\x52\x10\0\0....\x32\x16\0\0(....)\xaa\x15\0\0(....)", re.DOTALL
)


def width_on_v1(memory: Memory, gpio: int, size: int) -> int:
    """V1's object starts with its type, which is in flash, then the GPIO, length and width."""
    fields = struct.pack("<BHHB", 0, gpio, size // _WITH_WHITE, _WITH_WHITE)
    return neopixels.pixel_width(size, fields in memory.ram)


def width_on_v2(memory: Memory, pin: int, size: int) -> int:
    """V2's object has a table of four attributes. Its `pin` is in flash, with the pin's number."""
    length = struct.pack("<I", size // _WITH_WHITE << 1 | 1)
    pins = (found[1] for found in _V2_WITH_WHITE.finditer(memory.ram) if found[2] == length)
    numbers = (memory.read(int.from_bytes(address, "little") + 4, 1) for address in pins)
    return neopixels.pixel_width(size, any(number[0] == pin for number in numbers))
