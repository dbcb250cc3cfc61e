"""TEMP (nRF51 Reference Manual, Temperature sensor). It measures at once."""

from bitarcade.board.emulator.peripherals.base import Peripheral, Slot
from bitarcade.board.interface import Surroundings

TASKS_START = 0x000
TASKS_STOP = 0x004
EVENTS_DATARDY = 0x100
TEMP = 0x508


class Temp(Peripheral):
    def __init__(self, slot: Slot, inputs: Surroundings) -> None:
        super().__init__(slot)
        self._inputs = inputs
        self.tasks[TASKS_START] = self._measure
        self.ignore(TASKS_STOP)

    def _measure(self) -> None:
        self.registers[TEMP] = 4 * self._inputs.temperature & 0xFFFF_FFFF  # Signed quarters.
        self.fire(EVENTS_DATARDY)
