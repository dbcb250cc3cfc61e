"""Sorts a checked folder's files into programs, their modules, and what was skipped."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, is_dataclass, replace
from pathlib import Path
from typing import Any

from bitarcade.checking.findings import Verdict
from bitarcade.errors import Problem
from bitarcade.handins.search import Found, Skipped


@dataclass(frozen=True)
class FolderResult:
    verdicts: list[Verdict]
    modules: dict[str, str]
    """Each file that is only a part of some program, and that program."""
    skipped: list[Skipped]


def folder_result(found: Found, verdicts: Sequence[Verdict]) -> FolderResult:
    """A program's modules are not counted as programs too."""
    uses: dict[str, set[str]] = {}
    for verdict in verdicts:
        uses.setdefault(verdict.target, set()).update(_files_used(verdict))
    # Alone, a module may lack what its program gives it. But one that fails where its program
    # passes, and has no main.py beside it, may be somebody's own work.
    failed = {verdict.target for verdict in verdicts if not verdict.passed}
    modules: dict[str, str] = {}
    imported = {part for program, parts in uses.items() for part in parts - {program}}
    for program in sorted(uses, key=lambda target: target in imported):
        if program not in modules:
            parts = (uses[program] & uses.keys()) - {program, *modules.values()}
            if program not in failed and not Path(program).is_dir():
                parts -= failed
            modules = dict.fromkeys(sorted(parts), program) | modules
    kept = [verdict for verdict in verdicts if verdict.target not in modules]
    used = set().union(*uses.values())
    skipped = [one for one in found.skipped if one.may_be_work or str(one.path) not in used]
    return FolderResult(kept, modules, skipped)


def map_paths(value: Any, shown: Callable[[str], str]) -> Any:
    """A copy with `shown` applied to every path and string, so that no temporary path is left."""
    match value:
        case Problem(repeat=words) if any(shown(word) != word for word in words):
            # The command names a temporary copy, and `run` cannot take what that was made from.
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


def unchecked_siblings(found: Found, verdicts: Sequence[Verdict]) -> list[Skipped]:
    """The other files in a program's folder that may be somebody's work."""
    folder = Path(verdicts[0].target)
    used = {folder, *(Path(path) for verdict in verdicts for path in _files_used(verdict))}
    why = "with a main.py in it, the folder is one program. Name this to check it."
    if not any(verdict.files for verdict in verdicts):
        why = "main.py could not be built, so this was not reached. Name it to check it."
    others = [Skipped(path, why) for path in found.programs if path not in used]
    return others + [one for one in found.skipped if one.may_be_work]


def _files_used(verdict: Verdict) -> set[str]:
    return {*verdict.files, *(problem.file for problem in verdict.problems if problem.file)}
