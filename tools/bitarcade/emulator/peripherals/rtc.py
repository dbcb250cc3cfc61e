"""RTC (nRF51 Reference Manual, Real Time Counter). No prescaler or TICK, and one compare."""

from bitarcade.emulator.clock import MS, NEVER
from bitarcade.emulator.peripherals.base import Peripheral, Slot

TASKS_START = 0x000
TASKS_STOP = 0x004
TASKS_CLEAR = 0x008
EVENTS_OVRFLW = 0x104
EVENTS_COMPARE = 0x140
COUNTER = 0x504
CC = 0x540

_HZ = 32768
_SECOND = 1000 * MS
_WRAP = 1 << 24


class Rtc(Peripheral):
    def __init__(self, slot: Slot) -> None:
        super().__init__(slot)
        self._zero: int | None = None  # While running: the time at which the count was 0.
        self._held = 0
        self.tasks = {TASKS_START: self._start, TASKS_STOP: self._stop, TASKS_CLEAR: self._clear}
        self.on_read[COUNTER] = lambda: self._counts() % _WRAP
        self.on_write[CC] = self._set_compare

    def _counts(self) -> int:
        if self._zero is None:
            return self._held
        return (self.clock.now() - self._zero) * _HZ // _SECOND

    def _start(self) -> None:
        if self._zero is None:
            self._zero = self.clock.now() - self._held * _SECOND // _HZ
            self._arm()

    def _stop(self) -> None:
        self._held, self._zero = self._counts(), None
        self.clock.cancel(self._match)
        self.clock.cancel(self._overflow)

    def _clear(self) -> None:
        self._held = 0
        if self._zero is not None:
            self._zero = self.clock.now()
            self._arm()

    def _set_compare(self, value: int) -> None:
        self.registers[CC] = value % _WRAP
        self._arm()

    def _arm(self) -> None:
        if self._zero is None:
            return
        now, counts = self.clock.now(), self._counts() + 1
        for target, alarm in ((self.registers[CC], self._match), (0, self._overflow)):
            if self.clock.alarms.get(alarm, NEVER) > now:
                due = counts + (target - counts) % _WRAP
                self.clock.at(self._zero - (-due * _SECOND // _HZ), alarm)

    def _match(self) -> None:
        self.fire(EVENTS_COMPARE)
        self._arm()

    def _overflow(self) -> None:
        self.fire(EVENTS_OVRFLW)
        self._arm()
