"""Tilts and gestures, as the accelerometer readings that make them."""

import math

Reading = tuple[int, int, int]

FLAT: Reading = (0, 0, -1024)

# Named for the way a marble would roll across the LEDs. Steep enough for the tilt gestures.
TILTS: dict[str, Reading] = {
    "flat": FLAT,
    "left": (-960, 0, -352),
    "right": (960, 0, -352),
    "up": (0, -960, -352),
    "down": (0, 960, -352),
}


def tilted(roll: float, pitch: float) -> Reading:
    """The reading with the right edge lowered by `roll` degrees, and the pins' edge by `pitch`."""
    gravity, across, along = -FLAT[2], math.radians(roll), math.radians(pitch)
    level = gravity * math.cos(along)
    x, y, z = level * math.sin(across), gravity * math.sin(along), -level * math.cos(across)
    return round(x), round(y), round(z)


def angles(reading: Reading) -> tuple[int, int]:
    """The roll and pitch that give this reading."""
    x, y, z = reading
    roll, pitch = math.atan2(x, -z), math.atan2(y, math.hypot(x, z))
    return round(math.degrees(roll)), round(math.degrees(pitch))


_SWINGS = [(80 * swing, (2000 if swing % 2 else -2000, 0, -1024)) for swing in range(8)]

# Each is a list of (ms from now, reading). A pose stays; a movement ends lying flat.
GESTURES: dict[str, list[tuple[int, Reading]]] = {
    "left": [(0, TILTS["left"])],
    "right": [(0, TILTS["right"])],
    "up": [(0, TILTS["down"])],  # The logo is up when the opposite edge is lowered.
    "down": [(0, TILTS["up"])],
    "face up": [(0, FLAT)],
    "face down": [(0, (0, 0, 1024))],
    "freefall": [(0, (0, 0, 0)), (600, FLAT)],
    "shake": [*_SWINGS, (640, FLAT)],
    # Along all three axes, since no one axis reads past its range. Too brief to count as a pose.
    **{
        name: [(0, (-milli_g, -milli_g, -milli_g)), (90, FLAT)]
        for name, milli_g in (("3g", 2000), ("6g", 4000), ("8g", 5200))
    },
}
