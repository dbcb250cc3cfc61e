"""Random mountain skylines. A curve is a list of 9 values; `fit` makes them heights in LEDs."""

import math
import random

HALF = 4  # A curve has a value for this many columns on each side of its middle one.


def polynomial(coefficients: list, x: float) -> float:
    """Highest power first: [2, 0, 5] means 2x^2 + 0x + 5."""
    y = 0
    for coefficient in coefficients:
        y = y * x + coefficient
    return y


def polynomial_curve(degree: int = 3) -> list:
    """A polynomial of degree 2 to 7 with random coefficients, from x = -1 to 1."""
    if not 2 <= degree <= 7:
        raise ValueError("degree must be 2 to 7")
    coefficients = [random.choice((-2, -1, 1, 2))]  # A 0 here would lower the degree.
    for _ in range(degree):
        coefficients.append(random.randint(-4, 4))
    curve = []
    for column in range(-HALF, HALF + 1):
        x = column / HALF
        y = polynomial(coefficients, x)
        curve.append(y)
    return curve


def sine_curve() -> list:
    """Two sine waves added together, each of random frequency, phase and amplitude."""
    curve = [0] * (2 * HALF + 1)  # type: list[float]
    for _ in range(2):
        frequency = random.randint(5, 15) / 10  # In radians a column.
        phase = random.randint(0, 62) / 10
        amplitude = random.randint(2, 5)
        for x in range(len(curve)):
            curve[x] += amplitude * math.sin(frequency * x + phase)
    return curve


def fit(curve: list, low: int, high: int) -> list:
    """Stretch a curve to whole heights from low to high. A flat one stays low."""
    # Whole numbers from here on, because boards differ in a float's last digits.
    bottom = int(min(curve) * 64)
    span = int(max(curve) * 64) - bottom + 1
    heights = []
    for y in curve:
        heights.append(low + (int(y * 64) - bottom) * (high - low + 1) // span)
    return heights
