"""A camera, for worlds larger than the screen: screen = world - top-left."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sprite import Sprite


class Camera:
    """(x, y) is the place in the world that shows at the top left of the screen.

    Given the world's width it never looks past the sides, and given its height never past the
    top or the bottom. Without them, it goes anywhere.
    """

    x = y = 0

    def __init__(self, width: int = 0, height: int = 0) -> None:
        self.width = width
        self.height = height

    def pan(self, dx: int, dy: int) -> None:
        self.x += dx
        self.y += dy
        if self.width:
            self.x = max(0, min(self.x, self.width - 5))
        if self.height:
            self.y = max(0, min(self.y, self.height - 5))

    def follow(self, sprite: "Sprite") -> None:
        """Put the sprite in the middle of the screen, or as near as the edges allow."""
        self.pan(int((sprite.x - 1.5) // 1) - self.x, int((sprite.y - 1.5) // 1) - self.y)
