"""MakeCode layer: arithmetic as MakeCode does it, which is as JavaScript does it."""

import random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable, Generator


def divide(a: float, b: float) -> float:
    if not b:
        return a * float("inf")
    return a / b if a % b else int(a // b)


def quotient(a: float, b: float) -> int:
    """Whole division, towards 0."""
    a = int(a)
    b = int(b)
    return b and (a // b if (a < 0) == (b < 0) else -(-a // b))


def remainder(a: float, b: float) -> float:
    """It has the sign of `a`: -1 % 5 is -1."""
    return abs(a) % abs(b) * (-1 if a < 0 else 1) if b else float("nan")


def sign(number: float) -> int:
    return (number > 0) - (number < 0)


def whole(rounding: "Callable", number: float) -> float:
    """Infinity and NaN stay as they are."""
    return rounding(number) if number * 0 == 0 else number


def real(function: "Callable", number: float) -> float:
    """What has no answer, such as the square root of -1, is NaN."""
    try:
        return function(number)
    except ValueError:
        return float("nan" if number else "-inf")  # Only the logarithm fails at 0.


def power(a: float, b: float) -> float:
    if a < 0 and b % 1:
        return float("nan")
    return a**b if a or b >= 0 else float("inf")


def nearest(number: float, digits: int = 0) -> float:
    """A half goes up. With `digits`, it keeps more of them rather than give 0."""
    if not number % 1 > 0:
        return whole(int, number)
    scale = 10 ** max(0, int(digits))
    while scale > 1 and -0.5 <= number * scale < 0.5:
        scale *= 10
    return divide(int((number * scale + 0.5) // 1), scale)


def rescale(value: float, low: float, high: float, new_low: float, new_high: float) -> float:
    return divide((value - low) * (new_high - new_low), high - low) + new_low


def between(a: float, b: float) -> float:
    """At random, with the ends in either order. A whole number if both of them are."""
    if a % 1 or b % 1:
        return a + (b - a) * random.random()
    return random.randint(int(min(a, b)), int(max(a, b)))


def count(number: float, limit: "Callable", step: float = 1) -> "Generator":
    """`range`, but it asks `limit()` afresh each time round, and allows fractions."""
    while (limit() - number) * step > 0:
        yield number
        number += step
