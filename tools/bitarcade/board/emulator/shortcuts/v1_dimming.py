"""V1's dim LEDs (source/microbit/microbitdisplay.cpp), which take nine interrupts for each row.

Skips: all nine, by making their changes to the pins at once, at the time of the first.
Wakes: for each row afresh. Once the program has sensed the light, which waits for the last of
the nine, they are all left to the processor.
"""

import struct
from bisect import bisect_right

from bitarcade.board.emulator.circuit import TIMER0
from bitarcade.board.emulator.clock import NEVER, US
from bitarcade.board.emulator.parts.matrix_v1 import COLUMNS
from bitarcade.board.emulator.shortcuts.base import MATCHED, SuppressingHandler, byte_at, word_at

CHANNEL = 1
CALLBACK, DIMMING, _NO_CALLBACK = word_at(0x2000_0010), 0xFA39, 0x2_4749
STEP, PINS_AT = byte_at(0x2000_0039), byte_at(0x2000_003E)
PINS_FOR_BRIGHTNESS = struct.Struct("<10H")
LIGHT_SENSOR_STATE = byte_at(0x2000_2FA0)
_LATER_STEPS = [16 * US * ticks for ticks in (2, 4, 8, 15, 28, 53, 102, 199)]
_INSTRUCTIONS = 523


class V1Dimming(SuppressingHandler):
    IRQ = TIMER0
    EVENTS = (MATCHED[CHANNEL],)
    TIMER = TIMER0

    _began = -NEVER

    def take(self) -> int:
        ram, timer = self.ram, self.timer
        if self.words[CALLBACK] != DIMMING or ram[STEP] or ram[LIGHT_SENSOR_STATE]:
            return 0
        dark, *dim, _ = PINS_FOR_BRIGHTNESS.unpack_from(ram, PINS_AT)
        self.lower_pins(COLUMNS & ~dark)
        for pins in dim:
            self.raise_pins(pins)
        ram[STEP], self.words[CALLBACK] = len(dim), _NO_CALLBACK
        timer.events = 0
        timer.set_inten(timer.inten & ~MATCHED[CHANNEL])
        self._began = self.clock.time
        return _INSTRUCTIONS

    def next_suppressed(self, time: int) -> int:
        since = time - self._began
        if since >= _LATER_STEPS[-1]:
            return NEVER
        return self._began + _LATER_STEPS[bisect_right(_LATER_STEPS, since)]
