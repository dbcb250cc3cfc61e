"""A serial cable to an emulated board, in the board's virtual time. It can be cut or be noisy."""

import threading

import serial

from bitarcade.board import Board
from bitarcade.flashing.ports import READ_SECONDS

_in_hand = threading.local()


def sleep(seconds: float) -> None:
    """In place of microfs's `time.sleep`: the time passes on the board that it is talking to."""
    _in_hand.cable.board.run(seconds * 1000)


class Cable:
    """As much of a pyserial port as bitarcade uses."""

    def __init__(self, board: Board, address: str = "cable://") -> None:
        self.board = board
        self.address = address
        self.sent = bytearray()
        self.carried = 0
        """Bytes so far, in both directions."""
        self.cut_at: int | None = None
        """The line dies when `carried` gets here."""
        self.silently = False
        """Whether a dead line just falls silent, or raises as a pulled USB cable does."""
        self.drop_at: set[int] = set()
        """Single bytes that get lost, by their place in `carried`."""
        self._received = bytearray()
        board.on_serial = lambda data: self._received.extend(self._carry(data))

    def open(self) -> "Cable":
        self._received.clear()
        _in_hand.cable = self
        return self

    def close(self) -> None:
        self.board.run(5)

    def write(self, data: bytes) -> None:
        self._check()
        self.sent += data
        self.board.write_serial(self._carry(data))

    @property
    def in_waiting(self) -> int:
        return len(self._received)

    def read(self, size: int) -> bytes:
        end_ms = self.board.now_ms + READ_SECONDS * 1000
        while len(self._received) < size and self.board.now_ms < end_ms:
            self._check()
            if self._is_cut:
                break
            self.board.run(2)
        data = bytes(self._received[:size])
        del self._received[:size]
        return data

    def read_until(self, end: bytes) -> bytes:
        end_ms = self.board.now_ms + READ_SECONDS * 1000
        data = b""
        while not data.endswith(end) and self.board.now_ms < end_ms and (byte := self.read(1)):
            data += byte
        return data

    @property
    def _is_cut(self) -> bool:
        return self.cut_at is not None and self.carried >= self.cut_at

    def _check(self) -> None:
        if self._is_cut and not self.silently:
            raise serial.SerialException("device disconnected")

    def _carry(self, data: bytes) -> bytes:
        arrived = bytearray()
        for byte in data:
            if not self._is_cut:
                if self.carried not in self.drop_at:
                    arrived.append(byte)
                self.carried += 1
        return bytes(arrived)
