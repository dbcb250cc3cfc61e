"""`neopixel`. V1's is built in and strict. V2's is a class written in Python, and checks little."""

from typing import Any

from ..interface.neopixels import pixel_width
from .calls import Part, method, to_bytes, to_int, to_items
from .pins import to_pin

_GREEN_FIRST = (1, 0, 2, 3)


class V1NeoPixel(Part):
    def __init__(self, pin: object = ..., n: Any = ..., /, bpp: int = 3, **others: object) -> None:
        if n is ...:
            raise TypeError("'' argument required")
        if others:
            raise TypeError("extra keyword arguments given")
        self._count, self._width, self._wire = to_int(n), to_int(bpp), to_pin(pin)
        super().__init__(self._wire._context)
        if n <= 0:
            raise ValueError("invalid number of pixels")
        if bpp not in (3, 4):
            raise ValueError("invalid bpp")
        self._data = _dark(n * bpp, self._firmware.heap)
        self._wire._drive.hold(self._wire._number, 0)

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> None:
        raise TypeError("'NeoPixel' object is not iterable")

    def __getitem__(self, index: int) -> tuple[int, ...]:
        return tuple(self._data[place] for place in self._places(index))

    def __setitem__(self, index: int, colour: object) -> None:
        places, parts = self._places(index), to_items(colour, v1=True)
        if len(parts) != len(places):
            raise ValueError(f"requested length {len(places)} but object has length {len(parts)}")
        for place, part in zip(places, parts, strict=True):
            if not 0 <= to_int(part) <= 255:
                raise ValueError("invalid colour")
            self._data[place] = part

    @method
    def clear(self) -> None:
        self._data = bytearray(len(self._data))
        self.show()

    @method
    def show(self) -> None:
        self._wire._drive.send_neopixels(self._wire._number, bytes(self._data), self._width)

    def _places(self, index: object) -> list[int]:
        if not isinstance(index, int):
            raise TypeError(f"NeoPixel indices must be integers, not {type(index).__name__}")
        if not -self._count <= index < self._count:
            raise IndexError("NeoPixel index out of range")
        return [index * self._width + part for part in _GREEN_FIRST[: self._width]]


class V2NeoPixel:
    """A program may read and change its attributes, and build a class of its own on it."""

    ORDER = _GREEN_FIRST
    _heap: int

    def __init__(self, pin: object, n: int, bpp: int = 3) -> None:
        self.pin, self.n, self.bpp = pin, n, bpp
        self.buf = _dark(n * bpp, self._heap)

    def __len__(self) -> int:
        return self.n

    def __getitem__(self, index: int) -> tuple[int, ...]:
        return tuple(self.buf[place] for place in self._places(index))

    def __setitem__(self, index: int, colour: Any) -> None:
        for part, place in enumerate(self._places(index)):
            self.buf[place] = to_int(colour[part]) & 0xFF

    def fill(self, color: object) -> None:
        for index in range(self.n):
            self[index] = color

    def clear(self) -> None:
        self.buf[:] = bytes(len(self.buf))
        self.write()

    def write(self) -> None:
        send(self.pin, self.buf, white=self.bpp == 4)

    show = write

    def _places(self, index: int) -> list[int]:
        return [index * self.bpp + self.ORDER[part] for part in range(self.bpp)]


def neopixel_class(v1: bool, heap: int) -> type:
    """A class for one boot, so that one board cannot change another's."""
    base = V1NeoPixel if v1 else V2NeoPixel
    return type("NeoPixel", (base,), {"_heap": heap, "__module__": __name__})


def send(pin: object, buffer: object, *, white: bool = False) -> None:
    wire, data = to_pin(pin), to_bytes(buffer)
    wire._clock.call()
    wire._drive.send_neopixels(wire._number, data, 4 if white else pixel_width(len(data), False))


def _dark(size: int, heap: int) -> bytearray:
    if not isinstance(size, int):
        raise TypeError(f"'{type(size).__name__}' object isn't iterable")
    if not 0 <= size <= heap:
        raise MemoryError(f"memory allocation failed, allocating {size & 0xFFFF_FFFF} bytes")
    return bytearray(size)
