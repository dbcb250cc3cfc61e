"""NVIC and System Control Block (ARMv7-M Architecture Reference Manual, B3.2 and B3.4).

Left out: SysTick, PendSV, priority grouping and BASEPRI. Neither firmware uses them.
"""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from bitarcade.board.emulator.clock import Clock

if TYPE_CHECKING:
    from bitarcade.board.emulator.peripherals.base import Peripheral

BASE = 0xE000_0000
SIZE = 0x10_0000

DWT_CYCCNT = 0x1004
ISER = 0xE100
ICER = 0xE180
ISPR = 0xE200
ICPR = 0xE280
IPR = 0xE400
VTOR = 0xED08
AIRCR = 0xED0C

SYSRESETREQ = 1 << 2
IRQS = 64
THREAD_PRIORITY = 256


class Nvic:
    """Which interrupts wait, which are running, and which may interrupt which."""

    def __init__(
        self, clock: Clock, vector_table: int, request_reset: Callable[[], None], *, armv6: bool
    ) -> None:
        self.pending = 0
        self.enabled = 0
        self.level = THREAD_PRIORITY
        """The priority of the running code. Lower is more urgent."""
        self.active: list[tuple[int, int]] = []
        """Each running handler's number, and the level that it interrupted."""
        self.vector_table = vector_table
        self.sources: dict[int, Peripheral] = {}
        """An interrupt line is high while an event is set whose interrupt is enabled."""
        self._clock = clock
        self.request_reset = request_reset
        self._priority_bytes = 4 if armv6 else 1  # ARMv6-M has only word access to IPR.
        self._priorities = bytearray(IRQS)
        self._most_urgent: dict[int, int] = {}
        self._stored: dict[int, int] = {}

    def pend(self, irq: int) -> None:
        self.pending |= 1 << irq
        if self.enabled >> irq & 1 and self._priorities[irq] < self.level:
            self._clock.end_burst()

    def ready(self) -> int | None:
        """The waiting interrupt that may interrupt the running code, if any."""
        waiting = self.pending & self.enabled
        if not waiting:
            return None
        irq = self._most_urgent.get(waiting)
        if irq is None:
            numbers = (n for n in range(IRQS) if waiting >> n & 1)
            irq = self._most_urgent[waiting] = min(numbers, key=self._priorities.__getitem__)
        return irq if self._priorities[irq] < self.level else None

    def begin(self, irq: int) -> None:
        self.pending ^= 1 << irq
        self.active.append((irq, self.level))
        self.level = self._priorities[irq]

    def finish(self) -> None:
        irq, self.level = self.active.pop()
        source = self.sources.get(irq)
        if source and source.events & source.inten:
            self.pending |= 1 << irq

    def reader(self, offset: int) -> Callable[[], int]:
        shift = 8 * (offset & 4)
        if offset & ~4 in (ISER, ICER):
            return lambda: self.enabled >> shift & 0xFFFF_FFFF
        if offset & ~4 in (ISPR, ICPR):
            return lambda: self.pending >> shift & 0xFFFF_FFFF
        if IPR <= offset < IPR + IRQS:
            first = offset - IPR
            return lambda: int.from_bytes(self._priorities[first : first + 4], "little")
        if offset == VTOR:
            return lambda: self.vector_table
        if offset == DWT_CYCCNT:
            return lambda: self._clock.now() & 0xFFFF_FFFF
        return lambda: self._stored.get(offset, 0)

    def writer(self, offset: int) -> Callable[[int], None]:
        masks = {
            ISER: self._enable,
            ICER: self._disable,
            ISPR: self._set_pending,
            ICPR: self._clear_pending,
        }
        if offset in masks:
            return masks[offset]
        if offset - 4 in masks:
            return lambda bits: masks[offset - 4](bits << 32)
        if IPR <= offset <= IPR + IRQS - self._priority_bytes:
            return partial(self._set_priority, offset - IPR)
        if offset == VTOR:
            return partial(setattr, self, "vector_table")
        if offset == AIRCR:
            return self._control
        return partial(self._stored.__setitem__, offset)

    def _enable(self, bits: int) -> None:
        self.enabled |= bits
        if self.pending & bits and self.ready() is not None:
            self._clock.end_burst()

    def _disable(self, bits: int) -> None:
        self.enabled &= ~bits

    def _set_pending(self, bits: int) -> None:
        self.pending |= bits
        if self.ready() is not None:
            self._clock.end_burst()

    def _clear_pending(self, bits: int) -> None:
        high = sum(1 << irq for irq, source in self.sources.items() if source.events & source.inten)
        self.pending &= ~bits | high

    def _set_priority(self, first: int, value: int) -> None:
        size = self._priority_bytes
        self._priorities[first : first + size] = value.to_bytes(8, "little")[:size]
        self._most_urgent.clear()

    def _control(self, value: int) -> None:
        if value & SYSRESETREQ:
            self.request_reset()
