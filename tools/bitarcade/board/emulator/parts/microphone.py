"""V2's microphone. It hears a steady tone, as loud as makes `sound_level()` read the level set.

CODAL smooths the samples (LowPassFilter), and then takes their swing in decibels
(LevelDetectorSPL). Both are undone here, so that a change of level does not overshoot.
"""

import math
from functools import lru_cache
from itertools import pairwise

from bitarcade.board.emulator.clock import US
from bitarcade.board.interface import Surroundings

_SAMPLE_TIME = 45 * US
_SAMPLES_IN_A_CYCLE = 32
_SMOOTHING = 0.1
_SILENT_DB, _LOUDEST_DB, _LOUDEST = 52, 100, 255
_SWING_AT_0_DB = 0.00002 * 32767 / 16


class Microphone:
    def __init__(self, inputs: Surroundings) -> None:
        self._inputs = inputs
        self._waiting: list[int] = []  # The rest of a cycle that has begun.

    def listen(self, count: int, ticks_apart: int) -> list[int]:
        """The ADC's next results. When it scans several pins, it takes each sample repeatedly."""
        repeats = max(1, min(round(_SAMPLE_TIME / max(ticks_apart, 1)), count))
        cycle = [sample for sample in _cycle(self._inputs.sound) for _ in range(repeats)]
        heard = self._waiting + cycle * math.ceil((count - len(self._waiting)) / len(cycle))
        self._waiting = heard[count:]
        return heard[:count]


@lru_cache(maxsize=_LOUDEST + 1)
def _cycle(level: int) -> tuple[int, ...]:
    peak = _swing(level) + 0.5 if level else 0
    steps = range(_SAMPLES_IN_A_CYCLE + 1)
    smoothed = (peak * math.sin(math.tau * step / _SAMPLES_IN_A_CYCLE) for step in steps)
    return tuple(round(last + (now - last) / _SMOOTHING) for last, now in pairwise(smoothed))


def _swing(level: int) -> int:
    """The whole swing that reads nearest to `level`. A faint one may not read exactly that."""
    per_level = (_LOUDEST_DB - _SILENT_DB) / _LOUDEST
    ideal = _SWING_AT_0_DB * 10 ** ((_SILENT_DB + (level + 0.5) * per_level) / 20)
    return round(ideal)
