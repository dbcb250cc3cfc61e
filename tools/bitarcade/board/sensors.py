"""What a board senses and a user can set to a number, and which of these a program reads."""

from dataclasses import dataclass, replace

from bitarcade.board import motion
from bitarcade.errors import BitarcadeError
from bitarcade.models import MODELS, Model
from bitarcade.program.uses import Uses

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
    models: tuple[Model, ...] = MODELS

    @property
    def pin(self) -> str | None:
        """'1' for pin1."""
        return self.name.removeprefix("pin") if self.name.startswith("pin") else None

    def checked(self, value: object) -> int:
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if not isinstance(value, int) or not self.low <= value <= self.high:
            raise BitarcadeError(
                f"{self.name} cannot be {value!r}.",
                f"Use a whole number from {self.low} to {self.high} {self.unit}".strip() + ".",
            )
        return int(value)

    def check_on(self, model: Model) -> None:
        if model not in self.models:
            raise BitarcadeError(
                f"a micro:bit {model.upper()} cannot sense {self.name}.",
                f"Run this on a {self.models[0].upper()}.",
            )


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


def named(name: str) -> Sensor:
    if name not in SENSORS:
        pins = "The pins are pin0 to pin16, pin19 and pin20."
        advice = pins if str(name).startswith("pin") else f"Use {NAMES}."
        raise BitarcadeError(f"there is no sensor {name!r}.", advice)
    return SENSORS[name]


def read_by(uses: Uses, model: Model) -> list[Sensor]:
    """The sensors of this model that a program reads. A pin read only as digital goes up to 1."""
    return [
        replace(sensor, high=1) if sensor.pin and sensor.name not in uses.analog_pins else sensor
        for sensor in _ALL
        if sensor.name in uses.sensors and model in sensor.models
    ]
