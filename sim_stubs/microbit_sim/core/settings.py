"""What the stand-alone board can be set to, by the names that bitarcade's Board uses."""

import math

from .gestures import Reading

AXES = ("x", "y", "z")
ANGLES = ("roll", "pitch")
FIELD = ("field_x", "field_y", "field_z")
RANGES = {
    "light": (0, 255),
    "temperature": (-40, 105),
    "heading": (0, 359),
    "sound": (0, 255),
    "roll": (-180, 180),
    "pitch": (-90, 90),
    **dict.fromkeys(AXES, (-8192, 8192)),
    **dict.fromkeys(FIELD, (-1_000_000, 1_000_000)),
    **{f"pin{number}": (0, 1023) for number in (*range(17), 19, 20)},
}

_GRAVITY = 1024
_STEEP, _STEEP_Z = 960, -352
_WAYS = {"flat": (0, 0), "left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def checked(name: str, value: object, model: str) -> int:
    if name not in RANGES:
        others = ", ".join(one for one in RANGES if not one.startswith("pin"))
        raise ValueError(
            f"there is no sensor {name!r}. Use {others}, pin0 to pin16, pin19 or pin20."
        )
    if name == "sound" and model == "v1":
        raise ValueError("a micro:bit V1 cannot sense sound. Use power_on('v2').")
    low, high = RANGES[name]
    if not (isinstance(value, int | float) and low <= value <= high and value == int(value)):
        raise ValueError(f"{name} cannot be {value!r}. Use a whole number from {low} to {high}.")
    return int(value)


def lowered(direction: str, degrees: float | None) -> Reading:
    """The acceleration with one edge lowered: steeply, if no angle is given."""
    if direction not in _WAYS:
        raise ValueError(f"there is no tilt {direction!r}. Use {', '.join(_WAYS)}.")
    right, down = _WAYS[direction]
    if degrees is None:
        return _STEEP * right, _STEEP * down, _STEEP_Z if right or down else -_GRAVITY
    if not 0 <= degrees <= 180:
        raise ValueError(f"a board cannot tilt by {degrees} degrees. Use 0 to 180.")
    return from_angles(degrees * right, degrees * down)


def from_angles(roll: float, pitch: float) -> Reading:
    roll, pitch = math.radians(roll), math.radians(pitch)
    shares = math.cos(pitch) * math.sin(roll), math.sin(pitch), -math.cos(pitch) * math.cos(roll)
    x, y, z = (round(_GRAVITY * share) for share in shares)
    return x, y, z


def to_angles(x: int, y: int, z: int) -> list[int]:
    return [round(math.degrees(math.atan2(*sides))) for sides in ((x, -z), (y, math.hypot(x, z)))]
