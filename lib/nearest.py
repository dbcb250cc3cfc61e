"""Who is closest? Measure the distance to each by Pythagoras, and keep the smallest."""

from vector import distance


def closest(sprites: list, target: object) -> object:
    """The sprite nearest to the target, other than the target itself. None if there is none.

    In a tie, the earlier one in the list wins.
    """
    best = shortest = None
    for sprite in sprites:
        length = distance((sprite.x, sprite.y), (target.x, target.y))
        if sprite is not target and (best is None or length < shortest):
            best = sprite
            shortest = length
    return best
