"""RTC, the real time counter (nRF51 Reference Manual, Real Time Counter). No TICK event.

MicroPython 0.9 on a V1 keeps its time with this. Later builds use a TIMER.
"""

from functools import partial

from bitarcade.board.emulator.clock import MS, Callback
from bitarcade.board.emulator.peripherals.base import Peripheral, Slot

TASKS_START = 0x000
TASKS_STOP = 0x004
TASKS_CLEAR = 0x008
EVENTS_OVRFLW = 0x104
EVENTS_COMPARE = 0x140
COUNTER = 0x504
PRESCALER = 0x508
CC = 0x540

_HERTZ = 32_768
_WRAP = 1 << 24


class Rtc(Peripheral):
    def __init__(self, slot: Slot) -> None:
        super().__init__(slot)
        self._started_at: int | None = None
        self._counted = 0
        """The count when it was last started or stopped. It does not wrap."""
        self._targets = {EVENTS_OVRFLW: 0}
        self._alarms: dict[int, Callback] = {}
        self.tasks = {
            TASKS_START: lambda: self._set(self._count(), running=True),
            TASKS_STOP: lambda: self._set(self._count(), running=False),
            TASKS_CLEAR: lambda: self._set(0, running=self._started_at is not None),
        }
        self.on_read[COUNTER] = lambda: self._count() % _WRAP
        for offset in range(0, 16, 4):
            self.on_write[CC + offset] = partial(self._compare_with, offset)

    def _period(self) -> int:
        """The clock's ticks in 32,768 counts."""
        return 1000 * MS * (self.registers[PRESCALER] + 1)

    def _count(self) -> int:
        if self._started_at is None:
            return self._counted
        return self._counted + (self.clock.now() - self._started_at) * _HERTZ // self._period()

    def _set(self, count: int, *, running: bool) -> None:
        self._counted, self._started_at = count, self.clock.now() if running else None
        for event in self._targets:
            self._schedule(event)

    def _compare_with(self, offset: int, value: int) -> None:
        self.registers[CC + offset] = self._targets[EVENTS_COMPARE + offset] = value % _WRAP
        self._schedule(EVENTS_COMPARE + offset)

    def _schedule(self, event: int) -> None:
        alarm = self._alarms.setdefault(event, partial(self._reached, event))
        self.clock.cancel(alarm)
        if self._started_at is not None:
            count = self._count()
            counts = count + (self._targets[event] - count - 1) % _WRAP + 1 - self._counted
            due = self._started_at - (-counts * self._period() // _HERTZ)
            self.clock.at(due, alarm)

    def _reached(self, event: int) -> None:
        self.fire(event)
        self._schedule(event)
