"""Rows as a CSV file that Excel opens rightly, in which no text becomes a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from bitarcade.errors import printable

Cell = str | float
ENCODING = "utf-8-sig"  # Without the mark, Excel takes UTF-8 for the local code page.
# Where a cell may start. In much of Europe, Excel starts one after each semicolon.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])")
_NEGATIVE_NUMBER = re.compile(r"-(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?", re.ASCII)


def as_csv(rows: Iterable[Iterable[Cell]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_never_a_formula, row) for row in rows)
    return text.getvalue().encode(ENCODING, "replace")


def as_columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """The rows as lines for a terminal, with their cells lined up."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(map(str.ljust, row, widths)).rstrip()


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def _never_a_formula(cell: Cell) -> Cell:
    if not isinstance(cell, str) or _NEGATIVE_NUMBER.fullmatch(cell):
        return cell
    return _FORMULA.sub(r"\1'", printable(re.sub(r"[\t\r\n]+", " ", cell)))
