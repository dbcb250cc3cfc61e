"""PPI (nRF52833 Product Specification, 6.15). No groups, forks or fixed channels.

Only GPIOTE's IN events and SAADC's END are signalled. The timer events that pace the display
and the ADC are worked out from the timers' settings.
"""

from collections.abc import Callable
from functools import partial

from bitarcade.board.emulator.peripherals.base import Peripheral, Slot

CHEN = 0x500
CHENSET = 0x504
CHENCLR = 0x508
CH_EEP = 0x510
CH_TEP = 0x514

CHANNELS = 20


class Ppi(Peripheral):
    def __init__(self, slot: Slot, write: Callable[[int, int], None]) -> None:
        super().__init__(slot)
        self._write = write
        self._routes: dict[int, list[int]] = {}
        registers = self.registers
        self.on_read[CHENSET] = self.on_read[CHENCLR] = lambda: registers[CHEN]
        self.on_write[CHENSET] = lambda bits: self._set(CHEN, registers[CHEN] | bits)
        self.on_write[CHENCLR] = lambda bits: self._set(CHEN, registers[CHEN] & ~bits)
        for offset in (CHEN, *range(CH_EEP, CH_EEP + 8 * CHANNELS, 4)):
            self.on_write[offset] = partial(self._set, offset)

    def signal(self, event: int) -> None:
        """The event at this address happened: trigger the tasks that are wired to it."""
        if event not in self._routes:
            registers = self.registers
            self._routes[event] = [
                registers[CH_TEP + 8 * channel]
                for channel in range(CHANNELS)
                if registers[CHEN] >> channel & 1 and registers[CH_EEP + 8 * channel] == event
            ]
        for task in self._routes[event]:
            self._write(task, 1)

    def _set(self, offset: int, value: int) -> None:
        self.registers[offset] = value
        self._routes.clear()
