"""Hardware that is not modelled. Each part takes its calls, answers neutrally, and is named."""

from ..core.context import PartContext
from .calls import Part, method, to_bytes, to_int, to_writable
from .formatting import os_error
from .music import Music


class MicroBitI2C(Part):
    """A bus with nothing plugged in. V1's own sensors show up in a scan."""

    @method
    def init(self, freq: int = 100_000, sda: object = None, scl: object = None) -> None:
        self._context.unmodelled("I2C")

    @method
    def scan(self) -> list[int]:
        self._context.unmodelled("I2C")
        return [0x0E, 0x1D] if self._v1 else []

    @method
    def read(self, addr: int, n: int, repeat: bool = False) -> bytes:
        raise self._no_answer("read")

    @method
    def write(self, addr: int, buf: bytes, repeat: bool = False) -> None:
        raise self._no_answer("write")

    def _no_answer(self, action: str) -> OSError:
        self._context.unmodelled("I2C")
        return OSError(f"I2C {action} error -1010") if self._v1 else os_error("ENODEV", False)


class MicroBitSPI(Part):
    @method
    def init(
        self,
        baudrate: int = 1_000_000,
        bits: int = 8,
        mode: int = 0,
        sclk: object = None,
        mosi: object = None,
        miso: object = None,
    ) -> None:
        self._context.unmodelled("SPI")

    @method
    def read(self, nbytes: int, out: int = 0, /) -> bytes:
        return bytes(to_int(nbytes))

    @method
    def write(self, buffer: bytes, /) -> None:
        to_bytes(buffer)

    @method
    def write_readinto(self, out: bytes, in_: bytearray, /) -> None:
        view = to_writable(in_)
        if len(to_bytes(out)) != len(view):
            raise ValueError("write and read buffers must be the same length")
        view[:] = bytes(len(view))


class MicroBitSpeaker(Part):
    """With the speaker off, notes are still reported if a pin carries them."""

    def __init__(self, context: PartContext, music: Music) -> None:
        super().__init__(context)
        self._music = music

    @method
    def on(self) -> None:
        self._music._speaker_on = True

    @method
    def off(self) -> None:
        self._music._speaker_on = False
