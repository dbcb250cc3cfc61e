"""The serial line at 115200 baud: `print`, `input` and `microbit.uart`."""

from collections import deque
from typing import Any

from ..core.clock import Alarm, Interrupt
from ..core.context import PartContext
from .calls import Part, method, to_bytes, to_int, to_writable
from .formatting import show_value

BYTE_US = 87
CTRL_C, CTRL_D = 3, 4
_RUB_OUT = (8, 127)


class Serial:
    def __init__(self, context: PartContext) -> None:
        self._firmware, self._clock, _, self._recorder = context
        self._v1 = context.firmware.model == "v1"

    def restart(self) -> None:
        self.received: deque[int] = deque()
        self.interrupt_byte = -1
        self._on_the_wire: deque[int] = deque()
        self._timer = Alarm()

    def send(self, data: bytes) -> None:
        self._clock.call()
        self._recorder.record_serial(data)
        self._clock.spend(BYTE_US * len(data))

    def send_text(self, text: str) -> None:
        self.send(text.replace("\n", "\r\n").encode("utf-8", "replace"))

    def arrive(self, data: bytes) -> None:
        self._on_the_wire.extend(data)
        if self._on_the_wire and not self._timer.action:
            self._timer = self._clock.at(self._clock.now + BYTE_US, self._receive)

    def _receive(self) -> None:
        byte = self._on_the_wire.popleft()
        self.arrive(b"")
        if byte == self.interrupt_byte:
            raise Interrupt
        if len(self.received) < self._firmware.serial_buffer:
            self.received.append(byte)

    def wait(self, us: int) -> bool:
        """True if a byte is there, or comes within this time."""
        if not self.received:
            self._clock.spend(BYTE_US if self._on_the_wire else us)
        return bool(self.received)

    def print(self, *values: object, sep: str = " ", end: str = "\n", **ignored: object) -> None:
        self.send_text(sep.join([show_value(value, self._v1) for value in values]) + end)

    def input(self, prompt: object = "", /) -> str:
        self.print(prompt, end="")
        line = ""
        while True:
            while not self.received:
                self._clock.idle_until(self._clock.now + 1000)
            byte = self.received.popleft()
            if byte == ord("\r"):
                self.send(b"\r\n")
                return line
            if byte == CTRL_D and not line:
                raise EOFError
            if byte in _RUB_OUT and line:
                line = line[:-1]
                self.send(b"\b \b" if self._v1 else b"\b\x1b[K")
            elif ord(" ") <= byte <= ord("~"):
                line += chr(byte)
                self._recorder.record_serial(bytes([byte]))


class MicroBitUART(Part):
    def __init__(self, context: PartContext, serial: Serial) -> None:
        super().__init__(context)
        self._serial = serial
        self.ODD, self.EVEN = (1, 2) if self._v1 else (1, 0)
        self._timeout_us = 0

    @method
    def init(
        self,
        baudrate: int = 9600,
        bits: int = 8,
        parity: int | None = None,
        stop: int = 1,
        *,
        pins: object = None,
        tx: object = None,
        rx: object = None,
    ) -> None:
        self._timeout_us = (13_000 // max(to_int(baudrate), 1) + 1) * 1000
        if pins or tx or rx:
            self._context.unmodelled("serial on the edge connector")

    @method
    def any(self) -> bool:
        return bool(self._serial.received)

    @method
    def read(self, nbytes: int | None = -1, /) -> bytes | None:
        return self._read(-1 if nbytes is None else to_int(nbytes))

    @method
    def readline(self, nbytes: int = -1, /) -> bytes | None:
        return self._read(to_int(nbytes), last=b"\n")

    @method
    def readinto(self, buf: bytearray, nbytes: int = -1, /) -> int | None:
        view = to_writable(buf)
        data = self._read(len(view) if to_int(nbytes) < 0 else min(nbytes, len(view)))
        if data is None:
            return None
        view[: len(data)] = data
        return len(data)

    @method
    def write(self, buf: Any, /) -> int:
        data = to_bytes(buf)
        self._serial.send(data)
        return len(data)

    def _read(self, most: int, last: bytes | None = None) -> bytes | None:
        serial, data = self._serial, b""
        if most and not serial.received:
            return None
        while len(data) != most and data[-1:] != last and serial.wait(self._timeout_us):
            data += bytes([serial.received.popleft()])
        return data
