"""Have two sprites met, or has one met an edge, and what then?"""

import random

from bouncing import bounce_off  # noqa: F401
from edges import BOTTOM, LEFT, RIGHT, TOP, bounce, past_edges, stop  # noqa: F401

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from sprite import Sprite


def _box_lights(sprite: "Any", x: int, y: int) -> "Any":
    """Is a sprite or a picture drawn on this cell? A Trail or Tiles has a `_lights` of its own.

    As a method of Sprite, it would cost memory to every game in the same menu.
    """
    x -= int((sprite.x + 0.5) // 1)
    y -= int((sprite.y + 0.5) // 1)
    if x < 0:
        x += sprite.wrap_x
    if y < 0:
        y += sprite.wrap_y
    inside = 0 <= x < sprite.width and 0 <= y < sprite.height and sprite.brightness
    return inside and (not hasattr(sprite, "_image") or sprite._image.get_pixel(x, y))


def touching(a: "Any", b: "Any") -> bool:
    """Do they share a lit LED, just as they are drawn? One of them may be a Trail or Tiles.

    A hidden sprite touches nothing. A blinking one still counts while it is dark.
    """
    if not hasattr(a, "x"):
        a, b = b, a
    b_lights = _box_lights if hasattr(b, "x") else type(b)._lights
    left = int((a.x + 0.5) // 1)
    top = int((a.y + 0.5) // 1)
    for x in range(left, left + a.width):
        if x >= a.wrap_x:  # That is 0, unless this part has wrapped round.
            x -= a.wrap_x
        for y in range(top, top + a.height):
            if y >= a.wrap_y:
                y -= a.wrap_y
            if b_lights(b, x, y) and _box_lights(a, x, y):
                return True
    return False


def first_touching(sprite: "Sprite", others: list) -> "Any":
    """The first of the others that the sprite is touching, or None. It never touches itself."""
    for other in others:
        if other is not sprite and touching(sprite, other):
            return other
    return None


def same_cell(a: "Sprite", b: "Sprite") -> bool:
    """Are their top-left corners on the same LED?"""
    return (a.x + 0.5) // 1 == (b.x + 0.5) // 1 and (a.y + 0.5) // 1 == (b.y + 0.5) // 1


def overlaps(a: "Sprite", b: "Sprite") -> bool:
    """Do their boxes overlap? Side by side is not overlapping."""
    return -a.width < a.x - b.x < b.width and -a.height < a.y - b.y < b.height


def hits(a: "Sprite", b: "Sprite") -> bool:
    """Did they meet at any moment of the move just made, however fast they went?

    Meeting is overlapping by more than half an LED, so brushing a corner is a miss.
    Ask before changing either velocity.
    """
    # Rewind the move: 0 is now and 1 is where it began. Narrow that down to when they met.
    newest, oldest = 0, 1
    for gap, speed, before, after in (
        (a.x - b.x, a.vx - b.vx, 0.5 - a.width, b.width - 0.5),
        (a.y - b.y, a.vy - b.vy, 0.5 - a.height, b.height - 0.5),
    ):
        if speed:
            times = (gap - before) / speed, (gap - after) / speed
            newest = max(newest, min(times))
            oldest = min(oldest, max(times))
        elif not before < gap < after:
            return False
    return newest < oldest


def remove(sprites: list, *gone: "Sprite") -> None:
    """Take sprites out of the game. One that is already out is left alone."""
    for sprite in gone:
        if sprite in sprites:
            sprites.remove(sprite)


def relocate(sprite: "Sprite", width: int = 5, height: int = 5) -> None:
    """Jump to a random cell. With a height of 1 that is somewhere in the top row."""
    sprite.x = random.randrange(width)
    sprite.y = random.randrange(height)
