"""UART (nRF51 Reference Manual, Universal Asynchronous Receiver/Transmitter).

There are no line errors. The computer always matches the board's baud rate for what the board
sends, and holds each of its own bytes back until the receiver has room for it.
"""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable

from bitarcade.board.devices import UART
from bitarcade.board.emulator.clock import US
from bitarcade.board.emulator.peripherals.base import DISCONNECTED, Peripheral, Slot

TASKS_STARTRX = 0x000
TASKS_STOPRX = 0x004
TASKS_STARTTX = 0x008
TASKS_STOPTX = 0x00C
EVENTS_RXDRDY = 0x108
EVENTS_TXDRDY = 0x11C
PSELTXD = 0x50C
RXD = 0x518
TXD = 0x51C
BAUDRATE = 0x524

BAUD_115200 = 0x01D7_E000
BYTE_TIME = 87 * US
"""Ten bits at 115200 baud."""


class SerialPort(Peripheral, ABC):
    """The line to the computer, which UART and UARTE share."""

    def __init__(
        self, slot: Slot, typed: deque[int], send: Callable[[bytes], None], usb_pin: int
    ) -> None:
        super().__init__(slot)
        self._typed = typed
        self._send = send
        self._usb_pin = usb_pin
        self.send_to_pins: Callable[[bytes], None] = lambda data: None
        self.registers[PSELTXD] = DISCONNECTED
        self._receiving = False

    def listen(self) -> None:
        """Start on the next byte from the computer, if there is one."""
        if self._typed and self._receiving and self._arrive not in self.clock.alarms:
            self.clock.after(BYTE_TIME, self._arrive)

    @abstractmethod
    def _receive(self, byte: int) -> None: ...

    def _arrive(self) -> None:
        if self._receiving:
            byte = self._typed.popleft()
            if self.registers[PSELTXD] == self._usb_pin:
                self._receive(byte)
            self.listen()

    def _transmit(self, data: bytes, done: Callable[[], None]) -> None:
        if self.registers[PSELTXD] == self._usb_pin:
            self._send(data)
        elif self.registers[PSELTXD] != DISCONNECTED:
            self.notice(UART)
            self.send_to_pins(data)
        rate = self.registers[BAUDRATE] or BAUD_115200
        self.clock.after(len(data) * BYTE_TIME * BAUD_115200 // rate, done)


class Uart(SerialPort):
    def __init__(
        self, slot: Slot, typed: deque[int], send: Callable[[bytes], None], usb_pin: int
    ) -> None:
        super().__init__(slot, typed, send, usb_pin)
        self._started = False
        self._unread = False
        self.tasks[TASKS_STARTRX] = lambda: self._set(started=True, unread=self._unread)
        self.tasks[TASKS_STOPRX] = lambda: self._set(started=False, unread=self._unread)
        self.ignore(TASKS_STARTTX, TASKS_STOPTX)
        self.on_read[RXD] = self._read
        self.on_write[TXD] = lambda value: self._transmit(bytes([value & 0xFF]), self._sent)
        self.skip_waits_for(EVENTS_TXDRDY)

    def _set(self, *, started: bool, unread: bool) -> None:
        self._started, self._unread = started, unread
        self._receiving = started and not unread
        self.listen()

    def _receive(self, byte: int) -> None:
        self.registers[RXD] = byte
        self._set(started=True, unread=True)
        self.fire(EVENTS_RXDRDY)

    def _read(self) -> int:
        self._set(started=self._started, unread=False)
        return self.registers[RXD]

    def _sent(self) -> None:
        self.fire(EVENTS_TXDRDY)
