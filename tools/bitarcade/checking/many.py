"""Finds the programs in a class's folder, and checks several at once."""

import os
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from bitarcade import disk, limits, workers
from bitarcade.bundling.targets import files_in, is_hex, main_file
from bitarcade.checking.findings import Verdict
from bitarcade.errors import BitarcadeError
from bitarcade.models import Model
from bitarcade.source.parsing import module_name

_FOLDER_LEVELS = 3


def programs_in(folder: Path) -> list[str]:
    """Each .py file, and each folder with a main.py, down to three folders deep."""
    found = list(map(str, islice(_programs(folder, _FOLDER_LEVELS), limits.PROGRAMS + 1)))
    if len(found) > limits.PROGRAMS:
        raise BitarcadeError(
            f"this folder holds more than {limits.PROGRAMS} programs, which is the limit.",
            "Check one class's folder at a time.",
            file=str(folder),
        )
    if not found:
        raise BitarcadeError(
            "there are no Python programs in this folder.",
            "A program is a .py file, or a folder with a main.py.",
            file=str(folder),
        )
    return found


def _programs(folder: Path, levels: int) -> Iterator[Path]:
    try:
        whole, files = main_file(folder), files_in(folder)
    except BitarcadeError:
        whole, files = folder, []  # Its own check will say what is wrong with it.
    if whole:
        yield folder
        return
    for file in files:
        if module_name(file.name) and not _is_for_pytest(file):
            yield file
    for inner in sorted(folder.iterdir()) if levels else ():
        if os.path.isdir(inner) and not inner.name.startswith((".", "__")):
            yield from _programs(inner, levels - 1)


def _is_for_pytest(file: Path) -> bool:
    """A pupil may well call a program test_1.py, so the name alone does not say."""
    if not file.name.startswith("test_"):
        return file.name == "conftest.py"
    try:
        return b"def test_" in disk.read_bytes(file, limits.SOURCE_BYTES)
    except BitarcadeError:
        return False


def check_all(
    targets: Sequence[str], models: Sequence[Model], check: Callable[[str, Model], Verdict]
) -> Iterator[Verdict]:
    """Each target on each model, in that order, using every core."""
    return workers.each(check, [(target, model) for target in targets for model in models])


def passed_over(folder: Path, verdicts: Sequence[Verdict]) -> list[str]:
    """Programs and hex files in a folder that no verdict covers, and subfolders with neither."""
    covered = {Path(path) for verdict in verdicts for path in (verdict.target, *verdict.files)}
    covered |= {parent for path in covered for parent in path.parents}
    try:
        entries = sorted(path for path in folder.iterdir() if not path.name.startswith((".", "__")))
    except OSError:
        return []
    if any(Path(verdict.target) == folder and not verdict.files for verdict in verdicts):
        return []  # It did not build, so we cannot tell which files it uses.
    return [
        str(path)
        for path in entries
        if path not in covered
        and (os.path.isdir(path) or is_hex(path) or module_name(path.name))
        and path.name not in ("build", "bitarcade-backups")
        and not _is_for_pytest(path)
    ]


def without_helpers(verdicts: Sequence[Verdict]) -> list[Verdict]:
    """Leave out files that passed, and that are only modules of another program in the folder."""
    helpers = {path for verdict in verdicts for path in verdict.files[1:]}
    failed = {verdict.target for verdict in verdicts if not verdict.passed}
    return [verdict for verdict in verdicts if verdict.target not in helpers - failed]
