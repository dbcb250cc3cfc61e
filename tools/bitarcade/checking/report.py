"""Formats verdicts for the terminal."""

import os
import shlex
import subprocess
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from bitarcade.checking.findings import Verdict
from bitarcade.checking.folders import FolderResult
from bitarcade.errors import Problem, merge_boards, printable
from bitarcade.handins.listing import File
from bitarcade.handins.pupils import unowned_summary
from bitarcade.models import FACTS, board_names
from bitarcade.spreadsheet import as_columns

_OUTCOMES = ("NOT CHECKED", "FAIL", "NOT JUDGED", "PASS")  # The worst first.
_UNREACHED = "Python that play did not reach was read and compiled, but not run."


def in_full(verdicts: Sequence[Verdict]) -> Iterator[str]:
    """One program, board by board."""
    for verdict in verdicts:
        yield headline(verdict)
        yield from (_indented(_problem(problem)) for problem in verdict.problems)
        if verdict.fault:
            yield _indented(verdict.fault)
    yield from map(printable, _warnings(verdicts, repeat=True))
    notes = [str(one) for verdict in verdicts for one in verdict.not_judged] + unreached(verdicts)
    if notes and any(verdict.played_ms for verdict in verdicts):
        yield "Not judged:"
        yield from map(_indented, dict.fromkeys(notes))


def unreached(verdicts: Sequence[Verdict]) -> list[str]:
    """The user's lines that ran on none of these boards, if play got through without a crash."""
    if not any(verdict.passed and verdict.chunks_used is not None for verdict in verdicts):
        return []
    files, notes = _lines_run(verdicts), []
    for path, lines in files.items():
        runs = [list(run) for ran, run in groupby(sorted(lines), lines.get) if not ran]
        if spans := [f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs]:
            word = "line" if sum(map(len, runs)) == 1 else "lines"
            notes.append(f"{path}, {word} {', '.join(spans)}: read and compiled, but never run.")
    return notes if files else [_UNREACHED]


def _lines_run(verdicts: Sequence[Verdict]) -> dict[str, dict[int, bool]]:
    """Whether each line of each file ran on any of these boards."""
    files: dict[str, dict[int, bool]] = {}
    for verdict in verdicts:
        for path, lines in verdict.lines_run.items():
            known = files.setdefault(path, {})
            known |= {line: ran or known.get(line, False) for line, ran in lines.items()}
    return files


def _tally(verdicts: Sequence[Verdict]) -> tuple[int, int] | None:
    """How many lines ran, and of how many, if play got through on some board."""
    ran = [ran for lines in _lines_run(verdicts).values() for ran in lines.values()]
    return (sum(ran), len(ran)) if ran and any(one.passed for one in verdicts) else None


def headline(verdict: Verdict) -> str:
    return f"{verdict.board.upper()}: {_outcome(verdict)}{_figures(verdict)}"


def table(result: FolderResult, folder: str, *, by_pupil: bool = False) -> Iterator[str]:
    """Many programs, a row each, and under the table what is wrong with those that fail."""
    verdicts = result.verdicts
    programs = [list(group) for _, group in groupby(verdicts, lambda verdict: verdict.target)]
    boards = sorted({verdict.board.upper() for verdict in verdicts})
    rows = [["Program", *boards, "Chunks", f"Least {boards[0]} heap", "Lines run", "Warnings"]]
    hand_ins = [one for one in result.hand_ins if one.program]
    for group in programs:
        first = group[0]
        figures = [
            f"{n:,}" if n is not None else "-" for n in (first.chunks_used, first.least_free_heap)
        ]
        figures.append("{} of {}".format(*tally) if (tally := _tally(group)) else "-")
        name = printable(os.path.relpath(first.target, folder))
        outcomes = dict.fromkeys(boards, "-") | {v.board.upper(): _outcome(v) for v in group}
        rows.append([name, *outcomes.values(), *figures, str(len(_warnings(group)) or "")])
    if by_pupil:
        pupils = ["Pupil", *(printable(one.pupil) or "(no owner)" for one in hand_ins)]
        rows = [[pupil, *row] for pupil, row in zip(pupils, rows, strict=True)]
    yield from as_columns(rows)
    for group in programs:
        firsts = (replace(one, repeat=()) for verdict in group for one in verdict.problems[:1])
        for problem in merge_boards(firsts):
            yield "\n" + printable(f"{group[0].target} on {board_names(problem.boards)}:")
            yield _indented(_problem(problem))
    for group in programs:
        notes = _warnings(group)
        notes += [f"not judged: it needs {verdict.needs}." for verdict in group if verdict.needs]
        notes += [f"not checked: {verdict.fault}" for verdict in group if verdict.fault]
        if notes:
            yield "\n" + printable(f"{group[0].target}:")
            yield from map(_indented, dict.fromkeys(notes))
    if parts := [f"{part}, in {one.file or '.'}" for one in hand_ins for part in one.uses]:
        yield "\nChecked as part of another program:"
        yield from map(_indented, parts)
    if by_pupil and (noted := [one for one in result.hand_ins if not (one.pupil and one.program)]):
        yield "\nNo program, or no owner:"
        yield from (_indented(f"{one.name}: {one.note}") for one in noted)
        yield from filter(None, [unowned_summary(result.hand_ins, listed=True)])
    if result.skipped:
        yield "\n" + not_checked(result.skipped, folder)
    unfinished = ((v, one) for v in verdicts if v.passed for one in v.not_judged)
    if brief := dict.fromkeys(v.target for v, one in unfinished if one.code == "cut-short"):
        yield printable(f"\nPlayed only briefly, as they hardly ever sleep: {', '.join(brief)}")
    yield "\n" + _count(programs, len(result.skipped))
    yield "Check one alone for all its problems, what was not judged, and how to repeat a crash."


def not_checked(skipped: Sequence[File], top: str | Path) -> str:
    lines = (_indented(f"{Path(top, *file.parts)}: {file.skipped}") for file in skipped)
    return "\n".join(["Not checked:", *lines])


def _count(programs: Sequence[Sequence[Verdict]], skipped: int) -> str:
    worst = [min(map(_outcome, group), key=_OUTCOMES.index) for group in programs]
    counts = Counter(worst)
    words = f"{counts['PASS']} of {len(programs)} programs pass"
    passes = (group for group, outcome in zip(programs, worst, strict=True) if outcome == "PASS")
    if warned := sum(bool(_warnings(group)) for group in passes):
        words += f" ({warned} with a warning)"
    if unjudged := counts["NOT JUDGED"]:
        words += f", and {unjudged} could not be judged"
    if faults := counts["NOT CHECKED"]:
        words += f". {faults} could not be checked"
    if skipped:
        things = "other file or folder was" if skipped == 1 else "other files or folders were"
        words += f". {skipped} {things} not checked"
    return f"{words}."


def _warnings(verdicts: Sequence[Verdict], *, repeat: bool = False) -> list[str]:
    found = {str(one): one for verdict in verdicts for one in verdict.warnings}.values()
    each = sorted(found, key=lambda one: (one.file or "", one.line or 0))
    return ["warning: " + _problem(one if repeat else replace(one, repeat=())) for one in each]


def _outcome(verdict: Verdict) -> str:
    if verdict.fault:
        return "NOT CHECKED"
    return "FAIL" if not verdict.passed else "NOT JUDGED" if verdict.needs else "PASS"


def _figures(verdict: Verdict) -> str:
    if verdict.chunks_used is None:
        return ""
    parts = [f"storage {verdict.chunks_used} of {FACTS[verdict.board].storage_chunks} chunks"]
    if verdict.least_free_heap is not None:
        parts.append(f"least free heap {verdict.least_free_heap:,} bytes")
    parts.append(f"played for {verdict.played_ms / 1000:.0f} s")
    if tally := _tally([verdict]):
        parts.append("ran {} of your {} lines".format(*tally))
    return f"  ({', '.join(parts)})"


def _problem(problem: Problem) -> str:
    lines = [str(problem)]
    if problem.repeat:
        quote = subprocess.list2cmdline if os.name == "nt" else shlex.join
        lines += ["To see it happen:", f"  {quote(problem.repeat)}"]
    return "\n  ".join("\n".join(lines).split("\n"))


def _indented(text: str) -> str:
    return textwrap.indent(printable(text), "  ")
