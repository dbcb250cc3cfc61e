"""V1's LEDs: three rows of nine, driven by software (the firmware's microbitdisplay.cpp).

A row is lit for 6 ms. Full-brightness columns go low at once. The dim ones go low together
later, and are let go in eight steps, each about twice as long as the one before.
"""

from collections.abc import Callable
from functools import lru_cache

from bitarcade.board.emulator.clock import Clock
from bitarcade.board.emulator.parts.frames import FrameAssembler

FIRST_COLUMN, _COLUMN_COUNT, FIRST_ROW = 4, 9, 13
COLUMNS = 0x1FF << FIRST_COLUMN
ROWS = 0b111 << FIRST_ROW
PINS = COLUMNS | ROWS
_DIM_STEPS = 8

# The row and the column that each LED is wired to, as it lies on the board.
_WIRING = (
    ("11", "24", "12", "25", "13"),
    ("34", "35", "36", "37", "38"),
    ("22", "19", "23", "39", "21"),
    ("18", "17", "16", "15", "14"),
    ("33", "27", "31", "26", "32"),
)
_PLACES = [[(int(led[0]) - 1, int(led[1]) - 1) for led in line] for line in _WIRING]
LEDS = {place: (x, y) for y, line in enumerate(_PLACES) for x, place in enumerate(line)}
ROW_NUMBERS = {1 << FIRST_ROW + row: row for row in range(3)}


class MatrixV1(FrameAssembler):
    """A column's brightness is the step at which it is let go, which latency cannot blur."""

    def __init__(self, clock: Clock, show: Callable[[int, str], None]) -> None:
        super().__init__(len(ROW_NUMBERS), format_rows, show)
        self._clock = clock
        self._lit = 0  # Columns that have been low in this row.
        self._steps: list[int] = []  # The columns let go at each step.

    def written(self, before: int, after: int) -> None:
        if (before ^ after) & ROWS:
            row = ROW_NUMBERS.get(before & ROWS)
            if row is not None:
                self.scanned(self._clock.now(), row, _levels(self._lit, *self._steps))
            self._lit, self._steps = ~after & COLUMNS, []
        elif before & ~after:
            self._lit |= before & ~after
        elif len(self._steps) < _DIM_STEPS:
            self._steps.append(after & ~before)


@lru_cache(maxsize=1024)
def _levels(lit: int, *steps: int) -> str:
    """With nothing dim there are no steps, but for the one that ends the row."""
    dim = steps if len(steps) > 1 else ()
    columns = (1 << FIRST_COLUMN + n for n in range(_COLUMN_COUNT))
    return "".join(
        str(next((n for n, step in enumerate(dim, 1) if step & column), 9 if lit & column else 0))
        for column in columns
    )


def format_rows(rows: list[str]) -> str:
    return ":".join("".join(rows[row][column] for row, column in line) for line in _PLACES)
