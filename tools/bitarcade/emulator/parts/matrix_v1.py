"""V1's LEDs: three rows of nine, driven by software (the firmware's microbitdisplay.cpp).

A row is lit for 6 ms. Full-brightness columns go low at once. The dim ones go low together
later, and are let go in eight steps, each about twice as long as the one before.
"""

from collections.abc import Callable

from bitarcade.emulator.clock import Clock
from bitarcade.emulator.parts.picture import Picture

_FIRST_COLUMN, _COLUMN_COUNT, _FIRST_ROW = 4, 9, 13
_COLUMNS = 0x1FF << _FIRST_COLUMN
ROWS = 0b111 << _FIRST_ROW
PINS = _COLUMNS | ROWS

# The row and the column that each LED is wired to, as it lies on the board.
_WIRING = (
    ("11", "24", "12", "25", "13"),
    ("34", "35", "36", "37", "38"),
    ("22", "19", "23", "39", "21"),
    ("18", "17", "16", "15", "14"),
    ("33", "27", "31", "26", "32"),
)
_PLACES = [[(int(led[0]) - 1, int(led[1]) - 1) for led in line] for line in _WIRING]
_ROW_NUMBERS = {1 << _FIRST_ROW + row: row for row in range(3)}


class Matrix:
    """A column's brightness is the step at which it is let go, which latency cannot blur."""

    def __init__(self, clock: Clock, show: Callable[[int, str], None]) -> None:
        self.picture = Picture(len(_ROW_NUMBERS), _spell, show)
        self._clock = clock
        self._bright = 0  # Columns that went low with the row.
        self._steps: list[int] = []  # The columns let go at each step.
        self._writes = 0
        self._last: dict[int, tuple[tuple[int, list[int]], str]] = {}

    def written(self, before: int, after: int) -> None:
        if (before ^ after) & ROWS:
            if before & ROWS in _ROW_NUMBERS:
                self._row_ended(_ROW_NUMBERS[before & ROWS])
            self._bright, self._steps, self._writes = ~after & _COLUMNS, [], 0
            return
        self._writes += 1
        if self._writes == 1:
            self._bright |= ~after & _COLUMNS
        elif self._writes > 2:
            self._steps.append(after & ~before)

    def _row_ended(self, row: int) -> None:
        seen = (self._bright, self._steps)
        last = self._last.get(row)
        if last is None or last[0] != seen:
            levels = "".join(self._level(1 << _FIRST_COLUMN + n) for n in range(_COLUMN_COUNT))
            last = self._last[row] = (seen, levels)
        self.picture.scanned(self._clock.now(), row, last[1])

    def _level(self, column: int) -> str:
        if self._bright & column:
            return "9"
        return str(next((n for n, step in enumerate(self._steps[:9], 1) if step & column), 0))


def _spell(rows: list[str]) -> str:
    return ":".join("".join(rows[row][column] for row, column in line) for line in _PLACES)
