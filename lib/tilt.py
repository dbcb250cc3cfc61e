"""Tilt as a direction: the way a marble would roll across the LEDs."""

from microbit import accelerometer

STEEP = 450  # In thousandths of gravity: about 27 degrees.


def tilt() -> tuple:
    """(dx, dy), each -1, 0 or 1. Left edge down is (-1, 0); logo edge down is (0, -1)."""
    x, y, _ = accelerometer.get_values()
    return (x > STEEP) - (x < -STEEP), (y > STEEP) - (y < -STEEP)
