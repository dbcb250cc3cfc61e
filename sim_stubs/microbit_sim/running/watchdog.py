"""Stops a program that never lets virtual time pass. It counts steps, so it is repeatable."""

import itertools
import sys
from collections.abc import Callable
from types import FrameType
from typing import NoReturn

from ..core.clock import Clock, Halt
from ..interface.recorder import Stack
from .compiler import CAUGHT, FUEL, REFUEL, WHILE_FUEL
from .heap import Heap

# Steps between checks. They are prime, so that each nested loop gets sampled. `for` loops
# and calls usually end by themselves, so they get more.
_WHILE_BATCH = 1009
_BATCH = 5003
_MOST_BATCHES = 1000

KIND = "EndlessLoop"
MESSAGE = "this loop never lets time pass, so it was stopped. Put a sleep in it, such as sleep(20)"


class Watchdog:
    def __init__(
        self,
        clock: Clock,
        builtins: dict[str, object],
        stack_of: Callable[[FrameType], Stack],
        heap: Heap,
    ) -> None:
        self.stuck_at: Stack | None = None
        self.interrupted = False
        self._clock = clock
        self._builtins = builtins
        self._stack_of = stack_of
        self._heap = heap
        self._time = -1
        self._batches = 0
        self._sampled_stacks: list[tuple[bool, Stack]] = []
        for name, size in ((WHILE_FUEL, _WHILE_BATCH), (FUEL, _BATCH)):
            builtins[name] = itertools.cycle([True] * (size - 1) + [False]).__next__
        builtins[REFUEL] = self._refuel
        builtins[CAUGHT] = self._caught

    def _caught(self) -> None:
        """Runs first in each `except` block, which must not swallow a halt or a real Ctrl-C."""
        if isinstance(sys.exc_info()[1], KeyboardInterrupt):
            self.interrupted = True
            self._clock.halt()
        if self._clock.halted:
            self._stop_program()

    def _refuel(self, in_while: bool) -> bool:
        if self._clock.halted:
            self._stop_program()
        self._heap.count_steps()
        if self._clock.now != self._time:
            self._time, self._batches, self._sampled_stacks = self._clock.now, 0, []
        self._batches += 1
        if self._batches > _MOST_BATCHES // 2:
            self._sampled_stacks.append((in_while, self._stack_of(sys._getframe(1))))
        if self._batches > _MOST_BATCHES:
            # Blame the outermost loop that is going round, and a `while` before any other.
            self._sampled_stacks.sort(key=lambda s: (not s[0], len(s[1]), s[1][-1][1]))
            self.stuck_at = self._sampled_stacks[0][1]
            self._clock.halt()
            self._stop_program()
        return True

    def _stop_program(self) -> NoReturn:
        """From now on every check raises, so nothing can keep a loop going."""
        self._builtins[FUEL] = self._builtins[WHILE_FUEL] = bool
        raise Halt
