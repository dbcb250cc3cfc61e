"""A sprite: a box of light with a position and a velocity."""

from microbit import Image

NEVER = 1000000000  # A sprite that is not wrapping repeats this far away: out of sight.


class Sprite:
    """(x, y) is the top-left corner, in LEDs; fractions are drawn at the nearest LED.

    Each tick it moves by (vx, vy). Brightness runs from 1 to 9, and 0 hides it.
    With a `blink` of n it is lit for n ticks, then dark for n.
    """

    blink = age = 0
    repeat_x = repeat_y = NEVER  # `wrap_round` sets these, so that it shows on both edges.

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
            for x in range(5):
                if (x - left) % self.repeat_x < self.width:
                    for y in range(5):
                        if (y - top) % self.repeat_y < self.height:
                            screen.set_pixel(x, y, self.brightness)

    def lights(self, x: int, y: int) -> bool:
        """Is it drawn on this cell of the world? The dark half of a blink counts too."""
        return (
            (y - int((self.y + 0.5) // 1)) % self.repeat_y < self.height
            and (x - int((self.x + 0.5) // 1)) % self.repeat_x < self.width
            and self.brightness > 0
        )
