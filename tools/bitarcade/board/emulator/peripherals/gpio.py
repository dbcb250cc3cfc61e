"""GPIO (nRF52833 Product Specification, 6.8). The nRF51's is the same, with port 0 alone.

Pins 32 and up are port 1's. Left out: drive strength, and disconnecting the input buffer.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

OUT = 0x504
OUTSET = 0x508
OUTCLR = 0x50C
IN = 0x510
DIR = 0x514
DIRSET = 0x518
DIRCLR = 0x51C
LATCH = 0x520
PIN_CNF = 0x700
PORT1 = 0x300
"""Add this to a register's offset for port 1."""

PULL_DOWN, PULL_UP = 1, 3
SENSE_HIGH, SENSE_LOW = 2, 3
_WORD = 0xFFFF_FFFF
_CNF_AT_RESET = 2

Watcher = Callable[[int, int], None]
"""Told of each write to the outputs: the levels before it, and after."""


class Gpio:
    def __init__(self, weakly_high: Iterable[int] = ()) -> None:
        self.out = 0
        self.direction = 0
        self.on_detect: Callable[[], None] = lambda: None
        self.watched_writes = self.watched_setups = 0
        """The pins that `on_write` and `on_setup` are told of."""
        self.on_write: Callable[[int, int], None] = _ignore
        """Given the heard pins that a write names, and the levels before. Also an empty OUTCLR."""
        self.on_setup: Callable[[int, int, bool], None] = _ignore
        """Given a pin, its new PIN_CNF, and whether it was an output."""
        self._weakly_high = sum(1 << pin for pin in weakly_high)
        self._driven = self._driven_high = 0
        self._pull_up = self._pull_down = self._sense_high = self._sense_low = 0
        self._inputs = self._weakly_high
        self._latch = self._sensed = 0
        self._configs = [_CNF_AT_RESET] * 64
        self.display_pins = 0
        self.on_display: Watcher = _ignore
        """Given each write that names one of `display_pins`, and each OUTSET of none."""
        self.on_others: Watcher = _ignore

    def drive(self, pin: int, high: bool | None) -> None:
        """Hold a pin high or low from outside, or with None let it go."""
        self._driven = _with_bit(self._driven, pin, high is not None)
        self._driven_high = _with_bit(self._driven_high, pin, bool(high))
        self._settle()

    def held_low(self, pin: int) -> bool:
        return bool((self._driven & ~self._driven_high) >> pin & 1)

    def levels(self) -> int:
        return self.out & self.direction | self._inputs & ~self.direction

    def reader(self, offset: int) -> Callable[[], int]:
        offset, shift = _port(offset)
        if offset == IN:
            return lambda: self.levels() >> shift & _WORD
        if offset in (OUT, OUTSET, OUTCLR):
            return lambda: self.out >> shift & _WORD
        if offset in (DIR, DIRSET, DIRCLR):
            return lambda: self.direction >> shift & _WORD
        if offset == LATCH:
            return lambda: self._latch >> shift & _WORD
        if PIN_CNF <= offset < PIN_CNF + 128:
            pin = shift + (offset - PIN_CNF) // 4
            return lambda: self._configs[pin] & ~1 | self.direction >> pin & 1
        return lambda: 0

    def writer(self, offset: int) -> Callable[[int], None]:
        offset, shift = _port(offset)
        if PIN_CNF <= offset < PIN_CNF + 128:
            return partial(self._configure, shift + (offset - PIN_CNF) // 4)
        others = ~(_WORD << shift)
        writers: dict[int, Callable[[int], None]] = {
            OUT: lambda bits: self._output(self.out & others | bits << shift, ~others),
            OUTSET: lambda bits: self._output(self.out | bits << shift, bits << shift),
            OUTCLR: partial(self._clear, shift),
            DIR: lambda bits: self._direct(self.direction & others | bits << shift),
            DIRSET: lambda bits: self._direct(self.direction | bits << shift),
            DIRCLR: lambda bits: self._direct(self.direction & ~(bits << shift)),
            LATCH: lambda bits: self._clear_latch(bits << shift),
        }
        return writers.get(offset, lambda _: None)

    def _clear(self, shift: int, bits: int) -> None:
        if bits:
            self._output(self.out & ~(bits << shift), bits << shift)
        else:
            self.on_write(0, self.out)

    def _output(self, out: int, named: int) -> None:
        before, self.out = self.out, out
        if named & self.display_pins or not named:
            self.on_display(before, out)
        else:
            self.on_others(before, out)
        if named & self.watched_writes:
            self.on_write(named & self.watched_writes, before)

    def _direct(self, direction: int) -> None:
        self.direction = direction

    def _configure(self, pin: int, value: int) -> None:
        self._configs[pin] = value
        direction = self.direction
        pull, sense = value >> 2 & 3, value >> 16 & 3
        self.direction = _with_bit(self.direction, pin, bool(value & 1))
        self._pull_up = _with_bit(self._pull_up, pin, pull == PULL_UP)
        self._pull_down = _with_bit(self._pull_down, pin, pull == PULL_DOWN)
        self._sense_high = _with_bit(self._sense_high, pin, sense == SENSE_HIGH)
        self._sense_low = _with_bit(self._sense_low, pin, sense == SENSE_LOW)
        self._settle()
        if self.watched_setups >> pin & 1:
            self.on_setup(pin, value, bool(direction >> pin & 1))

    def _clear_latch(self, bits: int) -> None:
        self._latch &= ~bits
        self._settle()

    def _settle(self) -> None:
        floating = self._pull_up | self._weakly_high & ~self._pull_down
        self._inputs = self._driven_high | floating & ~self._driven
        sensed = self._inputs & self._sense_high | ~self._inputs & self._sense_low
        # DETECT is a level: a pin that stays sensed is latched again, but raises no new event.
        newly, self._sensed = sensed & ~self._sensed, sensed
        self._latch |= sensed
        if newly:
            self.on_detect()


def pins_in(mask: int) -> Iterator[int]:
    while mask:
        pin = mask.bit_length() - 1
        mask ^= 1 << pin
        yield pin


def _ignore(*told: int) -> None:
    pass


def _port(offset: int) -> tuple[int, int]:
    """The offset within a port, and the number of that port's first pin."""
    return (offset - PORT1, 32) if offset >= OUT + PORT1 else (offset, 0)


def _with_bit(bits: int, position: int, value: bool) -> int:
    return bits & ~(1 << position) | value << position
