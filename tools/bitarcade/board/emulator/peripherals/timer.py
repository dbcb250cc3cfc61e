"""TIMER (nRF51 Reference Manual, Timer/counter).

Left out: counter mode and the COMPARE_STOP shortcuts. A compare event is raised only if its
interrupt is enabled, which spares the emulator thousands of alarms that nothing would notice.
"""

from collections.abc import Callable
from functools import partial

from bitarcade.board.emulator.clock import NEVER, US
from bitarcade.board.emulator.peripherals.base import SHORTS, Peripheral, Slot, event_bit

TASKS_START = 0x000
TASKS_STOP = 0x004
TASKS_CLEAR = 0x00C
TASKS_SHUTDOWN = 0x010
TASKS_CAPTURE = 0x040
EVENTS_COMPARE = 0x140
BITMODE = 0x508
PRESCALER = 0x510
CC = 0x540

CHANNELS = 6
_WIDTHS = (16, 8, 24, 32)
_TICKS_AT_16_MHZ = US // 16


class Timer(Peripheral):
    def __init__(self, slot: Slot) -> None:
        super().__init__(slot)
        self.compare = [0] * CHANNELS
        self._running = False
        self._zero = 0  # While running: the time at which the count was 0.
        self._held = 0  # While stopped: the count.
        self._step = 0  # Ticks to a count.
        self._wrap = 0  # The count that is 0 again.
        self._listening: list[Callable[[], None]] = []
        self._arm = [self._add_channel(channel) for channel in range(CHANNELS)]
        self.tasks[TASKS_START] = self._start
        self.tasks[TASKS_STOP] = self.tasks[TASKS_SHUTDOWN] = self._stop
        self.tasks[TASKS_CLEAR] = self._clear
        for offset in (SHORTS, BITMODE, PRESCALER):
            self.on_write[offset] = partial(self._configure, offset)
        self._configure(PRESCALER, 4)

    def interval(self) -> int:
        """Ticks from one COMPARE[0] to the next."""
        return self._wrap * self._step

    def set_inten(self, bits: int) -> None:
        changed = bits ^ self.inten
        if changed:
            super().set_inten(bits)
            self._listening = [arm for n, arm in enumerate(self._arm) if bits >> 16 + n & 1]
            for channel, arm in enumerate(self._arm):
                if changed >> 16 + channel & 1:
                    arm()

    def _add_channel(self, channel: int) -> Callable[[], None]:
        """Closures, because these run more often than anything else in the emulator."""
        event, compare, clock = EVENTS_COMPARE + 4 * channel, self.compare, self.clock
        bit, alarms, now = event_bit(event), clock.alarms, clock.now

        def match() -> None:
            self.events |= bit
            self._nvic.pend(self.number)

        def arm() -> None:
            """Set or cancel the alarm for the next match."""
            if self._running and self.inten & bit and not self.events & bit:
                time = now()
                if alarms.get(match, NEVER) > time:  # Else it has matched, and rings in a moment.
                    counts = (time - self._zero) // self._step + 1
                    counts += (compare[channel] - counts) % self._wrap
                    clock.at(self._zero + counts * self._step, match)
            else:
                alarms.pop(match, None)

        def write_compare(value: int) -> None:
            if self.registers[SHORTS]:
                compare[channel] = value
                self._configure(SHORTS, self.registers[SHORTS])
                return
            compare[channel] = value
            if self.inten & bit:
                arm()

        def capture(_: int) -> None:
            running = self._running
            counts = (now() - self._zero) // self._step if running else self._held
            compare[channel] = counts % self._wrap
            if self.inten & bit:
                arm()

        def clear_event(_: int) -> None:
            self.events &= ~bit
            arm()

        self.on_read[CC + 4 * channel] = partial(compare.__getitem__, channel)
        self.on_write[CC + 4 * channel] = write_compare
        self.on_write[TASKS_CAPTURE + 4 * channel] = capture
        self.on_write[event] = clear_event
        return arm

    def count(self) -> int:
        if self._running:
            return (self.clock.now() - self._zero) // self._step % self._wrap
        return self._held

    def clear_match(self, channel: int) -> None:
        self.on_write[EVENTS_COMPARE + 4 * channel](0)

    def clear_at(self, time: int) -> None:
        """Count from this moment, which is now or very soon. No channel may be waiting to match."""
        self._zero = time

    def _set_count(self, count: int) -> None:
        self._held = count
        self._zero = self.clock.now() - count * self._step
        for arm in self._listening:
            arm()

    def _start(self) -> None:
        if not self._running:
            self._running = True
            self._set_count(self._held)

    def _stop(self) -> None:
        count = self.count()
        self._running = False
        self._set_count(count)

    def _clear(self) -> None:
        self._set_count(0)

    def _configure(self, offset: int, value: int) -> None:
        count, registers = self.count(), self.registers
        registers[offset] = value
        self._step = _TICKS_AT_16_MHZ << min(registers[PRESCALER], 9)
        clears = [cc for n, cc in enumerate(self.compare) if registers[SHORTS] >> n & 1 and cc]
        self._wrap = min([1 << _WIDTHS[registers[BITMODE] & 3], *clears])
        self._set_count(count)
