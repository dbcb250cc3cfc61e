"""A sprite that is a small picture, not a plain box."""

from microbit import Image
from sprite import Sprite


class Picture(Sprite):
    """`image` is an Image, or rows of digits such as "090:999". Its dark LEDs are see-through.

    It moves, blinks and wraps like any sprite. A `brightness` under 9 dims it, and 0 hides it.
    """

    def __init__(
        self, x: float, y: float, image: "Image | str", vx: float = 0, vy: float = 0, blink: int = 0
    ) -> None:
        Sprite.__init__(self, x, y, 9, vx, vy, 1, 1, blink)
        self.show(image)

    def show(self, image: "Image | str") -> None:
        """Change to another picture, of any size. The top-left corner stays where it is."""
        if isinstance(image, str):
            image = Image(image.rstrip(":\n") + ":")  # Image("9") would be the shape of a 9.
        self._image = image
        self.width = image.width()
        self.height = image.height()

    def draw(self, screen: Image, left: float, top: float) -> None:
        if not (self.blink and self.age // self.blink % 2):
            left = int((self.x - left + 0.5) // 1)
            top = int((self.y - top + 0.5) // 1)
            across = self.wrap_x
            down = self.wrap_y
            for x in range(max(left, 0), min(left + self.width, 5 + across)):
                for y in range(max(top, 0), min(top + self.height, 5 + down)):
                    level = self._image.get_pixel(x - left, y - top) * self.brightness
                    column = x % (across or 5)
                    row = y % (down or 5)
                    if level and column < 5 and row < 5:
                        screen.set_pixel(column, row, (level + 8) // 9)
