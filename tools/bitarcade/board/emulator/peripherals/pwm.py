"""PWM (nRF52833 Product Specification, 6.16).

Sequences take their time and raise their events, and a listener gets their samples, but no
GPIO moves. Left out: up-and-down counting, ENDDELAY, NEXTSTEP and LOOP counts above 1.
"""

from collections.abc import Callable
from functools import partial

from bitarcade.board.emulator.clock import US
from bitarcade.board.emulator.peripherals.base import DISCONNECTED, ENABLE, SHORTS, Peripheral, Slot

TASKS_STOP = 0x004
TASKS_SEQSTART = 0x008
EVENTS_STOPPED = 0x104
EVENTS_SEQSTARTED = 0x108
EVENTS_SEQEND = 0x110
EVENTS_LOOPSDONE = 0x11C
COUNTERTOP = 0x508
PRESCALER = 0x50C
DECODER = 0x510
LOOP = 0x514
SEQ_PTR = 0x520
SEQ_CNT = 0x524
SEQ_REFRESH = 0x528
SEQ_STRIDE = 0x20
PSEL_OUT = 0x560

LOOPSDONE_SEQSTART0 = 1 << 2
OUTPUTS = range(PSEL_OUT, PSEL_OUT + 16, 4)
_VALUES_PER_PERIOD = (1, 2, 4, 4)
_SHORTEST_SEQUENCE = 10 * US

Listener = Callable[[int, int, bytes], None]
"""Told when a sequence starts, how many ticks each sample lasts, and the 16-bit samples."""


class Pwm(Peripheral):
    def __init__(self, slot: Slot, listener: Listener | None = None) -> None:
        super().__init__(slot)
        self.listener = listener
        self._playing = 0
        self._ends_at = 0
        self.registers.update(dict.fromkeys(OUTPUTS, DISCONNECTED))
        self.tasks[TASKS_STOP] = self._stop
        for sequence in (0, 1):
            self.tasks[TASKS_SEQSTART + 4 * sequence] = partial(self._start, sequence)

    def _start(self, sequence: int) -> None:
        self._play(sequence, self.clock.now())

    def _play(self, sequence: int, start: int) -> None:
        registers, at = self.registers, SEQ_STRIDE * sequence
        if not registers[ENABLE]:
            return
        count = registers[SEQ_CNT + at] & 0x7FFF
        period = (registers[COUNTERTOP] & 0x7FFF) * (US // 16) << (registers[PRESCALER] & 7)
        period *= registers[SEQ_REFRESH + at] + 1
        if self.listener and any(registers[pin] != DISCONNECTED for pin in OUTPUTS):
            self.listener(start, period, self._memory.read(registers[SEQ_PTR + at], 2 * count))
        ticks = count // _VALUES_PER_PERIOD[registers[DECODER] & 3] * period
        self._playing, self._ends_at = sequence, start + max(ticks, _SHORTEST_SEQUENCE)
        self.fire(EVENTS_SEQSTARTED + 4 * sequence)
        self.clock.at(self._ends_at, self._end)

    def _end(self) -> None:
        self.fire(EVENTS_SEQEND + 4 * self._playing)
        if not self.registers[LOOP]:
            return
        if self._playing == 0:
            self._play(1, self._ends_at)
        else:
            self.fire(EVENTS_LOOPSDONE)
            if self.registers[SHORTS] & LOOPSDONE_SEQSTART0:
                self._play(0, self._ends_at)

    def _stop(self) -> None:
        self.clock.cancel(self._end)
        self.fire(EVENTS_STOPPED)
