"""V2's microphone. It hears a steady tone, as loud as makes `sound_level()` read the level set.

CODAL smooths the samples (LowPassFilter), and then takes their swing in decibels
(LevelDetectorSPL). Both are undone here, so that a change of level does not overshoot.
"""

import math
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from bitarcade.board.emulator.clock import US
from bitarcade.board.interface import Surroundings

_SAMPLE_TIME = 45 * US
_SAMPLES_IN_A_CYCLE = 32
_SILENT_DB, _LOUDEST = 52, 255
_SWING_AT_0_DB = 0.00002 * 32767  # With no gain.
_WIDEST_SWING = 32_000


class Scale(NamedTuple):
    """How a firmware turns samples into a level. The defaults are MicroPython's."""

    loudest_db: float = 100
    gain: float = 16
    smoothing: float = 0.1
    """1 is none."""
    bias: int = 0
    """Added to every sample."""


class Microphone:
    def __init__(self, inputs: Surroundings) -> None:
        self.find_scale: Callable[[], Scale] = Scale
        """Asked at each new level, since a firmware may set its microphone up late."""
        self._inputs = inputs
        self._level: int | None = None
        self._scale = Scale()
        self._waiting: list[int] = []  # The rest of a cycle that has begun.

    def listen(self, count: int, ticks_apart: int) -> list[int]:
        """The ADC's next results. When it scans several pins, it takes each sample repeatedly."""
        repeats = max(1, min(round(_SAMPLE_TIME / max(ticks_apart, 1)), count))
        if self._level != self._inputs.sound:
            self._level, self._scale = self._inputs.sound, self.find_scale()
        cycle = [sample for sample in _cycle(self._level, self._scale) for _ in range(repeats)]
        heard = self._waiting + cycle * math.ceil((count - len(self._waiting)) / len(cycle))
        self._waiting = heard[count:]
        return heard[:count]


@lru_cache(maxsize=_LOUDEST + 1)
def _cycle(level: int, scale: Scale) -> tuple[int, ...]:
    peak = _swing(level, scale) + 0.5 if level else 0
    steps = range(_SAMPLES_IN_A_CYCLE + 1)
    smoothed = (peak * math.sin(math.tau * step / _SAMPLES_IN_A_CYCLE) for step in steps)
    return tuple(
        scale.bias + round(last + (now - last) / scale.smoothing)
        for last, now in pairwise(smoothed)
    )


def _swing(level: int, scale: Scale) -> int:
    """The whole swing that reads nearest to `level`. A faint one may not read exactly that."""
    per_level = (scale.loudest_db - _SILENT_DB) / _LOUDEST
    ideal = _SWING_AT_0_DB / scale.gain * 10 ** ((_SILENT_DB + (level + 0.5) * per_level) / 20)
    return min(round(ideal), _WIDEST_SWING)
