"""Worlds whose edges join up. `size` is the number of cells across."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    from sprite import Sprite

    Number = TypeVar("Number", int, float)


def wrap(position: "Number", size: int = 5) -> "Number":
    """Step off one edge and come back on the other: wrap(5) is 0, wrap(-1) is 4."""
    return position % size


def wrap_round(sprite: "Sprite", width: int = 5, height: int = 5) -> None:
    """If the sprite went over an edge, bring it back in at the other one, still moving.

    A wide or tall sprite that is part of the way over shows on both edges.
    """
    sprite.x %= width
    sprite.y %= height
    # 4.5 is drawn at the nearest LED, which is off the screen. It belongs at -0.5, on LED 0.
    if sprite.x + 0.5 >= width:
        sprite.x -= width
    if sprite.y + 0.5 >= height:
        sprite.y -= height
    if sprite.width > 1:
        sprite.wrap_x = width if sprite.x + sprite.width > width else 0
    if sprite.height > 1:
        sprite.wrap_y = height if sprite.y + sprite.height > height else 0


def wrap_offset(start: float, goal: float, size: int = 5) -> float:
    """The steps from start to goal the short way round: left is negative, a tie goes right."""
    steps = (goal - start) % size
    return steps - size if steps * 2 > size else steps


def wrap_distance(start: float, goal: float, size: int = 5) -> float:
    """How far it is the short way round: from 0 to 4 is 1."""
    return abs(wrap_offset(start, goal, size))


def wrap_direction(start: float, goal: float, size: int = 5) -> float:
    """Which way is shorter: -1 for left, 1 for right or a tie, 0 if already there."""
    return max(-1, min(wrap_offset(start, goal, size), 1))
