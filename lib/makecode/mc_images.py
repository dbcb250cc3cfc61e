"""MakeCode layer: images, which may be wider than the screen."""

from mc_show import FULL, show

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Generator


class Picture:
    """`bits` is laid out as `mc_show` lays out a picture, with any number of columns."""

    def __init__(self, bits: int, columns: int = 5) -> None:
        self.bits = bits
        self.columns = columns

    def show_image(self, left: int, ms: int) -> "Generator":
        left = int(left) * 5
        bits = self.bits >> left if left > 0 else self.bits << -left
        return show(bits & FULL, ms)

    def scroll_image(self, stride: int, ms: int, left: int = -5) -> "Generator":
        """Slide in from the right, `stride` columns at a time, as far as the last five."""
        while True:
            left += stride
            yield self.show_image(left, ms)
            if stride <= 0 or left >= self.columns - 5:
                return

    def pixel(self, x: int, y: int) -> bool:
        return x > -1 and -1 < y < 5 and self.bits >> int(x) * 5 + int(y) & 1 == 1

    def set_pixel(self, x: int, y: int, lit: bool) -> None:
        if -1 < x < self.columns and -1 < y < 5 and self.pixel(x, y) != bool(lit):
            self.bits ^= 1 << int(x) * 5 + int(y)

    def wipe(self) -> None:
        self.bits = 0
