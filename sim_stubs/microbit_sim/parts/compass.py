"""`microbit.compass`. Calibration takes no time, and there is no game to play."""

import math

from ..core.context import PartContext
from ..interface.motion import Reading
from ..interface.surroundings import Surroundings
from .accelerometer import MicroBitAccelerometer
from .calls import Part, method

_EARTHS_FIELD = (20_000, 45_000)  # Northward and downward, in nanotesla.
_Axis = tuple[float, float, float]


class MicroBitCompass(Part):
    def __init__(
        self, context: PartContext, surroundings: Surroundings, accelerometer: MicroBitAccelerometer
    ) -> None:
        super().__init__(context)
        self._surroundings = surroundings
        self._accelerometer = accelerometer
        self._calibrated = surroundings.calibration_stored

    @method
    def calibrate(self) -> None:
        self._calibrate()

    @method
    def is_calibrated(self) -> bool:
        return self._calibrated

    @method
    def clear_calibration(self) -> None:
        """What is stored stays, and comes back at the next reset."""
        self._calibrated = False

    @method
    def heading(self) -> int:
        if not self._calibrated:
            self._calibrate()
        field, (ahead, across, _) = self._read(), self._axes()
        return math.floor(math.degrees(math.atan2(_dot(field, across), _dot(field, ahead)))) % 360

    @method
    def get_x(self) -> int:
        return self._read()[0]

    @method
    def get_y(self) -> int:
        return self._read()[1]

    @method
    def get_z(self) -> int:
        return self._read()[2]

    @method
    def get_field_strength(self) -> int:
        return int(math.hypot(*self._read()))

    def _calibrate(self) -> None:
        self._surroundings.store_calibration()
        self._calibrated = True

    def _read(self) -> Reading:
        field: _Axis = self._surroundings.field
        if (heading := self._surroundings.heading) is not None:
            north, down = _EARTHS_FIELD
            bearing = math.radians(heading + 0.5)  # Since the firmware rounds down.
            parts = (north * math.cos(bearing), north * math.sin(bearing), down)
            x, y, z = (_dot(parts, shares) for shares in zip(*self._axes(), strict=True))
            field = (x, y, z)
        step = self._firmware.field_step_nt
        x, y, z = (round(round(part) / step) * step for part in field)
        return x, y, z

    def _axes(self) -> tuple[_Axis, _Axis, _Axis]:
        """Level and ahead, level and across, and down: as the firmware finds them from the tilt."""
        x, y, z = map(float, self._accelerometer._measured())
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
