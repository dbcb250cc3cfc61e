"""TEMP (nRF51 Reference Manual, Temperature sensor). The room is always at 21 degrees."""

from bitarcade.emulator.peripherals.base import Peripheral, Slot

TASKS_START = 0x000
TASKS_STOP = 0x004
EVENTS_DATARDY = 0x100
TEMP = 0x508

CELSIUS = 21


class Temp(Peripheral):
    def __init__(self, slot: Slot) -> None:
        super().__init__(slot)
        self.registers[TEMP] = 4 * CELSIUS
        self.tasks[TASKS_START] = lambda: self.fire(EVENTS_DATARDY)
        self.ignore(TASKS_STOP)
