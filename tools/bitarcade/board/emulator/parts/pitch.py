"""Measures the pitch and length of notes from the cycles of a square wave."""

from collections.abc import Callable

from bitarcade.board.emulator.clock import MS

SECOND = 1000 * MS
_LISTEN_FOR = 40 * MS
_SHORTEST_NOTE = 3 * MS
_SHORTEST_SLIDE = 7 * MS  # V2 may start a note with one buffer at the last note's pitch.
_FEWEST_CYCLES = 2
_SAME_PITCH = 0.01


class PitchMeter:
    """Averages cycles of about the same length, and reports the pitch from when they began.

    One cycle may be out by `jitter` ticks. The true length is a whole number of `step` ticks.
    """

    def __init__(self, sound: Callable[[int, int], None], *, jitter: int, step: int) -> None:
        self.speed = 1.0
        """How much faster the wave is played than its maker meant."""
        self._sound = sound
        self._jitter = jitter
        self._step = step
        self._hz = 0
        self._start = self._end = self._cycles = 0  # The cycles not yet reported.
        self._period = 0.0

    def cycle(self, start: int, end: int) -> None:
        if start != self._end or end - start > self._longest_cycle():
            self.stop()
        elif abs(end - start - self._period) > self._jitter:
            self._report(_SHORTEST_SLIDE)
        if not self._cycles:
            self._start = start
        self._end = end
        self._cycles += 1
        self._period = (end - self._start) / self._cycles
        if end - self._start >= _LISTEN_FOR and self._cycles >= _FEWEST_CYCLES:
            self._report()

    def catch_up(self, time: int) -> None:
        if self._period and time - self._end > self._longest_cycle():
            self.stop()

    def stop(self) -> None:
        self._report()
        if self._hz:
            self._sound(self._end // MS, 0)
        self._hz, self._period = 0, 0.0

    def _longest_cycle(self) -> float:
        """A cycle longer than this is a silence, and then perhaps the start of another note."""
        return 2 * self._period + self._jitter

    def _report(self, shortest: int = _SHORTEST_NOTE) -> None:
        cycles, self._cycles = self._cycles, 0
        if cycles < _FEWEST_CYCLES or self._end - self._start < shortest:
            return
        period = max(round(self._period / self._step), 1) * self._step
        hz = round(SECOND / period / self.speed)
        doubt = _SAME_PITCH + self._jitter / (self._end - self._start)
        if abs(hz - self._hz) > doubt * hz:
            self._hz = hz
            self._sound(self._start // MS, hz)
