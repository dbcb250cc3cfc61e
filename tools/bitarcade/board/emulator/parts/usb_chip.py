"""V2's USB interface chip, as the firmware's MicroBitPowerManager and USBFlashManager use it.

It answers at two I2C addresses, and pulls the interrupt line while an answer waits.
"""

import struct
from abc import ABC, abstractmethod
from collections.abc import Callable

from bitarcade.board.emulator.memory import ERASED

_ERROR = 0x20
_NOTHING_ASKED = bytes([_ERROR, 0x31])


class _Mailbox(ABC):
    def __init__(self, signal_ready: Callable[[bool], None]) -> None:
        self._signal_ready = signal_ready
        self._answer = _NOTHING_ASKED

    @abstractmethod
    def _answer_to(self, request: bytes) -> bytes: ...

    def write(self, data: bytes) -> None:
        self._answer = self._answer_to(data)
        self._signal_ready(True)

    def read(self, size: int) -> bytes:
        answer, self._answer = self._answer, _NOTHING_ASKED
        self._signal_ready(False)
        return answer.ljust(size, b"\0")[:size]


class UsbProperties(_Mailbox):
    """A V2.2 on USB power."""

    ADDRESS = 0x70
    READ_REQUEST, READ_RESPONSE, WRITE_RESPONSE = 0x10, 0x11, 0x13

    _VALUES = (
        b"",
        struct.pack("<H", 0x9906),  # Board revision.
        struct.pack("<H", 2),  # Protocol version.
        struct.pack("<H", 257),  # DAPLink version.
        b"\x01",  # Power source: USB.
        struct.pack("<II", 0, 3_300_000),  # Battery and supply, in microvolts.
        b"\x02",  # USB state: connected.
    )

    def _answer_to(self, request: bytes) -> bytes:
        command, number = request.ljust(2, b"\0")[:2]
        if command != self.READ_REQUEST:
            return bytes([self.WRITE_RESPONSE, number])
        value = self._VALUES[number] if number < len(self._VALUES) else b"\0"
        return bytes([self.READ_RESPONSE, number, len(value)]) + value


class UsbStorage(_Mailbox):
    """The flash that the `log` module writes to."""

    ADDRESS = 0x72
    FILE_NAME, FILE_SIZE, VISIBILITY = 1, 2, 3
    DISK_SIZE, SECTOR_SIZE, READ, WRITE, ERASE = 6, 7, 0x0A, 0x0B, 0x0C

    _KILOBYTES = 124
    _SECTOR = 4096

    def __init__(
        self, signal_ready: Callable[[bool], None], storage: bytearray, changed: Callable[[], None]
    ) -> None:
        super().__init__(signal_ready)
        self._changed = changed
        self._storage = storage
        if not storage:
            storage += ERASED * (self._KILOBYTES * 1024)
        self._settings = {
            self.FILE_NAME: b"DATA    BIN",
            self.FILE_SIZE: struct.pack(">I", len(storage)),
            self.VISIBILITY: b"\0",
            self.DISK_SIZE: bytes([self._KILOBYTES]),
            self.SECTOR_SIZE: struct.pack(">H", self._SECTOR),
        }

    def _answer_to(self, request: bytes) -> bytes:
        command = request[0]
        if command in self._settings:
            self._settings[command] = request[1:] or self._settings[command]
            return request[:1] + self._settings[command]
        start, second = int.from_bytes(request[1:4], "big"), int.from_bytes(request[4:8], "big")
        storage = self._storage
        if command == self.READ:
            return request[:8] + storage[start : start + second]
        if command == self.WRITE:
            for at, byte in zip(range(start, len(storage)), request[8:], strict=False):
                storage[at] &= byte
        elif command == self.ERASE:
            sectors = slice(start, second + self._SECTOR)
            storage[sectors] = ERASED * len(storage[sectors])
        self._changed()
        return request
