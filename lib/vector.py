"""Vectors, as (x, y) pairs. x grows to the right and y grows downwards."""

import math

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from sprite import Sprite

    Place = Any  # An (x, y) pair, or anything with an x and a y, such as a Sprite.


def add(a: tuple, b: tuple) -> tuple:
    return a[0] + b[0], a[1] + b[1]


def scale(vector: tuple, factor: float) -> tuple:
    return vector[0] * factor, vector[1] * factor


def turn_left(sprite: "Sprite") -> None:
    """Give its velocity a quarter turn anticlockwise: going right becomes going up."""
    sprite.vx, sprite.vy = sprite.vy, -sprite.vx


def turn_right(sprite: "Sprite") -> None:
    """Give its velocity a quarter turn clockwise: going right becomes going down."""
    sprite.vx, sprite.vy = -sprite.vy, sprite.vx


def clamp(number: float, low: float, high: float) -> float:
    """The nearest number from low to high: clamp(7, 0, 4) is 4."""
    return max(low, min(number, high))


def distance(a: "Place", b: "Place") -> float:
    """The length of the straight line from a to b, by Pythagoras. Each is a pair or a sprite."""
    # Sharing these lines with `heading` would use up one of a V1's six nested calls.
    if hasattr(a, "x"):
        a = a.x, a.y
    if hasattr(b, "x"):
        b = b.x, b.y
    return math.sqrt((b[0] - a[0]) ** 2 + (b[1] - a[1]) ** 2)


def heading(a: "Place", b: "Place") -> float:
    """The angle from a to b in radians: 0 is right, pi / 2 is down. It is 0 if a is b."""
    if hasattr(a, "x"):
        a = a.x, a.y
    if hasattr(b, "x"):
        b = b.x, b.y
    return math.atan2(b[1] - a[1], b[0] - a[0])
