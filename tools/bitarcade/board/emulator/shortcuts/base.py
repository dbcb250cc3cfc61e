"""The kinds of shortcut: for an interrupt's handler, the program's `sleep`, and other code."""

from abc import ABC, abstractmethod
from typing import ClassVar, cast

from bitarcade.board.emulator.circuit import Circuit
from bitarcade.board.emulator.cpu import Cpu
from bitarcade.board.emulator.memory import RAM
from bitarcade.board.emulator.peripherals.base import event_bit
from bitarcade.board.emulator.peripherals.gpio import OUTCLR, OUTSET
from bitarcade.board.emulator.peripherals.timer import EVENTS_COMPARE, Timer

WORD = 0xFFFF_FFFF
MATCHED = [event_bit(EVENTS_COMPARE + 4 * channel) for channel in range(4)]
"""Each channel's bit in a timer's `events` and `inten`."""


def byte_at(address: int) -> int:
    """Where an address is in `Shortcut.ram`."""
    return address - RAM


def word_at(address: int) -> int:
    """Where an address is in `Shortcut.words`."""
    return (address - RAM) // 4


class Shortcut:
    """Like the circuit, it lasts until the next reset."""

    TIMER: ClassVar[int]
    """The peripheral that `timer` is, for a shortcut that uses one."""

    def __init__(self, cpu: Cpu, circuit: Circuit) -> None:
        self.cpu, self.circuit = cpu, circuit
        self.memory, self.clock, self.nvic = circuit.memory, circuit.clock, circuit.nvic
        if hasattr(self, "TIMER"):
            self.timer = cast(Timer, self.circuit.peripheral(self.TIMER))
        self.gpio = self.circuit.gpio
        self.raise_pins, self.lower_pins = map(self.gpio.writer, (OUTSET, OUTCLR))
        self.ram = self.memory.ram
        self.words = memoryview(self.ram).cast("I")


class Handler(Shortcut, ABC):
    """Stands in for the handler of an interrupt."""

    IRQ: ClassVar[int]
    EVENTS: ClassVar[tuple[int, ...]]
    """It is asked only when the interrupt's peripheral has exactly one of these to report."""
    STACK: ClassVar[int] = 0
    """How far below the stack pointer the handler writes, if it is the board's deepest. That much
    is wiped, or dead pointers would lie there longer than on a board, and hold on to the heap."""

    @abstractmethod
    def take(self) -> int:
        """Do the handler's work and return its length in instructions, or do nothing and give 0.

        The program is held up for that long, as it would have been.
        """


class SuppressingHandler(Handler):
    """Also suppresses the interrupts that would follow. Each would have woken the program."""

    @abstractmethod
    def next_suppressed(self, time: int) -> int:
        """When the first of those after `time` would have come, or NEVER."""

    def watch(self) -> None:
        """Stop suppressing, if the processor or an input has given the handler work."""


class Sleep(Shortcut, ABC):
    """Stands in for a round of `sleep`: leaving WFI, finding it too soon, and going back."""

    @abstractmethod
    def begin(self) -> bool:
        """The program has come to a WFI. Is it one that this shortcut knows?"""

    @abstractmethod
    def take(self, handled: bool) -> int:
        """As for a Handler. `handled`: the processor has run a handler since the last round."""


class Routine(Shortcut, ABC):
    """Stands in for the code at an address, within a burst. So it makes no interrupt late."""

    ADDRESS: ClassVar[int]

    @abstractmethod
    def take(self, room: int) -> int:
        """As for a Handler, but for no more than the `room` instructions left in the burst."""


Shortcuts = tuple[type[Shortcut], ...]
"""Those for one firmware build: its handlers, its routines, and one Sleep."""
