"""Collisions with the four edges of a world that is `width` by `height` LEDs."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sprite import Sprite

LEFT = 1
RIGHT = 2
TOP = 4
BOTTOM = 8


def past_edges(sprite: "Sprite", width: int = 5, height: int = 5) -> int:
    """The edges that the sprite sticks out over, added up, or 0. Pick one out with `& TOP`."""
    return (
        LEFT * (sprite.x < 0)
        + RIGHT * (sprite.x + sprite.width > width)
        + TOP * (sprite.y < 0)
        + BOTTOM * (sprite.y + sprite.height > height)
    )


def reflect(position: float, speed: float, last: float) -> tuple:
    """Bounce along one line, between 0 and `last`. Return the new position and speed."""
    if last <= 0:
        return 0, 0
    while not 0 <= position <= last:
        position = -position if position < 0 else 2 * last - position
        speed = -speed
    return position, speed


def bounce(sprite: "Sprite", width: int = 5, height: int = 5) -> None:
    """Come back off any edge like a ball, by as far as the sprite went over it."""
    sprite.x, sprite.vx = reflect(sprite.x, sprite.vx, width - sprite.width)
    sprite.y, sprite.vy = reflect(sprite.y, sprite.vy, height - sprite.height)


def stop(sprite: "Sprite", width: int = 5, height: int = 5) -> None:
    """If the sprite went over an edge, put it back against that edge, standing still."""
    x = max(0, min(sprite.x, width - sprite.width))
    y = max(0, min(sprite.y, height - sprite.height))
    if x != sprite.x or y != sprite.y:
        sprite.x = x
        sprite.y = y
        sprite.vx = sprite.vy = 0
