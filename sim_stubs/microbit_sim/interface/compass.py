"""The Earth's field, as a tilted board measures it and as its firmware takes a heading from it."""

import math

from .motion import Reading

Vector = tuple[float, float, float]
_NORTHWARD_NT, _DOWNWARD_NT = 20_000, 45_000  # Much as it is in Britain.


def earths_field(heading: int, gravity: Reading) -> Reading:
    """In nanotesla. The inverse of the firmware's tiltCompensatedBearing, which rounds down."""
    bearing = math.radians(heading + 0.5)
    parts = (_NORTHWARD_NT * math.cos(bearing), _NORTHWARD_NT * math.sin(bearing), _DOWNWARD_NT)
    x, y, z = (round(_dot(parts, shares)) for shares in zip(*_axes(gravity), strict=True))
    return x, y, z


def heading(field: Reading, gravity: Reading) -> int:
    ahead, across, _ = _axes(gravity)
    return math.floor(math.degrees(math.atan2(_dot(field, across), _dot(field, ahead)))) % 360


def _axes(gravity: Reading) -> tuple[Vector, Vector, Vector]:
    """Level and ahead, level and across, and down: as the firmware finds them from the tilt."""
    x, y, z = map(float, gravity)
    roll, pitch = math.atan2(x, -z), math.atan2(y, math.hypot(x, z))
    sin_roll, cos_roll, sin_pitch = math.sin(roll), math.cos(roll), math.sin(pitch)
    cos_pitch = -math.cos(pitch) if z > 0 else math.cos(pitch)
    return (
        (-sin_pitch * sin_roll, cos_pitch, sin_pitch * cos_roll),
        (cos_roll, 0, sin_roll),
        (cos_pitch * sin_roll, sin_pitch, -cos_pitch * cos_roll),
    )


def _dot(first: tuple[float, ...], second: tuple[float, ...]) -> float:
    return sum(a * b for a, b in zip(first, second, strict=True))
