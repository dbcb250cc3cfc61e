"""UARTE, the UART with EasyDMA (nRF52833 Product Specification, 6.33). No flow control."""

from collections import deque
from collections.abc import Callable

from bitarcade.board.emulator.peripherals import dma, uart
from bitarcade.board.emulator.peripherals.base import SHORTS, Slot, event_bit

TASKS_FLUSHRX = 0x02C
EVENTS_ENDRX = 0x110
EVENTS_ENDTX = 0x120
EVENTS_RXTO = 0x144
EVENTS_RXSTARTED = 0x14C
EVENTS_TXSTARTED = 0x150
EVENTS_TXSTOPPED = 0x158

ENDRX_STARTRX = 1 << 5


class Uarte(uart.SerialPort):
    def __init__(
        self, slot: Slot, typed: deque[int], send: Callable[[bytes], None], usb_pin: int
    ) -> None:
        super().__init__(slot, typed, send, usb_pin)
        self._buffer = self._size = self._received = 0
        self.tasks = {
            uart.TASKS_STARTRX: self._start_receiving,
            uart.TASKS_STOPRX: self._stop_receiving,
            uart.TASKS_STARTTX: self._start_sending,
            uart.TASKS_STOPTX: lambda: self.fire(EVENTS_TXSTOPPED),
        }
        self.ignore(TASKS_FLUSHRX)

    def _start_receiving(self) -> None:
        self._buffer, self._size = self.registers[dma.RXD_PTR], self.registers[dma.RXD_MAXCNT]
        self._received = 0
        self._receiving = True
        self.fire(EVENTS_RXSTARTED)
        self.listen()

    def _stop_receiving(self) -> None:
        if self._receiving:
            self._end_buffer()
        self.fire(EVENTS_RXTO)

    def _arrive(self) -> None:
        """The driver counts bytes by their interrupts, so each waits until the last was seen."""
        if self.events & self.inten & event_bit(uart.EVENTS_RXDRDY):
            self.listen()
        else:
            super()._arrive()

    def _receive(self, byte: int) -> None:
        self._memory.write(self._buffer + self._received, bytes([byte]))
        self._received += 1
        self.fire(uart.EVENTS_RXDRDY)
        if self._received >= self._size:
            self._end_buffer()
            if self.registers[SHORTS] & ENDRX_STARTRX:
                self._start_receiving()

    def _end_buffer(self) -> None:
        self._receiving = False
        self.registers[dma.RXD_AMOUNT] = self._received
        self.fire(EVENTS_ENDRX)

    def _start_sending(self) -> None:
        size = self.registers[dma.TXD_AMOUNT] = self.registers[dma.TXD_MAXCNT] & 0xFFFF
        self.fire(EVENTS_TXSTARTED)
        self._transmit(self._memory.read(self.registers[dma.TXD_PTR], size), self._sent)

    def _sent(self) -> None:
        self.fire(uart.EVENTS_TXDRDY)
        self.fire(EVENTS_ENDTX)
