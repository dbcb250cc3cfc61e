"""Parallax: the further away a picture is, the slower it slides past."""

from microbit import Image


class Layer:
    """A wide Image, 5 LEDs high, that goes in the list of sprites. Its dark LEDs are see-through.

    It slides one LED for every `depth` LEDs that the camera goes right. After its last column
    it runs backwards to its first, so it never ends and shows no join.
    """

    def __init__(self, picture: Image, depth: int) -> None:
        self.picture = picture
        self.depth = depth

    def move(self) -> None:
        """Scenery stands still. It is the camera that moves."""

    def draw(self, screen: Image, left: float, top: float) -> None:
        picture = self.picture
        last = picture.width() - 1
        offset = int((left + 0.5) // self.depth)
        for x in range(5):
            column = abs((x + offset + last) % (2 * last or 1) - last)
            for y in range(5):
                brightness = picture.get_pixel(column, y)
                if brightness:
                    screen.set_pixel(x, y, brightness)
