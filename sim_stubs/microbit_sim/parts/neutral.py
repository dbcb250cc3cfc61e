"""Hardware that is not modelled. Each part takes its calls, answers neutrally, and is named."""

from typing import Any

from ..core.context import PartContext
from .calls import Part, function, method, to_bytes, to_int, to_text, to_writable
from .music import Music
from .pins import to_pin
from .wording import os_error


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


class Speech(Part):
    @function
    def translate(self, words: str, /) -> str:
        self._context.unmodelled("speech")
        return to_text(words).decode("utf-8", "replace").upper()

    @function
    def say(self, words: str, /, **voice: object) -> None:
        to_text(words)
        self._context.unmodelled("speech")

    pronounce = sing = say


class Log(Part):
    MILLISECONDS, SECONDS, MINUTES, HOURS, DAYS = 1, 10, 600, 36_000, 864_000

    @function
    def add(self, *args: object, **named: object) -> None:
        self._context.unmodelled("the data log")

    set_labels = set_mirroring = delete = add


def neopixel_class(context: PartContext) -> type:
    class NeoPixel(Part):
        """Remembers its colours, and lights nothing."""

        def __init__(self, pin: object, n: int, bpp: int = 3) -> None:
            super().__init__(context)
            to_pin(pin)
            if to_int(n) <= 0:
                raise ValueError("invalid number of pixels")
            self._black = (0,) * to_int(bpp)
            self._colours = [self._black] * n

        def __len__(self) -> int:
            return len(self._colours)

        def __getitem__(self, index: int) -> tuple[int, ...]:
            return self._colours[self._place(index)]

        def __setitem__(self, index: int, colour: Any) -> None:
            if any(not 0 <= to_int(part) <= 255 for part in colour) and self._v1:
                raise ValueError("invalid colour")
            self._colours[self._place(index)] = tuple(part & 0xFF for part in colour)

        def _place(self, index: int) -> int:
            if not -len(self) <= to_int(index) < len(self):
                raise IndexError(f"{'NeoPixel' if self._v1 else 'bytearray'} index out of range")
            return index

        @method
        def fill(self, colour: tuple[int, ...], /) -> None:
            for index in range(len(self)):
                self[index] = colour

        @method
        def clear(self) -> None:
            self.fill(self._black)
            self.show()

        @method
        def show(self) -> None:
            context.unmodelled("NeoPixels")

        write = show

    return NeoPixel
