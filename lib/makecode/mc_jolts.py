"""MakeCode layer: a handler for 3g, 6g or 8g widens the accelerometer's range to feel it."""

from mc_gestures import gestures
from microbit import accelerometer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable

_range_g = 2


def set_range_g(range_g: int) -> None:
    global _range_g
    _range_g = range_g
    accelerometer.set_range(range_g)


def on_jolt(name: str, body: "Callable") -> None:
    """`name` may be that of any gesture."""
    needed = 4 if name == "3g" else 8 if name in ("6g", "8g") else 0
    if needed > _range_g:
        set_range_g(needed)
    gestures[name] = [body, 0]
