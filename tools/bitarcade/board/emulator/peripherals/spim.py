"""SPIM (nRF52833 Product Specification, 6.25). Nothing is attached, so it reads zeros."""

from bitarcade.board.devices import SPI
from bitarcade.board.emulator.clock import US
from bitarcade.board.emulator.peripherals import dma
from bitarcade.board.emulator.peripherals.base import Peripheral, Slot

TASKS_START = 0x010
TASKS_STOP = 0x014
EVENTS_STOPPED = 0x104
EVENTS_ENDRX = 0x110
EVENTS_END = 0x118
EVENTS_ENDTX = 0x120
PSEL_SCK = 0x508
PSEL_MOSI = 0x50C

BYTE_TIME = 8 * US
"""At the firmware's default of 1 MHz, whatever FREQUENCY says."""


class Spim(Peripheral):
    def __init__(self, slot: Slot) -> None:
        super().__init__(slot)
        self.tasks = {TASKS_START: self._start, TASKS_STOP: lambda: self.fire(EVENTS_STOPPED)}

    def _start(self) -> None:
        self.notice(SPI)
        size = max(self.registers[dma.RXD_MAXCNT], self.registers[dma.TXD_MAXCNT], 1) & 0xFFFF
        self.clock.after(size * BYTE_TIME, self._end)

    def _end(self) -> None:
        size = self.registers[dma.RXD_MAXCNT] & 0xFFFF
        self._memory.write(self.registers[dma.RXD_PTR], bytes(size))
        for event in (EVENTS_ENDRX, EVENTS_ENDTX, EVENTS_END):
            self.fire(event)
