"""Parallax: the further away a picture is, the slower it slides past."""

from microbit import Image


def silhouette(tops: list, brightness: int) -> Image:
    """A picture 5 LEDs high. Each column is filled in from its row in `tops` down."""
    picture = Image(len(tops), 5)
    for x, top in enumerate(tops):
        for y in range(top, 5):
            picture.set_pixel(x, y, brightness)
    return picture


class Layer:
    """A wide Image, 5 LEDs high, that goes in the list of sprites. Its dark LEDs are see-through.

    It slides one LED for every `depth` LEDs that the camera goes right. After its last column
    it runs backwards to its first, so it never ends and shows no join.
    With no camera, give it a `vx` as you would a sprite: its depth slows that down too.
    """

    x = vx = 0  # type: float

    def __init__(self, picture: Image, depth: int) -> None:
        self.picture = picture
        self.depth = depth

    def move(self) -> None:
        self.x += self.vx

    def draw(self, screen: Image, left: float, top: float) -> None:
        picture = self.picture
        last = picture.width() - 1
        offset = int((left + 0.5 - (self.x + 0.5) // 1) // self.depth)
        for x in range(5):
            # This counts up to `last`, back down to 0, and up again.
            column = abs((x + offset + last) % (2 * last or 1) - last)
            for y in range(5):
                brightness = picture.get_pixel(column, y)
                if brightness:
                    screen.set_pixel(x, y, brightness)
