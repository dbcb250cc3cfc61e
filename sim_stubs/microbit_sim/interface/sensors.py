"""What a board senses and a user can set to a number."""

from collections.abc import Callable
from dataclasses import dataclass

from . import motion

ErrorType = Callable[[str, str], Exception]
"""Makes the exception for a bad input, from what is wrong and what to try."""

FULL_SCALE = 1023
"""A pin at 3 V."""
EDGE_PINS = (*range(17), 19, 20)
AXES = ("x", "y", "z")
ANGLES = ("roll", "pitch")
FIELD = ("field_x", "field_y", "field_z")


@dataclass(frozen=True)
class Sensor:
    name: str
    label: str
    low: int
    high: int
    unit: str = ""
    at_first: int = 0
    """What a program reads until it is set."""
    models: tuple[str, ...] = ("v1", "v2")

    @property
    def pin(self) -> str | None:
        """'1' for pin1."""
        return self.name.removeprefix("pin") if self.name.startswith("pin") else None


_ALL = (
    Sensor("light", "Light level", 0, 255),
    Sensor("temperature", "Temperature", -40, 105, "°C", at_first=21),
    Sensor("heading", "Compass heading", 0, 359, "degrees"),
    Sensor("sound", "Sound level", 0, 255, models=("v2",)),
    Sensor("roll", "Tilt to the right", -180, 180, "degrees"),
    Sensor("pitch", "Tilt towards you", -90, 90, "degrees"),
    *(
        Sensor(axis, f"Acceleration {axis}", -8192, 8192, "milli-g", at_first=flat)
        for axis, flat in zip(AXES, motion.FLAT, strict=True)
    ),
    *(Sensor(name, f"Magnetic field {name[-1]}", -1_000_000, 1_000_000, "nT") for name in FIELD),
    *(Sensor(f"pin{number}", f"Pin {number}", 0, FULL_SCALE) for number in EDGE_PINS),
)
SENSORS = {sensor.name: sensor for sensor in _ALL}
NAMES = ", ".join(sensor.name for sensor in _ALL if not sensor.pin) + ", or a pin such as pin1"


def checked(name: str, value: object, error: ErrorType, model: str | None = None) -> int:
    """`value` as an int, if there is such a sensor, on `model` if given, and it can read that."""
    if name not in SENSORS:
        pins = "The pins are pin0 to pin16, pin19 and pin20."
        advice = pins if str(name).startswith("pin") else f"Use {NAMES}."
        raise error(f"there is no sensor {name!r}.", advice)
    sensor = SENSORS[name]
    if model and model not in sensor.models:
        raise error(
            f"a micro:bit {model.upper()} cannot sense {name}.",
            f"Run this on a {sensor.models[0].upper()}.",
        )
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if not isinstance(value, int) or not sensor.low <= value <= sensor.high:
        raise error(
            f"{name} cannot be {value!r}.",
            f"Use a whole number from {sensor.low} to {sensor.high} {sensor.unit}".strip() + ".",
        )
    return int(value)
