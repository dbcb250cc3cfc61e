"""POWER and CLOCK, which share an address (nRF52833 Product Specification, 5.3 and 5.4).

Oscillators start at once and keep perfect time.
"""

from collections.abc import Callable
from functools import partial

from bitarcade.board.emulator.peripherals.base import Peripheral, Slot

TASKS_HFCLKSTART = 0x000
TASKS_HFCLKSTOP = 0x004
TASKS_LFCLKSTART = 0x008
TASKS_LFCLKSTOP = 0x00C
TASKS_CONSTLAT = 0x078
TASKS_LOWPWR = 0x07C
EVENTS_HFCLKSTARTED = 0x100
EVENTS_LFCLKSTARTED = 0x104
RESETREAS = 0x400
HFCLKSTAT = 0x40C
LFCLKSTAT = 0x418
SYSTEMOFF = 0x500

_CRYSTAL_RUNNING = 0x1_0001
_SOFT_RESET = 1 << 2


class Power(Peripheral):
    def __init__(self, slot: Slot) -> None:
        super().__init__(slot)
        self.on_off: Callable[[], None] = lambda: None
        self._off = False
        # As after flashing. From a cold start V2 would first wait a second for its USB chip.
        self.registers[RESETREAS] = _SOFT_RESET
        self.tasks[TASKS_HFCLKSTART] = partial(self._start, HFCLKSTAT, EVENTS_HFCLKSTARTED)
        self.tasks[TASKS_LFCLKSTART] = partial(self._start, LFCLKSTAT, EVENTS_LFCLKSTARTED)
        self.ignore(TASKS_HFCLKSTOP, TASKS_LFCLKSTOP, TASKS_CONSTLAT, TASKS_LOWPWR)
        self.on_write[SYSTEMOFF] = self._switch_off

    def wake(self) -> None:
        """A pin's DETECT signal rose. From System OFF, that is a reset."""
        if self._off:
            self._nvic.request_reset()

    def _start(self, status: int, event: int) -> None:
        self.registers[status] = _CRYSTAL_RUNNING
        self.fire(event)

    def _switch_off(self, value: int) -> None:
        if value:
            self._off = True
            self.on_off()
