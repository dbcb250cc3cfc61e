"""MakeCode layer: readings of the accelerometer."""

import math

from microbit import accelerometer


def acceleration(dimension: int) -> int:
    """In milli-g: along x, y or z for 0, 1 or 2, and the strength for 3."""
    x, y, z = accelerometer.get_values()
    return (x, y, z, int(math.sqrt(x * x + y * y + z * z)))[dimension]


def rotation(roll: int) -> int:
    """In degrees, 0 when lying face up: the pitch for 0, and the roll for 1."""
    x, y, z = accelerometer.get_values()
    sideways = math.atan2(x, -z)
    forwards = math.atan2(y, x * math.sin(sideways) - z * math.cos(sideways))
    if z > 0:
        forwards = (math.pi if forwards > 0 else -math.pi) - forwards
    return int(math.degrees(sideways if roll else forwards))
