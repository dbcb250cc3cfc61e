"""V2's display (CODAL's NRF52LEDMatrix), which interrupts 300 times a second.

Skips: the handler, by putting out one row, setting each column's time, and lighting the next.
Wakes: to sense the light, and for a row whose pin is not yet an output.
"""

import struct

from bitarcade.board.emulator.clock import US
from bitarcade.board.emulator.parts.matrix_v2 import ROW_PINS
from bitarcade.board.emulator.shortcuts.base import MATCHED, Handler, byte_at, word_at
from bitarcade.board.emulator.v2 import TIMER4

_DISPLAY = 0x2000_2D0C
_IMAGE, _PIXELS = word_at(_DISPLAY + 0x10), 6  # A pointer, and the bytes before the pixels.
_ROW_OF_PIXELS = struct.Struct("5B")
_ROW, _TIME_SLOTS = byte_at(_DISPLAY + 0x14), byte_at(_DISPLAY + 0x15)
_MODE, _GREYSCALE = byte_at(_DISPLAY + 0x16), (1, 3)
_QUANTUM = word_at(_DISPLAY + 0x28)
_ROW_STATUS, _DIGITAL_OUT = [byte_at(0x2000_2ACE + 0x18 * row) for row in range(5)], 2
_INSTRUCTIONS = 304
_RESTARTS_TIMER_AFTER = 19 * US // 2


class V2Display(Handler):
    IRQ = TIMER4
    EVENTS = (MATCHED[0],)
    TIMER = TIMER4

    def take(self) -> int:
        ram, timer = self.ram, self.timer
        last = ram[_ROW]
        row = (last + 1) % ram[_TIME_SLOTS]
        if max(last, row) >= len(ROW_PINS) or ram[_MODE] not in _GREYSCALE:
            return 0  # The sixth slot senses the light.
        if not ram[_ROW_STATUS[last]] & ram[_ROW_STATUS[row]] & _DIGITAL_OUT:
            return 0
        pixels = _ROW_OF_PIXELS.unpack_from(ram, byte_at(self.words[_IMAGE]) + _PIXELS + 5 * row)
        ram[_ROW], quantum = row, self.words[_QUANTUM]
        self.lower_pins(1 << ROW_PINS[last])
        timer.compare[1:] = [pixel * quantum for pixel in pixels]
        self.raise_pins(1 << ROW_PINS[row])
        timer.clear_at(self.clock.time + _RESTARTS_TIMER_AFTER)
        timer.clear_match(0)
        return _INSTRUCTIONS
