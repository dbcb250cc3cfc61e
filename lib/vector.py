"""Vectors, as (x, y) pairs. x grows to the right and y grows downwards."""

import math


def add(a: tuple, b: tuple) -> tuple:
    return a[0] + b[0], a[1] + b[1]


def scale(vector: tuple, factor: float) -> tuple:
    return vector[0] * factor, vector[1] * factor


def clamp(number: float, low: float, high: float) -> float:
    """The nearest number from low to high: clamp(7, 0, 4) is 4."""
    return max(low, min(number, high))


def distance(a: tuple, b: tuple) -> float:
    """The length of the straight line from a to b, by Pythagoras."""
    return math.sqrt((b[0] - a[0]) ** 2 + (b[1] - a[1]) ** 2)


def heading(a: tuple, b: tuple) -> float:
    """The angle from a to b in radians: 0 is right, pi / 2 is down. It is 0 if a is b."""
    return math.atan2(b[1] - a[1], b[0] - a[0])
