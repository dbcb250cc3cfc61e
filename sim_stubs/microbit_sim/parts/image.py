"""`microbit.Image`. It belongs to no board, and working on one takes no virtual time."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable
from typing import Any

from ..core.leds import DIGITS
from ..interface.font import FONT
from .calls import Unhashable, method, to_bytes, to_float, to_int, to_text, wrong_count
from .pictures import PICTURES

BRIGHTEST = 9
_LEVELS = bytes(max(code - ord("0"), 0) for code in range(256))
_LARGEST = 2 * 64 * 1024  # At two pixels a byte, this fills the larger heap.


class MicroBitImage(Unhashable):
    """A rectangle of brightnesses from 0 to 9."""

    __slots__ = ("_built_in", "_height", "_pixels", "_width")
    _clock = None
    _v1 = True

    def __init__(self, *args: object, **named: object) -> None:
        if named:
            raise TypeError("function does not take keyword arguments")
        if len(args) > 3:
            raise TypeError(wrong_count(len(args), 0, 3))
        self._built_in = False
        if len(args) == 1:
            self._width, self._height, self._pixels = _parse(args[0])
            return
        width, height = (to_int(args[0]), to_int(args[1])) if args else (5, 5)
        if not 0 <= width * height <= _LARGEST:
            size = ((width * height + 1 >> 1) + 7) & 0xFFFF_FFFF
            raise MemoryError(f"memory allocation failed, allocating {size} bytes")
        self._width, self._height = abs(width), abs(height)
        self._pixels = bytearray(width * height)
        if len(args) == 3:
            data = to_bytes(args[2])
            if width < 0 or len(data) != width * height:
                raise ValueError("image data is incorrect size")
            self._pixels[:] = (min(level, BRIGHTEST) for level in data)

    @method
    def width(self) -> int:
        return self._width

    @method
    def height(self) -> int:
        return self._height

    @method
    def get_pixel(self, x: int, y: int, /) -> int:
        x, y = _not_negative(x, y)
        return self._pixels[self._index(x, y)]

    @method
    def set_pixel(self, x: int, y: int, value: int, /) -> None:
        plain = type(x) is type(y) is type(value) is int and not self._built_in
        if plain and 0 <= x < self._width and 0 <= y < self._height and 0 <= value <= BRIGHTEST:
            self._pixels[y * self._width + x] = value
            return
        self._check_changeable()
        x, y = _not_negative(x, y)
        value = brightness(value)
        self._pixels[self._index(x, y)] = value

    @method
    def fill(self, value: int, /) -> None:
        self._check_changeable()
        self._pixels = bytearray((brightness(value),)) * len(self._pixels)

    @method
    def shift_left(self, n: int, /) -> Image:
        return self._crop(to_int(n), 0, self._width, self._height)

    @method
    def shift_right(self, n: int, /) -> Image:
        return self._crop(-to_int(n), 0, self._width, self._height)

    @method
    def shift_up(self, n: int, /) -> Image:
        return self._crop(0, to_int(n), self._width, self._height)

    @method
    def shift_down(self, n: int, /) -> Image:
        return self._crop(0, -to_int(n), self._width, self._height)

    @method
    def crop(self, x: int, y: int, w: int, h: int, /) -> Image:
        return self._crop(to_int(x), to_int(y), max(to_int(w), 0), max(to_int(h), 0))

    @method
    def copy(self) -> Image:
        return self._like(self._pixels)

    @method
    def invert(self) -> Image:
        return self._like(BRIGHTEST - level for level in self._pixels)

    @method
    def blit(
        self, src: Image, x: int, y: int, w: int, h: int, xdest: Any = ..., ydest: Any = ..., /
    ) -> None:
        self._check_changeable()
        if not isinstance(src, Image):
            raise TypeError("expecting an image")
        if xdest is not ... and ydest is ...:
            raise TypeError("must specify both offsets")
        x, y, w, h = map(to_int, (x, y, w, h))
        if w < 0 or h < 0:
            raise ValueError("size cannot be negative")
        left, top = (0, 0) if xdest is ... else (to_int(xdest), to_int(ydest))
        # The firmware clips the source to -left and -top, where it should take x - left and
        # y - top. What then falls off the left edge lands at the end of the row above.
        x0, x1 = max(0, x, -left), min(self._width + x - left, src._width, x + w)
        y0, y1 = max(0, y, -top), min(self._height + y - top, src._height, y + h)
        x_start, y_start = max(0, left), max(0, top)
        x_end, y_end = min(self._width, left + w), min(self._height, top + h)
        blanks = [(x_start, y_start, x_end, y_end)]
        if x0 < x1 and y0 < y1:
            for column in range(x0, x1)[:: 1 if x > left else -1]:
                for row in range(y0, y1)[:: 1 if y > top else -1]:
                    self._poke(column + left - x, row + top - y, src._level(column, row))
            x0, x1, y0, y1 = x0 + left - x, x1 + left - x, y0 + top - y, y1 + top - y
            blanks = [(x_start, y_start, x0, y1), (x_start, y1, x1, y_end)]
            blanks += [(x1, y0, x_end, y_end), (x0, y_start, x_end, y0)]
        for x0, y0, x1, y1 in blanks:
            for column, row in itertools.product(range(x0, x1), range(y0, y1)):
                self._poke(column, row, 0)

    def _poke(self, x: int, y: int, level: int) -> None:
        """Outside the image altogether, a real board writes over other memory."""
        if 0 <= (index := y * self._width + x) < len(self._pixels):
            self._pixels[index] = level

    def __add__(self, other: Image) -> Image:
        return self._combine(other, 1, "__add__")

    def __sub__(self, other: Image) -> Image:
        return self._combine(other, -1, "__sub__")

    def __mul__(self, factor: float) -> Image:
        factor = to_float(factor)
        if factor < 0:
            raise ValueError("brightness multiplier must not be negative")
        # The firmware scales a square as wide as the image, so a taller one loses its foot.
        square = self._width**2
        return self._like(
            int(min(BRIGHTEST, to_float(level * factor) + 0.5)) if index < square else 0
            for index, level in enumerate(self._pixels)
        )

    def __truediv__(self, divisor: float) -> Image:
        divisor = to_float(divisor)
        return self * (1 / divisor if divisor else float("inf"))

    # The firmware has no `+=` and the like for images, so `a = a + b` it must be.

    def __iadd__(self, other: object) -> Image:
        raise _unsupported("__iadd__", other)

    def __isub__(self, other: object) -> Image:
        raise _unsupported("__isub__", other)

    def __imul__(self, other: object) -> Image:
        raise _unsupported("", other)

    __itruediv__ = __imul__

    def __repr__(self) -> str:
        return f"Image('{''.join(self._rows())}')"

    def __str__(self) -> str:
        return "Image(\n    '" + "'\n    '".join(self._rows()) + "'\n)"

    def _rows(self) -> list[str]:
        text, width = self._pixels.translate(DIGITS).decode("ascii"), self._width
        return [text[y * width : (y + 1) * width] + ":" for y in range(self._height)]

    def _check_changeable(self) -> None:
        if self._built_in:
            raise TypeError("image cannot be modified (try copying first)")

    def _index(self, x: int, y: int) -> int:
        if x >= self._width or y >= self._height:
            raise ValueError("index too large")
        return y * self._width + x

    def _level(self, x: int, y: int) -> int:
        inside = 0 <= x < self._width and 0 <= y < self._height
        return self._pixels[y * self._width + x] if inside else 0

    def _crop(self, left: int, top: int, width: int, height: int) -> Image:
        image = Image(width, height)
        image._pixels[:] = (
            self._level(left + x, top + y) for y in range(height) for x in range(width)
        )
        return image

    def _like(self, pixels: Iterable[int]) -> Image:
        image = Image(self._width, self._height)
        image._pixels[:] = pixels
        return image

    def _combine(self, other: Image, sign: int, operator: str) -> Image:
        if not isinstance(other, Image):
            raise _unsupported(operator, other)
        if (other._width, other._height) != (self._width, self._height):
            raise ValueError("images must be the same size")
        pairs = zip(self._pixels, other._pixels, strict=True)
        return self._like(max(0, min(a + sign * b, BRIGHTEST)) for a, b in pairs)


Image = MicroBitImage


def brightness(value: object) -> int:
    level = to_int(value)
    if not 0 <= level <= BRIGHTEST:
        raise ValueError("brightness out of bounds")
    return level


def on_screen(image: Image) -> bytes:
    """The 25 levels that showing an image gives: its top left corner."""
    fits = image._width == image._height == 5
    return bytes((image if fits else image._crop(0, 0, 5, 5))._pixels)


def glyph(code: int) -> bytes:
    return _GLYPHS.get(code) or _GLYPHS[ord("?")]


def _unsupported(operator: str, other: object) -> TypeError:
    return TypeError(f"unsupported types for {operator}: 'MicroBitImage', '{type(other).__name__}'")


def _not_negative(x: int, y: int) -> tuple[int, int]:
    x, y = to_int(x), to_int(y)
    if x < 0 or y < 0:
        raise ValueError("index cannot be negative")
    return x, y


def _parse(description: object) -> tuple[int, int, bytearray]:
    if not isinstance(description, str):
        raise TypeError("Image(s) takes a string")
    text = to_text(description)
    if len(text) == 1:
        return 5, 5, bytearray(glyph(text[0]))
    if max(text, default=0) > ord(":"):
        raise ValueError("unexpected character in Image definition")
    rows = re.split(b"[:\n]", text)
    if not rows[-1]:
        rows.pop()
    width = max(map(len, rows), default=0)
    pixels = b"".join([row.ljust(width) for row in rows]).translate(_LEVELS)
    return width, len(rows), bytearray(pixels)


def _add_pictures() -> None:
    pictures = {name: Image(rows) for name, rows in PICTURES.items()}
    for picture in pictures.values():
        picture._built_in = True
    hours = (12, *range(1, 12))
    points = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
    sets = {
        "ALL_CLOCKS": tuple(pictures[f"CLOCK{hour}"] for hour in hours),
        "ALL_ARROWS": tuple(pictures[f"ARROW_{point}"] for point in points),
    }
    for name, value in (pictures | sets).items():
        type.__setattr__(Image, name, value)


_GLYPHS = {ord(letter): bytes(_parse(rows)[2]) for letter, rows in FONT.items()}
_add_pictures()
