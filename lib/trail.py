"""A trail of cells: a snake's body, a comet's tail, the wall behind a light cycle."""

from microbit import Image

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sprite import Sprite


class Trail:
    """The last `length` cells that were added. It goes in the list of sprites.

    `cells` holds them as (x, y) pairs, newest first. A pair is far smaller than a Sprite.
    """

    def __init__(self, length: int, brightness: int = 9) -> None:
        self.length = length
        self.brightness = brightness
        self.cells = []

    def add(self, sprite: "Sprite") -> None:
        """Add the cell that the sprite is on. If that makes the trail too long, the oldest go."""
        self.cells.insert(0, _cell(sprite))
        while len(self.cells) > self.length:
            self.cells.pop()

    def covers(self, sprite: "Sprite") -> bool:
        """Is the sprite on one of the trail's cells?"""
        return _cell(sprite) in self.cells

    def _lights(self, x: int, y: int) -> int:
        """Is it drawn on this cell of the world?"""
        return self.brightness and (x, y) in self.cells

    def crossed(self) -> bool:
        """Is the newest cell on top of an older one? Then a snake has bitten itself."""
        return len(self.cells) > 1 and self.cells.count(self.cells[0]) > 1

    def move(self) -> None:
        """A trail stays where it was left."""

    def draw(self, screen: Image, left: float, top: float) -> None:
        for x, y in self.cells:
            x = int((x - left + 0.5) // 1)
            y = int((y - top + 0.5) // 1)
            if self.brightness and 0 <= x < 5 and 0 <= y < 5:
                screen.set_pixel(x, y, self.brightness)


def _cell(sprite: "Sprite") -> tuple:
    return int((sprite.x + 0.5) // 1), int((sprite.y + 0.5) // 1)
