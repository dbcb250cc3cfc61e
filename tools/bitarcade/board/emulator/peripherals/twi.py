"""TWI, and the SPI master that shares its address (nRF51 Reference Manual, TWI and SPI).

Transfers take no time. Nothing is attached to SPI.
"""

from collections.abc import Mapping
from functools import partial

from bitarcade.board.devices import I2C, SPI
from bitarcade.board.emulator.parts.i2c import I2cDevice
from bitarcade.board.emulator.peripherals.base import ENABLE, SHORTS, Peripheral, Slot

TASKS_STARTRX = 0x000
TASKS_STARTTX = 0x008
TASKS_STOP = 0x014
TASKS_SUSPEND = 0x01C
TASKS_RESUME = 0x020
EVENTS_STOPPED = 0x104
EVENTS_RXDREADY = 0x108
EVENTS_TXDSENT = 0x11C
EVENTS_ERROR = 0x124
ERRORSRC = 0x4C4
RXD = 0x518
TXD = 0x51C
ADDRESS = 0x588
POWER = 0xFFC

BB_STOP = 1 << 1
ANACK = 1 << 1
ENABLED_AS_SPI = 1


class Twi(Peripheral):
    def __init__(self, slot: Slot, devices: Mapping[int, I2cDevice]) -> None:
        super().__init__(slot)
        self._devices = devices
        self._device: I2cDevice | None = None
        self._reading = False
        self._written = bytearray()
        self.tasks = {
            TASKS_STARTRX: lambda: self._start(reading=True),
            TASKS_STARTTX: lambda: self._start(reading=False),
            TASKS_STOP: self._stop,
            TASKS_RESUME: self._resume,
        }
        self.ignore(TASKS_SUSPEND)
        self.on_read[RXD] = self._read
        self.on_write[TXD] = self._write
        self.on_write[ERRORSRC] = partial(self.clear_bits, ERRORSRC)
        self.on_write[POWER] = lambda _: self.clear_bits(ERRORSRC, ANACK)

    def _start(self, *, reading: bool) -> None:
        self._finish()
        self._device = self._devices.get(self.registers[ADDRESS])
        self._reading = reading
        if self._device is None:
            self.notice(I2C)
            self.registers[ERRORSRC] |= ANACK
            self.fire(EVENTS_ERROR)
        self._resume()

    def _resume(self) -> None:
        if self._reading and self._device:
            self.fire(EVENTS_RXDREADY)

    def _stop(self) -> None:
        self._finish()
        self.fire(EVENTS_STOPPED)

    def _finish(self) -> None:
        if self._device and self._written:
            self._device.write(bytes(self._written))
        self._written.clear()
        self._device = None

    def _read(self) -> int:
        if not (self._reading and self._device):
            return 0
        byte = self._device.read(1)[0]
        if self.registers[SHORTS] & BB_STOP:
            self._stop()
        return byte

    def _write(self, value: int) -> None:
        if self.registers[ENABLE] == ENABLED_AS_SPI:
            self.notice(SPI)
            self.fire(EVENTS_RXDREADY)  # SPI calls it READY.
        elif self._device:
            self._written.append(value & 0xFF)
            self.fire(EVENTS_TXDSENT)
