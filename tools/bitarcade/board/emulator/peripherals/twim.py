"""TWIM, the I2C master with EasyDMA (nRF52833 Product Specification, 6.31).

Every transfer takes the same few microseconds, however long it is.
"""

from collections.abc import Mapping
from functools import partial

from bitarcade.board.devices import I2C
from bitarcade.board.emulator.clock import US
from bitarcade.board.emulator.parts.i2c import I2cDevice
from bitarcade.board.emulator.peripherals import dma, twi
from bitarcade.board.emulator.peripherals.base import SHORTS, Peripheral, Slot

EVENTS_SUSPENDED = 0x148
EVENTS_RXSTARTED = 0x14C
EVENTS_TXSTARTED = 0x150
EVENTS_LASTRX = 0x15C
EVENTS_LASTTX = 0x160
PSEL_SCL = 0x508

LASTTX_SUSPEND = 1 << 8
LASTTX_STOP = 1 << 9
LASTRX_STOP = 1 << 12

# The driver clears SUSPENDED just after it starts a transfer, which must not have ended by then.
TRANSFER_TIME = 8 * US


class Twim(Peripheral):
    """`buses` gives the devices, by address, behind each pin that can be SCL."""

    def __init__(self, slot: Slot, buses: Mapping[int, Mapping[int, I2cDevice]]) -> None:
        super().__init__(slot)
        self._buses = buses
        self.tasks = {
            twi.TASKS_STARTRX: lambda: self.clock.after(TRANSFER_TIME, self._receive),
            twi.TASKS_STARTTX: lambda: self.clock.after(TRANSFER_TIME, self._send),
            twi.TASKS_STOP: lambda: self.fire(twi.EVENTS_STOPPED),
            twi.TASKS_SUSPEND: lambda: self.fire(EVENTS_SUSPENDED),
        }
        self.ignore(twi.TASKS_RESUME)
        self.on_write[twi.ERRORSRC] = partial(self.clear_bits, twi.ERRORSRC)

    def _addressed(self) -> I2cDevice | None:
        bus = self._buses.get(self.registers[PSEL_SCL], {})
        device = bus.get(self.registers[twi.ADDRESS])
        if device is None:
            if not bus:  # On the inner bus, it is the firmware that looks for other makes of chip.
                self.notice(I2C)
            self.registers[twi.ERRORSRC] |= twi.ANACK
            self.fire(twi.EVENTS_ERROR)
        return device

    def _send(self) -> None:
        registers = self.registers
        self.fire(EVENTS_TXSTARTED)
        if device := self._addressed():
            size = registers[dma.TXD_AMOUNT] = registers[dma.TXD_MAXCNT] & 0xFFFF
            if size:
                device.write(self._memory.read(registers[dma.TXD_PTR], size))
            self.fire(EVENTS_LASTTX)
            if registers[SHORTS] & LASTTX_SUSPEND:
                self.fire(EVENTS_SUSPENDED)
            if registers[SHORTS] & LASTTX_STOP:
                self.fire(twi.EVENTS_STOPPED)

    def _receive(self) -> None:
        registers = self.registers
        self.fire(EVENTS_RXSTARTED)
        if device := self._addressed():
            size = registers[dma.RXD_AMOUNT] = registers[dma.RXD_MAXCNT] & 0xFFFF
            self._memory.write(registers[dma.RXD_PTR], device.read(size))
            self.fire(EVENTS_LASTRX)
            if registers[SHORTS] & LASTRX_STOP:
                self.fire(twi.EVENTS_STOPPED)
