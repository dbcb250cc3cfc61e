"""Supplies the accelerometer's and the compass's readings.

It also plays the firmware's calibration game, "tilt to fill screen", so that nobody has to.
"""

import math
from collections.abc import Callable

from bitarcade.board.emulator.clock import MS, NEVER, Clock
from bitarcade.board.interface import Surroundings, compass, motion

_LEANS = (-720, -360, 0, 360, 720)  # One for each column of the game's screen, or each row.
_POSES = sorted(
    ((x, y, -round(math.sqrt(1024**2 - x * x - y * y))) for x in _LEANS for y in _LEANS),
    key=lambda pose: math.atan2(pose[1], pose[0]),  # Once round: to and fro would be a shake.
)
_CALIBRATION_FIELD = (9_000, 18_000, -45_000)
"""Given the same field in every pose, the firmware finds nothing to correct. It would divide by
zero if the strength were a whole number."""
_SMILE_TIME = 1100 * MS  # From the last pose until the game ends.


class MotionModel:
    def __init__(self, clock: Clock, inputs: Surroundings) -> None:
        self._clock = clock
        self._inputs = inputs
        self._poses: list[motion.Reading] = []  # What is left of the game.
        self._game_ends = 0

    @property
    def playing(self) -> bool:
        return self._clock.time < self._game_ends

    def play_calibration(self) -> None:
        self._poses, self._game_ends = list(_POSES), NEVER
        self._inputs.store_calibration()

    def acceleration(self) -> motion.Reading:
        return self._poses[0] if self._poses else self._inputs.acceleration

    def field(self, measured_acceleration: Callable[[], motion.Reading]) -> motion.Reading:
        """The game reads the compass once for each LED that it lights: the cue to move on."""
        if self._poses:
            del self._poses[0]
            if not self._poses:
                self._game_ends = self._clock.now() + _SMILE_TIME
            return _CALIBRATION_FIELD
        inputs = self._inputs
        if inputs.heading is None:
            return inputs.field
        return compass.earths_field(inputs.heading, measured_acceleration())
