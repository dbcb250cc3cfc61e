"""Tasks, events and interrupts (nRF51 Reference Manual, Peripheral interface)."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bitarcade.board.devices import Device
from bitarcade.board.emulator.clock import Clock
from bitarcade.board.emulator.memory import Memory
from bitarcade.board.emulator.nvic import Nvic

BASE = 0x4000_0000
EVENTS = 0x100
SHORTS = 0x200
INTEN = 0x300
INTENSET = 0x304
INTENCLR = 0x308
ENABLE = 0x500

DISCONNECTED = 0xFFFF_FFFF
"""In a register that selects a pin: none."""

_POLL_LOOP = 16
"""A register read again within this many instructions is being waited for."""


class Slot(NamedTuple):
    """A peripheral's place in the chip. Making one puts it there. Its number is its interrupt's."""

    number: int
    clock: Clock
    nvic: Nvic
    memory: Memory
    notice: Callable[[str | Device], None]


def event_bit(event: int) -> int:
    """An event's bit in `events` and in INTEN."""
    return 1 << (event - EVENTS) // 4


class Peripheral:
    """Registers hold what was written, unless `on_read` or `on_write` has their offset.

    One with no model of its own keeps its settings, and says so if it is started.
    The bus asks for each register's `reader` and `writer` once, and then calls them directly.
    """

    def __init__(self, slot: Slot) -> None:
        self.number, self.clock, self._nvic, self._memory, self.notice = slot
        self._nvic.sources[self.number] = self
        self.address = BASE + 0x1000 * self.number
        self.registers: defaultdict[int, int] = defaultdict(int)
        self.events = 0
        self.inten = 0
        self.tasks: dict[int, Callable[[], None]] = {}
        self.on_read: dict[int, Callable[[], int]] = dict.fromkeys(
            (INTEN, INTENSET, INTENCLR), lambda: self.inten
        )
        self.on_write: dict[int, Callable[[int], None]] = {
            INTEN: self.set_inten,
            INTENSET: lambda bits: self.set_inten(self.inten | bits),
            INTENCLR: lambda bits: self.set_inten(self.inten & ~bits),
        }

    def reader(self, offset: int) -> Callable[[], int]:
        if offset in self.on_read:
            return self.on_read[offset]
        if EVENTS <= offset < SHORTS:
            bit = event_bit(offset)
            return lambda: 1 if self.events & bit else 0
        return partial(self.registers.__getitem__, offset)

    def writer(self, offset: int) -> Callable[[int], None]:
        if offset in self.on_write:
            return self.on_write[offset]
        if offset < EVENTS:
            task = self.tasks.get(offset) or partial(self._unmodelled, offset)
            return lambda value: task() if value else None
        if offset < SHORTS:
            return partial(self._write_event, offset)
        return partial(self.registers.__setitem__, offset)

    def fire(self, event: int) -> None:
        bit = event_bit(event)
        self.events |= bit
        if self.inten & bit:
            self._nvic.pend(self.number)

    def set_inten(self, bits: int) -> None:
        self.inten = bits
        if self.events & bits:
            self._nvic.pend(self.number)

    def clear_bits(self, offset: int, bits: int) -> None:
        self.registers[offset] &= ~bits

    def ignore(self, *tasks: int) -> None:
        """These tasks change nothing that the model shows."""
        self.tasks.update(dict.fromkeys(tasks, lambda: None))

    def skip_waits_for(self, event: int) -> None:
        """Count a loop that only polls this event as run, without running it."""
        bit, clock = event_bit(event), self.clock
        last = 0

        def poll() -> int:
            nonlocal last
            if self.events & bit:
                return 1
            if clock.now() - last <= _POLL_LOOP * clock.ticks_per_instruction:
                clock.skip_burst()
            last = clock.now()
            return 0

        self.on_read[event] = poll

    def _write_event(self, event: int, value: int) -> None:
        if value:
            self.fire(event)
        else:
            self.events &= ~event_bit(event)

    def _unmodelled(self, offset: int) -> None:
        name = f"the peripheral at {self.address:#x}"
        self.notice(f"Task {offset:#05x} of {name} is not emulated: it does nothing.")
