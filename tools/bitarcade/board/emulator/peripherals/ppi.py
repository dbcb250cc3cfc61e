"""PPI (nRF52833 Product Specification, 6.15). No groups, forks or fixed channels.

Only GPIOTE's IN events and SAADC's END are signalled. The timer events that pace the display
and the ADC are worked out from the timers' settings.
"""

from collections.abc import Callable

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
        registers = self.registers
        self.on_read[CHENSET] = self.on_read[CHENCLR] = lambda: registers[CHEN]
        self.on_write[CHENSET] = lambda bits: registers.update({CHEN: registers[CHEN] | bits})
        self.on_write[CHENCLR] = lambda bits: self.clear_bits(CHEN, bits)

    def signal(self, event: int) -> None:
        """The event at this address happened: trigger the tasks that are wired to it."""
        registers = self.registers
        for channel in range(CHANNELS):
            if registers[CHEN] >> channel & 1 and registers[CH_EEP + 8 * channel] == event:
                self._write(registers[CH_TEP + 8 * channel], 1)
