"""NVMC (nRF51 Reference Manual, Non-Volatile Memory Controller).

Writes and erases take no time, flash never wears out, and ERASEALL does nothing.
"""

from bitarcade.board.emulator.memory import ERASED, FICR, UICR
from bitarcade.board.emulator.peripherals.base import Peripheral, Slot

READY = 0x400
READYNEXT = 0x408
CONFIG = 0x504
ERASEPAGE = 0x508

WRITE_ENABLED = 1
ERASE_ENABLED = 2


class Nvmc(Peripheral):
    def __init__(self, slot: Slot) -> None:
        super().__init__(slot)
        self.on_read[READY] = self.on_read[READYNEXT] = lambda: 1
        self.on_write[ERASEPAGE] = self._erase_page

    def program(self, address: int, data: bytes) -> None:
        """The CPU stored to flash. That can only clear bits."""
        if self.registers[CONFIG] & WRITE_ENABLED and not FICR <= address < UICR:
            old = self._memory.read(address, len(data))
            self._memory.load({address: bytes(a & b for a, b in zip(old, data, strict=True))})

    def _erase_page(self, address: int) -> None:
        size = self._memory.page_size
        if self.registers[CONFIG] & ERASE_ENABLED and address < len(self._memory.flash):
            self._memory.load({address - address % size: ERASED * size})
