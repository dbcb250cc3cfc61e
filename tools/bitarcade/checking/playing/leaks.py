"""Sees from the free heap, sampled during play, whether a program will run out later."""

from collections.abc import Sequence
from dataclasses import dataclass

from bitarcade.errors import Problem

_SHORTEST_PLAY_MS = 8000
_LEAST_FALL = 48
# Each is twice the one before, because a growing list takes its memory in doublings.
_MOMENTS = (0.22, 0.45, 0.9)


@dataclass(frozen=True)
class Leak:
    bytes_a_second: float
    runs_out_ms: float
    """After power-on, at the latest: a list needs room to spare when it grows."""


def find(samples: Sequence[tuple[float, int]]) -> Leak | None:
    """`samples` are (ms, free bytes). Memory that is used once, or comes back, is no leak."""
    if not samples or (span := samples[-1][0] - samples[0][0]) < _SHORTEST_PLAY_MS:
        return None
    times = [samples[0][0] + span * moment for moment in _MOMENTS]
    peaks = [max((one for one in samples if one[0] >= t), key=lambda one: one[1]) for t in times]
    (early_ms, early), (_, middle), (late_ms, late) = peaks
    if not early > middle > late or early - late < _LEAST_FALL:
        return None
    if middle - late < (early - middle) / 2:
        return None  # It is levelling off.
    rate = (early - late) / (late_ms - early_ms)
    return Leak(rate * 1000, late_ms + late / rate)


def warning(leak: Leak, board: str, prefix: str) -> Problem:
    seconds = leak.runs_out_ms / 1000
    unit, size = next(
        pair
        for pair in (("hours", 3600), ("minutes", 60), ("seconds", 0))
        if seconds >= 2 * pair[1]
    )
    what = (
        f"on a {board.upper()} the free heap is falling by about {leak.bytes_a_second:.0f} bytes a "
        f"second. At that rate it will run out within about {seconds / (size or 1):.0f} {unit}."
    )
    advice = "Look for a list or a text that keeps growing. One with a limit may yet level off."
    return Problem(prefix + what, advice, severity="warning", code="leak")
