"""V1's LEDs as microbit-dal drives them: each write sets the row and all nine columns.

In greyscale a row is written once for each bit of brightness, lowest first. Otherwise it is
written once, and the whole display is dimmed by switching the row off early.
"""

from collections.abc import Callable
from functools import lru_cache

from bitarcade.board.emulator.clock import MS, US, Clock
from bitarcade.board.emulator.parts import matrix_v1
from bitarcade.board.emulator.parts.frames import FrameAssembler
from bitarcade.board.emulator.parts.matrix_v1 import COLUMNS, FIRST_COLUMN, ROW_NUMBERS, ROWS
from bitarcade.board.emulator.peripherals.gpio import pins_in

_BITS, _FULL, _BRIGHTEST = 8, 255, 9
_LIT_SHARE = 0.95  # Of a row's time, at full brightness.
_ROW_TIME = 6 * MS
_LATENCY = 30 * US  # Of the timer that switches a row off.
_SECOND_ROW = 2 << matrix_v1.FIRST_ROW


def linear_level(duty: float) -> int:
    """A brightness of 0 to 255 as 0 to 9, in the equal steps that lib/makecode takes."""
    return min(-(-round(duty) * _BRIGHTEST // _FULL), _BRIGHTEST)


class DalMatrix(FrameAssembler):
    def __init__(self, clock: Clock, show: Callable[[int, str], None]) -> None:
        super().__init__(len(ROW_NUMBERS), matrix_v1.format_rows, show)
        self._clock = clock
        self._since = 0
        self._row_time = _ROW_TIME  # Shorter once the light is being sensed.
        self._writes: list[int] = []  # The columns that each write to this row has lit.

    def written(self, before: int, after: int) -> None:
        if (before ^ after) & ROWS:
            now, row = self._clock.now(), ROW_NUMBERS.get(before & ROWS)
            if row is not None:
                duty = round(_FULL * (now - self._since - _LATENCY) / (_LIT_SHARE * self._row_time))
                duty = _FULL if after & ROWS else min(max(duty, 1), _FULL)
                self.scanned(now, row, _levels(duty, *self._writes))
            if after & ROWS == _SECOND_ROW:
                self._row_time = max(min(round((now - self._since) / MS) * MS, _ROW_TIME), MS)
            if after & ROWS:
                self._since, self._writes = now, []
        if len(self._writes) < _BITS:
            self._writes.append(~after & COLUMNS)


@lru_cache(maxsize=1024)
def _levels(duty: int, *writes: int) -> str:
    weights = [1 << bit for bit in range(_BITS)] if len(writes) == _BITS else [duty]
    duties = [0] * COLUMNS.bit_count()
    for weight, lit in zip(weights, writes, strict=False):
        for pin in pins_in(lit):
            duties[pin - FIRST_COLUMN] += weight
    return "".join(str(linear_level(each)) for each in duties)
