"""`microbit.compass`. Calibration takes no time, and there is no game to play."""

import math

from ..core.context import PartContext
from ..interface import compass
from ..interface.motion import Reading
from .accelerometer import MicroBitAccelerometer
from .calls import Part, method


class MicroBitCompass(Part):
    def __init__(self, context: PartContext, accelerometer: MicroBitAccelerometer) -> None:
        super().__init__(context)
        self._accelerometer = accelerometer
        self._calibrated = context.surroundings.calibration_stored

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
        return compass.heading(self._read(), self._accelerometer._measured())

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
        field = self._surroundings.field
        if (heading := self._surroundings.heading) is not None:
            field = compass.earths_field(heading, self._accelerometer._measured())
        step = self._firmware.field_step_nt
        x, y, z = (round(part / step) * step for part in field)
        return x, y, z
