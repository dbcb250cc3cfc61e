"""Reads a class list, and finds its names in the names of files."""

import csv
import io
import re
import unicodedata
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from bitarcade import disk, limits
from bitarcade.errors import BitarcadeError
from bitarcade.source.decoding import as_text

_PERSON = "(student|pupil|learner|child|participant)s?"
_HEADINGS = {
    "first": "(first|given|fore|christian)names?|first|vorname|prenom|nombre|voornaam",
    "last": "(last|family|sur)names?|last|nachname|familienname|nomdefamille|apellidos?|achternaam",
    "whole": f"(full|display)?names?|{_PERSON}|nom|nome|naam",
}
"""As `_words` spells them, joined."""
_WORD = re.compile(r"\d+|[^\W\d_]+")
_NOT_A_NAME = re.compile(r"[\d@](?![^(]*\))|:$|^$")
"""A number, form, address or label. A form in brackets may follow a name."""
_BESIDE_A_NAME = re.compile(r"\(.*?\)|\S*\d\S*")
_ALSO_SURNAMES = {"child", "childs", "last"}
_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "\u0131": "i", "æ": "ae", "œ": "oe"})
_LONGEST_NAME = 20  # In words. Vowel signs cut a name in an Indian script into many.


class Match(NamedTuple):
    pupil: int
    """Their place in the list, since two may have one name."""
    start: int
    end: int
    beside: frozenset[str]
    """The words that run on from the name, and so may be part of a longer one."""


class ClassList:
    def __init__(self, names: Sequence[str]) -> None:
        self.names = names
        self._pupils: dict[str, set[int]] = {}
        for pupil, name in enumerate(names):
            for words in _words(name), _words(re.sub(r"\(.*?\)", "", name)):
                # Canvas writes de la Cruz, Ben as delacruzben.
                joined = ["".join(words[n:] + words[:n]) for n in range(len(words))]
                for key in (*joined, " ".join(sorted(words))):
                    self._pupils.setdefault(key, set()).add(pupil)

    def called(self, name: str) -> set[int]:
        """Those whose whole name this is: Mary Ann Lee is not Ann Lee."""
        return {one.pupil for one in self.matches(name) if not one.beside}

    def matches(self, text: str) -> list[Match]:
        """Each name that is there in whole words, unless as part of a longer name on the list."""
        spans = list(_WORD.finditer(text))
        words = ["".join(_words(span[0])) for span in spans]
        found = [
            _match(pupil, text, spans[start].start(), spans[end - 1].end())
            for start, end in combinations(range(len(words) + 1), 2)
            if end - start <= _LONGEST_NAME
            for key in {"".join(words[start:end]), " ".join(sorted(words[start:end]))}
            for pupil in self._pupils.get(key, ())
        ]
        return [
            one
            for one in found
            if not any(
                o.start <= one.start and one.end <= o.end and o[1:] != one[1:] for o in found
            )
        ]


def _match(pupil: int, text: str, start: int, end: int) -> Match:
    rest = f"{text[:start].rpartition(' - ')[2]} {text[end:].partition(' - ')[0]}"
    words = frozenset(_words(_BESIDE_A_NAME.sub("", rest)))
    return Match(pupil, start, end, words - {"main", "microbit", "py", "zip"})


def read_class_list(path: Path) -> ClassList:
    text = as_text(disk.read_bytes(path, limits.SOURCE_BYTES))
    if text is None or "\0" in text:
        advice = 'In your spreadsheet, choose Save As and "CSV UTF-8".'
        raise BitarcadeError("this class list is not a CSV or text file.", advice, file=str(path))
    text = re.sub(r"\Asep=.\s", "", text.lstrip("\ufeff").removesuffix("\x1a"))
    # The separator is the one that most lines have. On a tie a comma is part of `King, Ada`.
    separator = max("\t;|,", key=lambda one: sum(one in line for line in text.splitlines()))
    try:
        cells = csv.reader(io.StringIO(text, newline=None), delimiter=separator, strict=True)
        rows = [[" ".join(cell.split()) for cell in row] for row in cells]
        names = _names([row for row in rows if _words("".join(row))])
    except (csv.Error, ValueError) as error:
        advice = 'Head the names with "Name", or with "First name" and "Last name".'
        what = f"this class list cannot be read: {error}."
        raise BitarcadeError(what, advice, file=str(path)) from None
    return ClassList(names)


def _names(rows: list[list[str]]) -> list[str]:
    # A title may say "Students" too, but the headings fill more cells.
    fullest = max(rows, key=lambda row: sum(map(bool, row)), default=[])
    headed = (r for r in rows if _name_columns(r) and (r is fullest or not _may_be_a_pupil(r)))
    headings = max(headed, key=lambda r: (len(_name_columns(r)), sum(map(bool, r))), default=[])
    if columns := _name_columns(headings):
        if "first" in columns and "last" in columns:
            columns.pop("whole", None)
        wanted = [columns[kind] for kind in ("first", "whole", "last") if kind in columns]
        below = [row for row in rows[rows.index(headings) :] if row != headings]
        rows = [[row[n] for n in wanted if n < len(row)] for row in below]
    elif any(row[1:] for row in rows):
        rows = [[cell for cell in row if not _NOT_A_NAME.search(cell)] for row in rows]
        if wide := next((row for row in rows if row[2:]), None):
            raise ValueError(f"no heading says which of {', '.join(wide)} is the name")
    else:  # Such lines are titles if they are all at the top, and do not outnumber the names.
        titles = [row for row in rows if _NOT_A_NAME.search(row[0])]
        if titles == rows[: len(titles)] and 2 * len(titles) <= len(rows):
            rows = rows[len(titles) :]
    names = [name for name in map(_joined, rows) if name]
    if not 0 < len(names) <= limits.HAND_INS:
        raise ValueError(f"it has {len(names):,} names, and should have 1 to {limits.HAND_INS}")
    return names


def _name_columns(row: list[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for column, cell in enumerate(row):
        for kind, heading in _HEADINGS.items():
            if re.fullmatch(f"({_PERSON}|legal|preferred)?({heading})", "".join(_words(cell))):
                columns.setdefault(kind, column)
    return columns


def _may_be_a_pupil(row: list[str]) -> bool:
    return all(row[n].casefold() in _ALSO_SURNAMES for n in _name_columns(row).values())


def _joined(cells: list[str]) -> str:
    """Beside a column of first names, "Name" may hold surnames or whole names."""
    whole = [cell for cell in cells if set(_words(cell)) > set(_words(cells[0]))]
    return whole[0] if whole else " ".join(filter(None, cells))


def _words(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_UNACCENTED)
    return _WORD.findall("".join(one for one in letters if not unicodedata.combining(one)))
