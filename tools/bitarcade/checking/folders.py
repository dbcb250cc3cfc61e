"""What a check of a folder or a download found, under the paths that the user knows."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, is_dataclass, replace
from pathlib import Path
from typing import Any

from bitarcade.checking.findings import Verdict
from bitarcade.errors import Problem
from bitarcade.handins.listing import File, Lister
from bitarcade.handins.programs import why_not_a_program
from bitarcade.handins.pupils import HandIn
from bitarcade.program.targets import main_file


@dataclass(frozen=True)
class FolderResult:
    verdicts: list[Verdict]
    """Each board's, for each hand-in that has a program."""
    hand_ins: list[HandIn]
    skipped: list[File]


def folder_result(
    hand_ins: list[HandIn],
    skipped: list[File],
    verdicts: Sequence[Verdict],
    shown: Callable[[str], str],
) -> FolderResult:
    """A program that fails without all of its files has no verdict."""
    incomplete = {str(one.program): one.incomplete for one in hand_ins}
    fair = [
        replace(one, problems=[], fault=incomplete[one.target])
        if incomplete[one.target] and one.problems
        else one
        for one in verdicts
    ]
    return FolderResult(map_paths(fair, shown), hand_ins, skipped)


def map_paths(value: Any, shown: Callable[[str], str]) -> Any:
    """A copy with `shown` applied to every path and string, so that no temporary path is left."""
    match value:
        case Problem(repeat=words) if not all(_can_be_typed(w, shown(w)) for w in words):
            return map_paths(replace(value, repeat=()), shown)
        case str() | Path():
            return type(value)(shown(str(value)))
        case list() | tuple():
            return type(value)(map_paths(item, shown) for item in value)
        case dict():
            return {map_paths(key, shown): map_paths(item, shown) for key, item in value.items()}
    if is_dataclass(value) and not isinstance(value, type):
        return replace(
            value, **{name: map_paths(item, shown) for name, item in vars(value).items()}
        )
    return value


def _can_be_typed(word: str, original: str) -> bool:
    """Not if it is in a zip, or the download renamed it."""
    same_name = os.path.basename(word) == os.path.basename(original)
    return word == original or os.path.isdir(original) or (same_name and os.path.isfile(original))


def unchecked_siblings(folder: Path, verdicts: Sequence[Verdict]) -> list[File]:
    """The other files in a program's folder that may be somebody's work."""
    used = {main_file(folder), *(Path(path) for one in verdicts for path in _files_used(one))}
    why = "with a main.py in it, the folder is one program. Name this to check it."
    if not any(verdict.files for verdict in verdicts):
        why = "main.py could not be built, so this was not reached. Name it to check it."
    others = [file for file in Lister(folder, None).files() if file.source not in used]
    for file in (file for file in others if not file.skipped):
        file.skipped, file.may_be_work = why_not_a_program(file.source) or (why, True)
    return [file for file in others if file.may_be_work]


def _files_used(verdict: Verdict) -> set[str]:
    return {*verdict.files, *(problem.file for problem in verdict.problems if problem.file)}
