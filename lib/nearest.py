"""Who is closest? Measure the distance to each by Pythagoras, and keep the smallest."""

from vector import distance

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sprite import Sprite


def closest(sprites: list, target: "Sprite") -> "Sprite":
    """The sprite nearest to the target. That is only the target itself if there is no other.

    In a tie, the earlier one in the list wins.
    """
    best = target
    shortest = 0  # type: float
    for sprite in sprites:
        length = distance(sprite, target)  # page: arrow from target to sprite
        if sprite is not target and (best is target or length < shortest):
            best = sprite
            shortest = length
    return best
