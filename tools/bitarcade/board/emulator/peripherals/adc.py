"""ADC (nRF51 Reference Manual, Analog to Digital Converter). Always 10 bits, and instant."""

from collections.abc import Callable

from bitarcade.board.emulator.peripherals.base import Peripheral, Slot

TASKS_START = 0x000
TASKS_STOP = 0x004
EVENTS_END = 0x100
CONFIG = 0x504
RESULT = 0x508


class Adc(Peripheral):
    """`level` gives the voltage on an analogue input, from 0 to 1023."""

    def __init__(self, slot: Slot, level: Callable[[int], int]) -> None:
        super().__init__(slot)
        self._level = level
        self.tasks[TASKS_START] = self._convert
        self.ignore(TASKS_STOP)

    def _convert(self) -> None:
        selected = self.registers[CONFIG] >> 8 & 0xFF
        self.registers[RESULT] = self._level(selected.bit_length() - 1) if selected else 0
        self.fire(EVENTS_END)
