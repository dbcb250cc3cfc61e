"""MakeCode layer: the accelerometer. A gesture's event is its MicroPython name."""

import math

from mc_events import LOOK_MS, handle
from mc_tasks import start
from microbit import accelerometer


def watch_gestures() -> object:
    while True:
        for name in accelerometer.get_gestures():
            start(handle(name))
        yield LOOK_MS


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
