"""Turns accelerometer samples into gestures, with the thresholds of the boards' drivers."""

from ..interface.motion import Reading

POSES = ("up", "down", "left", "right", "face up", "face down", "freefall")
_TILTED = 800
_WEIGHTLESS = 400
_SWING = 400
_STEADY_SAMPLES = 5
_SWINGS_IN_A_SHAKE = 4
_SAMPLES_TO_FORGET_A_SWING = 10
_SAMPLES_BETWEEN_SHAKES = 30


class GestureFinder:
    def __init__(self, jolts: tuple[int, ...]) -> None:
        """`jolts` are the forces, in g, that count as gestures."""
        self.current = ""
        self.names = ("", *POSES, "shake", *(f"{g}g" for g in jolts))
        self._jolts = jolts
        self._jolts_felt = set(jolts)
        self._calm = 0
        self._pose = ""
        self._steady = 0
        self._sides = [False, False, False]
        self._swings = 0
        self._since_swing = 0
        self._shaken = False

    def feed(self, sample: Reading) -> list[str]:
        """The gestures that this sample completes."""
        force = sum(axis * axis for axis in sample)
        found = self._find_jolts(force)
        if self._completes_shake(sample):
            self.current = "shake"
            return [*found, "shake"]
        pose = "freefall" if force < _WEIGHTLESS**2 else _pose(sample)
        self._steady = self._steady + 1 if pose == self._pose else 0
        self._pose = pose
        if pose != self.current and self._steady >= _STEADY_SAMPLES:
            self.current = pose
            found += [pose] if pose else []
        return found

    def _find_jolts(self, force: int) -> list[str]:
        passed = [g for g in self._jolts if force > (1024 * g) ** 2]
        found = [f"{g}g" for g in passed if g not in self._jolts_felt]
        self._jolts_felt.update(passed)
        self._calm = 1 if passed else self._calm + 1
        if self._calm > _STEADY_SAMPLES:
            self._jolts_felt.clear()
        return found

    def _completes_shake(self, sample: Reading) -> bool:
        before = self._sides
        self._sides = [
            axis >= -_SWING if side else axis > _SWING
            for axis, side in zip(sample, before, strict=True)
        ]
        if self._sides != before and self._swings < _SWINGS_IN_A_SHAKE:
            self._swings += 1
            if self._swings in (1, _SWINGS_IN_A_SHAKE):
                self._since_swing = 0
            if self._swings == _SWINGS_IN_A_SHAKE:
                self._shaken = True
                return True
        if self._swings:
            self._since_swing += 1
            if self._shaken and self._since_swing >= _SAMPLES_BETWEEN_SHAKES:
                self._shaken, self._since_swing, self._swings = False, 0, 0
            elif not self._shaken and self._since_swing >= _SAMPLES_TO_FORGET_A_SWING:
                self._since_swing, self._swings = 0, self._swings - 1
        return False


def _pose(sample: Reading) -> str:
    names = (("left", "right"), ("down", "up"), ("face up", "face down"))
    for axis, (low, high) in zip(sample, names, strict=True):
        if abs(axis) > _TILTED:
            return low if axis < 0 else high
    return ""
