"""Turns drawing into frames. The LEDs are scanned, so a very brief picture never shows."""

from ..interface.recorder import Recorder
from .clock import Clock

DARK = bytes(25)
DIGITS = bytes.maketrans(bytes(range(10)), b"0123456789")
SETTLE_US = 15_000
FLICKER_US = 60_000
_SCAN_DELAY_US = 14_000


class Leds:
    """Reports a picture once it has stood still. Of a flicker, it reports the commonest."""

    def __init__(self, clock: Clock, recorder: Recorder) -> None:
        self._clock = clock
        self._recorder = recorder
        self._levels = self._seen = DARK
        self._changed = self._began = 0
        self._time_lit: dict[bytes, int] | None = None  # None while the picture is still.

    def light(self, levels: bytes) -> None:
        if levels == self._levels:
            return
        now = self._clock.now
        if self._time_lit is None:
            self._time_lit, self._began = {}, now
            self._clock.at(now + SETTLE_US, self._look)
        else:
            before = self._time_lit.get(self._levels, 0)
            self._time_lit[self._levels] = before + now - self._changed
        self._levels, self._changed = levels, now

    def _look(self) -> None:
        now, time_lit = self._clock.now, self._time_lit
        if now - self._changed >= SETTLE_US:
            self._time_lit = None
            self._see(self._changed, self._levels)
            return
        if time_lit and now - self._began >= FLICKER_US:
            # A lit LED outshines a dark one, so light counts for more than time alone.
            self._see(self._began, max(time_lit, key=lambda p: time_lit[p] * (1 + sum(p))))
            self._time_lit, self._began = {}, self._changed
        self._clock.at(self._changed + SETTLE_US, self._look)

    def _see(self, when: int, levels: bytes) -> None:
        if levels != self._seen:
            self._seen = levels
            self._recorder.record_frame((when + _SCAN_DELAY_US) // 1000, format_screen(levels))


def format_screen(levels: bytes) -> str:
    text = levels.translate(DIGITS).decode("ascii")
    return f"{text[:5]}:{text[5:10]}:{text[10:15]}:{text[15:20]}:{text[20:]}"
