"""What a NeoPixel strip makes of the bytes on its wire."""

from collections.abc import Iterable

from .outputs import Colour

SHARED_PIN = (
    "pin{} carries both sound and NeoPixels. On a board the sound can upset the strip, which is "
    "not modelled. Put the strip on another pin."
)


def colours(data: Iterable[int], width: int) -> list[Colour]:
    """A pixel is `width` bytes: green, red, blue and perhaps white. Spare bytes light nothing."""
    return [(red, green, *rest) for green, red, *rest in zip(*[iter(data)] * width, strict=False)]


def pixel_width(size: int, declared_white: bool) -> int:
    """`size` bytes have a white part if declared so, or if only that makes them whole pixels."""
    return 4 if size % 4 == 0 and (declared_white or size % 3) else 3
