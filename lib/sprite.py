"""A sprite: a box of light with a position and a velocity."""

from microbit import Image


class Sprite:
    """(x, y) is the top-left corner, in LEDs; fractions are drawn at the nearest LED.

    Each tick it moves by (vx, vy). Brightness runs from 1 to 9, and 0 hides it.
    With a `blink` of n it is lit for n ticks, then dark for n.
    """

    blink = age = 0
    wrap_x = wrap_y = 0  # The size of the world, while `wrap_round` has it over an edge.

    def __init__(
        self,
        x: float,
        y: float,
        brightness: int = 9,
        vx: float = 0,
        vy: float = 0,
        width: int = 1,
        height: int = 1,
        blink: int = 0,
    ) -> None:
        self.x = x
        self.y = y
        self.brightness = brightness
        self.vx = vx
        self.vy = vy
        self.width = width
        self.height = height
        if blink:  # The others share the 0 above, which saves memory.
            self.blink = blink

    def move(self) -> None:
        self.x += self.vx
        self.y += self.vy
        if self.blink:
            self.age += 1

    def draw(self, screen: Image, left: float, top: float) -> None:
        """Paint what is in view on a 5 by 5 Image whose corner is at (left, top) in the world."""
        if self.brightness and not (self.blink and self.age // self.blink % 2):
            left = int((self.x - left + 0.5) // 1)
            top = int((self.y - top + 0.5) // 1)
            across = self.wrap_x
            down = self.wrap_y
            for x in range(max(left, 0), min(left + self.width, 5 + across)):
                for y in range(max(top, 0), min(top + self.height, 5 + down)):
                    column = x % (across or 5)
                    row = y % (down or 5)
                    if column < 5 and row < 5:
                        screen.set_pixel(column, row, self.brightness)
