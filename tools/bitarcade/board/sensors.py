"""What a board senses and a user can set to a number, and which of these a program reads."""

import ast
import contextlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from bitarcade.board import motion
from bitarcade.errors import BitarcadeError
from bitarcade.models import MODELS, Model
from bitarcade.source.decoding import decode
from bitarcade.source.parsing import parse_module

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

# What each call reads, by "part.method", or by the method alone where only one part has it.
_READS = {
    "read_light_level": ("light",),
    "temperature": ("temperature",),
    "compass.heading": ("heading",),
    "compass.get_field_strength": FIELD,
    **{f"compass.get_{axis}": (f"field_{axis}",) for axis in AXES},
    "accelerometer.get_x": ("roll",),
    "accelerometer.get_y": ("pitch",),
    **dict.fromkeys(("accelerometer.get_z", "get_values"), ANGLES),
    "get_strength": ("z",),
    **dict.fromkeys(("sound_level", "current_event", "was_event", "is_event"), ("sound",)),
    "microphone.get_events": ("sound",),
}
_PIN_READS = {"read_digital": 1, "read_analog": FULL_SCALE}
_PARTS = {"accelerometer", "compass", "microphone", *(one.name for one in _ALL if one.pin)}


def named(name: str) -> Sensor:
    if name not in SENSORS:
        pins = "The pins are pin0 to pin16, pin19 and pin20."
        advice = pins if str(name).startswith("pin") else f"Use {NAMES}."
        raise BitarcadeError(f"there is no sensor {name!r}.", advice)
    return SENSORS[name]


def read_by(files: Mapping[str, bytes], model: Model) -> list[Sensor]:
    """The sensors that the code in `board.files()` or `bundle.stored()` reads.

    A pin that is only read as digital goes from 0 to 1.
    """
    highs: dict[str, int] = {}
    for path, data in files.items():
        if path.endswith(".py"):
            with contextlib.suppress(BitarcadeError):  # The board will say what is wrong with it.
                tree = parse_module(decode(data, path), path, own=False).tree
                for name, high in _reads(tree):
                    highs[name] = max(high, highs.get(name, high))
    return [
        replace(sensor, high=highs[sensor.name])
        for sensor in _ALL
        if sensor.name in highs and model in sensor.models
    ]


def _reads(tree: ast.Module) -> Iterator[tuple[str, int]]:
    nodes = list(ast.walk(tree))
    owners = {node.value for node in nodes if isinstance(node, ast.Attribute)}
    # A part that is renamed, put in a variable or passed on may be the `it` of any `it.get_x()`.
    passed_on = {_name(node) for node in nodes if node not in owners} & _PARTS
    for node in nodes:
        if isinstance(node, ast.Attribute):
            owner = _name(node.value)
            for part in [owner] if owner in _PARTS else passed_on:
                if part in SENSORS and node.attr in _PIN_READS:
                    yield part, _PIN_READS[node.attr]
                yield from _in_full(f"{part}.{node.attr}")
            if node.attr != "temperature" or owner == "microbit":  # Not `self.temperature`.
                yield from _in_full(node.attr)
        elif isinstance(node, ast.Call):
            yield from _in_full(_name(node.func))
        elif isinstance(node, ast.alias):
            yield from _in_full(_name(node))


def _in_full(call: str) -> list[tuple[str, int]]:
    return [(name, SENSORS[name].high) for name in _READS.get(call, ())]


def _name(node: ast.AST) -> str:
    """The last word of `pin1` or `microbit.pin1`, or the first of `pin1 as dial`."""
    if isinstance(node, ast.alias):
        return node.name if node.asname else ""
    return getattr(node, "attr", None) or getattr(node, "id", "")
