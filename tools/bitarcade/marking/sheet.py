"""The marks as a table, as a file for a spreadsheet, and as feedback for each pupil."""

import contextlib
import os
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from pathlib import Path

from bitarcade import disk, spreadsheet
from bitarcade.errors import BitarcadeError, printable
from bitarcade.marking.results import Marked, Value
from bitarcade.spreadsheet import ENCODING, one_line

_HEADING = "Feedback for "
_LONGEST_CRASH = 200
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")

_Key = tuple[str, str, int]
"""A recorded value's test, its name, and how many of that name the test recorded before it."""


def feedback_folder(sheet: Path) -> Path:
    return sheet.with_name(f"{sheet.stem}-feedback")


def check_writable(sheet: Path, *, overwrite: bool) -> None:
    """Raises an error if the sheet may not be written, or cannot be."""
    if sheet.suffix.lower() in _WORKBOOKS:
        raise BitarcadeError(
            "the sheet is a CSV file, and a spreadsheet would not open it under this name.",
            f"Call it {sheet.stem}.csv. Excel opens that.",
            file=str(sheet),
        )
    for path in (sheet, feedback_folder(sheet)):
        if os.path.lexists(path) and not overwrite:
            raise BitarcadeError(
                "this already exists, so nothing was written.",
                "Give the sheet another name with -o, or add --overwrite.",
                file=str(path),
            )
    try:
        if os.path.isfile(sheet):
            sheet.open("ab").close()
        folder = next(filter(os.path.exists, sheet.absolute().parents), os.curdir)
        probe = Path(folder, f".bitarcade-{os.getpid()}.tmp")
        probe.touch()
        probe.unlink()
    except OSError as error:
        raise BitarcadeError(
            f"cannot write it ({error.strerror}).",
            "Close it if it is open in a spreadsheet, or choose another place with -o.",
            file=str(sheet),
        ) from error


def write(sheet: Path, tests: Sequence[str], marks: Sequence[Marked]) -> None:
    """The sheet comes last, and all at once, so one that is there is whole."""
    folder = feedback_folder(sheet)
    stems = [disk.allowed_name(one_line(one.hand_in.name))[:60] or "_" for one in marks]
    used = Counter[str]()
    for old in folder.glob("*.txt"):
        with contextlib.suppress(OSError):
            if old.read_bytes().startswith(_HEADING.encode(ENCODING)):
                old.unlink()
    for stem, one in zip(stems, marks, strict=True):
        used[stem.casefold()] += 1
        again = f"~{used[stem.casefold()]}" if used[stem.casefold()] > 1 else ""
        text = printable(feedback(one, tests)).replace("\n", os.linesep)
        disk.write_bytes(folder / f"{stem}{again}.txt", text.encode(ENCODING, "replace"))
    disk.write_bytes(sheet, as_csv(tests, marks))


def as_csv(tests: Sequence[str], marks: Sequence[Marked]) -> bytes:
    columns = _value_columns(tests, marks)
    rows: list[list[Value]] = [["Name", *tests, "Total", *columns.values(), "File", "Note"]]
    for one in marks:
        values = _values(one)
        rows.append([one.hand_in.name, *_scores(one, tests), one.total if one.has_mark else ""])
        rows[-1] += [*(values.get(key, "") for key in columns), one.hand_in.file, _note(one)]
    return spreadsheet.as_csv(rows)


def table(tests: Sequence[str], marks: Sequence[Marked]) -> Iterator[str]:
    columns = _value_columns(tests, marks)
    rows = [["Name", *map(str, range(1, len(tests) + 1)), "Total", *columns.values()]]
    for one in marks:
        values = _values(one)
        ticks = [{1: "+", 0: ".", "": ""}[score] for score in _scores(one, tests)]
        rows.append([one.hand_in.name, *ticks, str(one.total) if one.has_mark else "not marked"])
        rows[-1] += [str(values.get(key, ""))[:30] for key in columns]
    rows = [list(map(one_line, row)) for row in rows]
    yield from spreadsheet.as_columns(rows)
    yield "\n+ is a pass, and . is a failure. The tests are:"
    yield from (f"  {number} {one_line(test)}" for number, test in enumerate(tests, 1))
    if noted := [one for one in marks if _note(one)]:
        yield "\nNotes:"
        yield from ("  " + one_line(f"{one.hand_in.name}: {_note(one)}") for one in noted)


def feedback(one: Marked, tests: Sequence[str]) -> str:
    if not one.has_mark:
        return f"{_HEADING}{one.hand_in.name}: this has not been marked yet.\n\n{_note(one)}\n"
    judged = len(tests) - len(one.unjudged)
    parts = [f"{_HEADING}{one.hand_in.name}: {one.total} of {judged} tests passed."]
    parts += filter(None, (one.problem, _unjudged(one), one.hand_in.note))
    if not one.hand_in.program:
        parts.append("There was no program to mark. Hand in your .py file, or your hex.")
    headings = _value_columns(tests, [one])
    values = [f"{headings[key]}: {value}" for key, value in _values(one).items()]
    parts += ["\n".join(values)] if values else []
    first_with: dict[str, str] = {}
    for test, result in one.results.items():
        if result.passed is False:
            words = test.removeprefix("test_").replace("_", " ")
            first = first_with.setdefault(result.why, words)
            why = f"{result.why}\n{result.where}".rstrip()
            why = why if first == words else f'The same as in "{first}".'
            parts.append(f"FAILED: {words}\n{textwrap.indent(why, '  ')}")
    return "\n\n".join(parts) + "\n"


def _scores(one: Marked, tests: Sequence[str]) -> list[Value]:
    if one.fault:
        return [""] * len(tests)
    passes = (one.results[test].passed if test in one.results else False for test in tests)
    return ["" if passed is None else int(passed) for passed in passes]


def _values(one: Marked) -> dict[_Key, Value]:
    values, seen = {}, Counter[tuple[str, str]]()
    for test, result in one.results.items():
        for name, value in result.values:
            values[test, name, seen[test, name]] = value
            seen[test, name] += 1
    return values


def _value_columns(tests: Sequence[str], marks: Sequence[Marked]) -> dict[_Key, str]:
    """Each value's heading. It names the test only if another test uses the same name."""
    keys = dict.fromkeys(key for one in marks for key in _values(one))
    users = Counter(name for _, name, before in keys if not before)
    return {
        (test, name, before): name
        + (f" {before + 1}" if before else "")
        + (f" ({test})" if users[name] > 1 else "")
        for wanted in tests
        for test, name, before in keys
        if test == wanted
    }


def _note(one: Marked) -> str:
    crashes = (f"It crashed: {r.crash[:_LONGEST_CRASH]}" for r in one.results.values() if r.crash)
    causes = [*crashes, *(r.why for r in one.results.values() if r.missing_name), ""]
    trouble = f"No mark: {one.fault}" if one.fault else one.problem or causes[0]
    if one.results and one.has_mark and not (trouble or one.total):
        failures = (r.why[:_LONGEST_CRASH] for r in one.results.values() if r.passed is False)
        trouble = f"No test passed: {next(failures, 'all were skipped.')}"
    parts = filter(None, (trouble.partition("\n")[0], _unjudged(one), one.hand_in.note))
    return reduce(lambda a, b: f"{a.removesuffix('.')}. {b}", parts, next(parts, ""))


def _unjudged(one: Marked) -> str:
    counts = Counter(one.unjudged.values()).items()
    return " ".join(f"{n} of {len(one.results)} tests not marked: {why}" for why, n in counts)
