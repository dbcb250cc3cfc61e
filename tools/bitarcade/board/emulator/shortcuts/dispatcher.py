"""Chooses and runs the shortcut, if there is one, for each interrupt, sleep and routine."""

import struct

from bitarcade.board.emulator.circuit import Circuit
from bitarcade.board.emulator.clock import COUNTED, LIMIT, NEVER
from bitarcade.board.emulator.cpu import SP, Cpu
from bitarcade.board.emulator.shortcuts.base import (
    Handler,
    Routine,
    Shortcuts,
    Sleep,
    SuppressingHandler,
)

_CORRUPT_STATE_ERRORS = (IndexError, TypeError, ValueError, ZeroDivisionError, struct.error)
"""Raised if a program has overwritten the firmware's memory. The real handler then runs."""


class ShortcutDispatcher:
    """A skipped handler or sleep gives the number of instructions that it stood in for, or 0."""

    def __init__(self, shortcuts: Shortcuts, cpu: Cpu, circuit: Circuit) -> None:
        made = [kind(cpu, circuit) for kind in shortcuts]
        handlers = [each for each in made if isinstance(each, Handler)]
        self._handlers = {(each.IRQ, events): each for each in handlers for events in each.EVENTS}
        self._suppressors = [each for each in made if isinstance(each, SuppressingHandler)]
        self._routines = {each.ADDRESS: each for each in made if isinstance(each, Routine)}
        self._sleep = next((each for each in made if isinstance(each, Sleep)), None)
        self._asleep: Sleep | None = None  # The same, while the program is at a WFI that it knows.
        self._handled = False
        self._sources, self._state = circuit.nvic.sources, cpu.state
        self._memory, self._meter = circuit.memory, cpu.meter

    def watch(self) -> None:
        """The processor has run, or an input may have changed."""
        for suppressor in self._suppressors:
            suppressor.watch()

    def skip_handler(self, irq: int) -> int:
        source = self._sources.get(irq)
        handler = self._handlers.get((irq, source.events & source.inten if source else 0))
        try:
            instructions = handler.take() if handler else 0
        except _CORRUPT_STATE_ERRORS:
            instructions = 0
        if not (handler and instructions):
            self._handled = True
            return 0
        if handler.STACK:
            self._memory.write(self._state[SP] - handler.STACK, bytes(handler.STACK))
        return instructions

    def skip_routine(self, address: int) -> None:
        """The processor has come to this address. The meter counts whatever is skipped."""
        meter = self._meter
        meter[COUNTED] += self._routines[address].take(max(0, meter[LIMIT] - meter[COUNTED]))

    def fall_asleep(self) -> None:
        """The processor has brought the program to a WFI."""
        self._asleep = self._sleep if self._sleep and self._sleep.begin() else None

    def skip_sleep_round(self) -> int:
        handled, self._handled = self._handled, False
        try:
            return self._asleep.take(handled) if self._asleep else 0
        except _CORRUPT_STATE_ERRORS:
            return 0

    def next_suppressed(self, time: int) -> int:
        """A suppressed interrupt must still wake the program, or a sleep would end late."""
        soonest = NEVER
        if self._asleep:
            for suppressor in self._suppressors:
                soonest = min(soonest, suppressor.next_suppressed(time))
        return soonest
