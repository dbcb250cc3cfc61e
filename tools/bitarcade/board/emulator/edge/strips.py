"""NeoPixels (WS2812B and SK6812): bytes of green, red, blue and perhaps white, high bit first.

The wire does not say whether a strip has white: twelve bytes are four pixels without, or three
with. Only the strip knows, so we take it to be what the program's NeoPixel object says.
"""

import re
import struct
from collections.abc import Callable

from bitarcade.board.emulator.clock import MS
from bitarcade.board.emulator.edge.pin_events import PinEvents, StripLayout
from bitarcade.board.emulator.memory import Memory
from bitarcade.board.interface import neopixels

_WITH_WHITE = 4
# bpp = 4, buf, pin and n, as MicroPython 2.1.2 numbers their names.
_V2_WITH_WHITE = re.compile(
    rb"\xaa\x1b\0\0\x09\0\0\0\x52\x10\0\0....\x32\x16\0\0(....)\xaa\x15\0\0(....)", re.DOTALL
)


class BitBangedStrips:
    """Picks out the writes to a pin that come too fast for anything but a strip's bits.

    `layout_of` is asked with the strip's GPIO and the bytes sent.
    """

    def __init__(
        self,
        events: PinEvents,
        layout_of: Callable[[int, int], StripLayout],
        shortest_one: int,
        between_bits: int,
    ) -> None:
        self.layout_of = layout_of
        self.last_write = (0, 0)
        """A mask of pins, and the time."""
        self._events, self._shortest_one, self._between_bits = events, shortest_one, between_bits
        self._bits: list[str] = []

    def takes(self, now: int, named: int, before: int) -> bool:
        """Is this write part of a strip's data? `before` is the levels before it."""
        last_named, last = self.last_write
        self.catch_up(now)
        self.last_write = named, now
        if named != last_named or now - last > self._between_bits:
            return False
        if before & named:
            if not self._bits:
                self._events.retract_since(named.bit_length() - 1, now - MS)
                self._events.strip(named.bit_length() - 1)
            self._bits.append("1" if now - last >= self._shortest_one else "0")
        return bool(self._bits)

    def catch_up(self, time: int) -> None:
        mask, last = self.last_write
        if self._bits and time - last > self._between_bits:
            pin, bits, self._bits = mask.bit_length() - 1, self._bits, []
            self._events.strip_bits(pin, last, bits, self.layout_of(pin, len(bits) // 8))


def layout_on_v1(memory: Memory, gpio: int, size: int) -> StripLayout:
    """V1's object starts with its type, which is in flash, then the GPIO, length and width."""
    fields = struct.pack("<BHHB", 0, gpio, size // _WITH_WHITE, _WITH_WHITE)
    return StripLayout(neopixels.pixel_width(size, fields in memory.ram))


def layout_on_v2(memory: Memory, pin: int, size: int) -> StripLayout:
    """V2's object has a table of four attributes. Its `pin` is in flash, with the pin's number."""
    length = struct.pack("<I", size // _WITH_WHITE << 1 | 1)
    pins = (found[1] for found in _V2_WITH_WHITE.finditer(memory.ram) if found[2] == length)
    numbers = (memory.read(int.from_bytes(address, "little") + 4, 1) for address in pins)
    return StripLayout(neopixels.pixel_width(size, any(number[0] == pin for number in numbers)))
