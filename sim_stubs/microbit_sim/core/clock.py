"""Virtual time. It passes only inside calls into the firmware, and timers fire as it does."""

import heapq
import itertools
from collections.abc import Callable

from .firmware import Firmware

NEVER = 1 << 62
TICKS_PERIOD = 1 << 30
# A program that has stayed awake this long is polling. Dearer calls then get it through a
# virtual second in a few thousand of them.
POLLING_AFTER_US = 50_000
POLLING_CALL_US = 250


class Halt(SystemExit):
    """Unwinds a program that is being reset or switched off. It ends a plain script quietly."""


class Interrupt(BaseException):
    """The board's KeyboardInterrupt: Ctrl-C on its serial line, and not on the laptop."""


Interrupt.__name__ = "KeyboardInterrupt"


class Alarm:
    """Something that will happen, unless it is cancelled first."""

    __slots__ = ("action", "lasting")

    def __init__(self, action: Callable[[], object] | None = None, lasting: bool = False) -> None:
        self.action = action
        self.lasting = lasting

    def cancel(self) -> None:
        self.action = None


class Clock:
    """Microseconds since power-on.

    Time never passes `limit`. On reaching it the clock calls `at_limit`, which returns once
    the limit has been moved on.
    """

    def __init__(self, firmware: Firmware, at_limit: Callable[[], None]) -> None:
        self.now = 0
        self.limit = NEVER
        self.booted = 0
        self.halted = False
        self._firmware = firmware
        self._call_us = firmware.call_us
        self._at_limit = at_limit
        self._timers: list[tuple[int, int, Alarm]] = []
        self._order = itertools.count()
        self._free_until = 0  # Nothing happens before this time.
        self._polling_from = 0

    def restart(self) -> None:
        self._timers[:] = sorted(entry for entry in self._timers if entry[2].lasting)
        self.booted = self._polling_from = self.now
        self.halted = False

    def set_limit(self, limit: int) -> None:
        self.limit, self._free_until = limit, 0

    def halt(self) -> None:
        """From now on, every call into the firmware raises Halt."""
        self.halted, self._free_until = True, 0

    @property
    def uptime_us(self) -> int:
        return self.now - self.booted

    def at(self, when: int, action: Callable[[], object], *, over_resets: bool = False) -> Alarm:
        timer = Alarm(action, over_resets)
        heapq.heappush(self._timers, (when, next(self._order), timer))
        if when < self._free_until:
            self._free_until = when
        return timer

    def next_beat(self, beat: tuple[int, int], not_before: int = 0) -> int:
        """When a repeating interrupt next comes."""
        period, first = beat
        start = max(self.now + 1, not_before)
        return start + (self.booted + first - start) % period

    def call(self) -> None:
        """Charge for one call into the firmware."""
        now = self.now
        now += self._call_us if now < self._polling_from else POLLING_CALL_US
        if now < self._free_until:
            self.now = now
        else:
            self.run_to(now)

    def spend(self, us: int) -> None:
        """Keep the processor busy."""
        self._polling_from += us
        self.run_to(self.now + us)

    def sleep(self, ms: int) -> None:
        """Sleep until the first interrupt after the millisecond counter has gone up by `ms`."""
        if ms > 0:
            due = ((self.now - self.booted) // 1000 + ms) * 1000
            late = NEVER
            for period, first in self._firmware.wake_beats:
                if (first - due) % period < late:
                    late = (first - due) % period
            self.idle_until(self.booted + due + late)

    def idle_until(self, when: int) -> None:
        self._polling_from = when + POLLING_AFTER_US
        if self.now <= when < self._free_until:
            self.now = when
        else:
            self.run_to(when)

    def wait_while(self, busy: Callable[[], object]) -> None:
        """Idle from tick to tick until a timer or the outside world ends the wait."""
        while busy():
            self.idle_until(self.next_beat(self._firmware.tick))

    def run_to(self, target: int) -> None:
        """A timer may run Python that itself takes time, so this can be entered again."""
        timers = self._timers
        while not self.halted:
            when = timers[0][0] if timers else NEVER + 1
            if when <= target and when <= self.limit:
                timer = heapq.heappop(timers)[2]
                if action := timer.action:
                    timer.action = None
                    if when > self.now:
                        self.now = when
                    action()
            elif target > self.limit:
                self.now = max(self.now, self.limit)
                self._at_limit()
            else:
                if target > self.now:
                    self.now = target
                self._free_until = when if when < self.limit else self.limit
                return
        raise Halt
