"""The numbers that a program logs or prints, as rows for the page's table, plot and CSV."""

import re
from typing import NamedTuple

from bitarcade import spreadsheet
from bitarcade.board.console import scan_line
from bitarcade.frontends.classroom.messages import Json
from bitarcade.frontends.classroom.views.captions import GAME_OVER

MOST_ROWS = 20_000
SHOWN_ROWS = 200
MOST_COLUMNS = 12
TIME = "Time (seconds)"

Row = dict[str, str]
"""Each value exactly as it was logged or printed."""

_LONGEST_LINE = 200
_NUMBER_IN_TEXT = re.compile(
    r"""
    (?<!\d)                               # The dash in 3-2 is no minus sign.
    (?!(?<=[^\W\d])\d.*[^\w.-]-?\.?\d)    # The 1 in `pin1 reads 7` is part of a heading.
    (
        -?
        (?: 0x[0-9a-fA-F]+ | (?<!\d\.)[0-9]+(?:\.[0-9]+)? | (?<![\w.])\.[0-9]+ )
        (?: [eE][-+]?[0-9]+ )?
    )
    """,
    re.VERBOSE,
)
_WORDS = re.compile(r"\w(?:[\w ]*\w)?")


class Table(NamedTuple):
    """The first `length` of `rows`. Tables share a list, so each tick can keep its own cheaply."""

    rows: list[Row]
    length: int = 0
    logged: bool = False
    """True for V2's data log. A program that keeps one has its printed lines left out."""
    dropped: int = 0
    unfinished: str = ""
    """The start of a line that is still being printed."""
    traceback: str = ""
    """The start of one that is still being printed. Its numbers are no data."""

    def after_printing(self, ms: int, text: str) -> "Table":
        if self.logged or not text:
            return self
        *lines, unfinished = (self.unfinished + text).split("\n")
        rows: list[Row] = []
        traceback = self.traceback
        for line in lines:
            traceback, error = scan_line(traceback, line + "\n")
            is_data = not (traceback or error or GAME_OVER.fullmatch(line.strip()))
            if is_data and (numbers := _numbers_in(line)):
                rows.append({TIME: str(ms / 1000), **numbers})
        unfinished = unfinished[: _LONGEST_LINE + 1]
        return self._with(rows)._replace(unfinished=unfinished, traceback=traceback)

    def after_logging(self, log: list[Row]) -> "Table":
        seen = self.dropped + self.length if self.logged else 0
        carries_on = seen and len(log) >= seen and log[seen - 1] == self._last
        if carries_on:
            return self._with(log[seen:])
        return Table([], logged=True)._with(log) if log or seen else self

    def for_page(self) -> Json | None:
        if not self.length:
            return None
        columns, rows = _grid(self.rows[max(0, self.length - SHOWN_ROWS) : self.length])
        counts = {"length": self.length, "dropped": self.dropped}
        return {"columns": columns, "rows": rows, "logged": self.logged, **counts}

    def as_csv(self) -> bytes:
        columns, rows = _grid(self.rows[: self.length])
        return spreadsheet.as_csv([columns, *rows])

    @property
    def _last(self) -> Row:
        return self.rows[self.length - 1]

    def _with(self, more: list[Row]) -> "Table":
        if not more:
            return self
        # After a rewind the list goes on with the old future, which older Tables still show.
        rows = self.rows if len(self.rows) == self.length else self.rows[: self.length]
        rows += more
        over = len(rows) - MOST_ROWS // 2 if len(rows) > MOST_ROWS else 0
        rows = rows[over:] if over else rows
        return self._replace(rows=rows, length=len(rows), dropped=self.dropped + over)


def _numbers_in(line: str) -> Row:
    """'light: 12', '(1, 2)', 'Temp-2' and 'x=1 y=2'. The words before a number are its heading.

    In '21 degrees 40 lux' they belong to the number before. So words between two numbers count
    only if they end in : or =, or if the line starts with words and ends with a number.
    """
    line = line.replace("\N{MINUS SIGN}", "-")
    parts = _NUMBER_IN_TEXT.split(line) if len(line) <= _LONGEST_LINE else [""]
    words_lead = _WORDS.search(parts[0]) and not _WORDS.search(parts[-1])
    row: Row = {}
    for place, (before, number) in enumerate(zip(parts[::2], parts[1::2], strict=False), 1):
        is_heading = place == 1 or words_lead or before.rstrip().endswith((":", "="))
        # In '21 C, light: 40', a comma ends the unit of the number before.
        words = before if place == 1 else before.split(",", 1)[-1]
        heading = " ".join(_WORDS.findall(words) if is_heading else ()) or "Value"
        row[f"{heading} {place}" if heading in row else heading] = number
    return row


def _grid(rows: list[Row]) -> tuple[list[str], list[list[str]]]:
    """Printed sentences could each make a column, so those past the limit share the last one."""
    headings = list(dict.fromkeys(heading for row in rows for heading in row))
    columns, rest = headings[:MOST_COLUMNS], set(headings[MOST_COLUMNS:])
    grid = [[row.get(heading, "") for heading in columns] for row in rows]
    if rest:
        for cells, row in zip(grid, rows, strict=True):
            cells.append(", ".join(f"{name} {cell}" for name, cell in row.items() if name in rest))
    return columns + ["Other"] * bool(rest), grid
