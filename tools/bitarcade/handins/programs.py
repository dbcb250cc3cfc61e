"""Sorts the files of one folder into programs, their modules, and the rest."""

import contextlib
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from bitarcade import disk, limits
from bitarcade.handins.listing import File
from bitarcade.handins.unpacking import is_code
from bitarcade.hexes import hexfile
from bitarcade.models import BUILT_IN
from bitarcade.program.gather import Gathered, our_files
from bitarcade.program.targets import is_hex, resolve
from bitarcade.source.decoding import decode
from bitarcade.source.names import imported_modules, names_in
from bitarcade.source.parsing import load_module, module_name

_ARCHIVE = re.compile(r".*\.(zip|7z|rar|tar|t?gz)", re.IGNORECASE)
_TEXT_ENDINGS = ("", ".txt", ".text", ".pyw", ".python", ".bak")
_TESTS = re.compile(r"(^|[\W_])test[\W_]|conftest")
_LINE_OF_PYTHON = re.compile(
    r"^\s*(from \w+ import |import \w+\s*$|(def|while|for|if) .*:\s*$|[\w.]+\(.*\)\s*$)", re.M
)


class Candidate(NamedTuple):
    """A program to run."""

    path: Path
    """Its copy: a folder with a main.py, a .py file or a hex."""
    file: File
    uses: list[File]
    lacks: set[str]
    """What it imports and does not have, and its strings that name no file of its own."""


def programs_among(copies: Mapping[Path, File], *, own_folder: bool) -> list[Candidate]:
    """Every other file is either used by one of them, or is marked as skipped."""
    reasons = {path: why_not_a_program(path) for path in copies}
    programs = []
    for path in (path for path in copies if not reasons[path]):
        is_main = own_folder and module_name(path.name) in ("main", "Main", "MAIN")
        target = path.parent if is_main else path
        used, lacks = _needs(target)
        uses = [file for other, file in copies.items() if other in used and other != path]
        programs.append(Candidate(target, copies[path], uses, lacks - {one.name for one in copies}))
    # Of two files that import each other, the first is kept.
    for program in sorted(programs, key=lambda one: one.path.is_file()):
        if program in programs:
            programs = [other for other in programs if other.file not in program.uses]
    parts = {file for program in programs for file in program.uses}
    for path, file in copies.items():
        if (reason := reasons[path]) and file not in parts:
            file.skipped, file.may_be_work = reason
    return programs


def is_one_program(programs: Sequence[Candidate]) -> bool:
    """Not if a file only stands in for a module of ours: that may be anybody's own program."""
    stand_ins = (f for one in programs for f in one.uses if module_name(f.name) in our_files())
    return len(programs) == 1 and not any(stand_ins)


def why_not_a_program(path: Path) -> tuple[str, bool] | None:
    """The reason, and whether the file may be somebody's work all the same."""
    name = path.name
    if name.startswith((".", "~")) or name.endswith("~"):
        return "it is hidden, or an editor's spare copy.", bool(module_name(name))
    if is_hex(path):
        why = "it holds neither MicroPython nor a MakeCode program."
        return (why, True) if _is_from_another_language(path) else None
    if module_name(name):
        # A pupil may well call a program test_1.py, so the name alone does not say.
        is_tests = name == "conftest.py" or (_TESTS.search(name) and "def test_" in _text(path))
        return ("it holds tests, for pytest.", False) if is_tests else None
    if _ARCHIVE.fullmatch(name):
        return "it is an archive. Unpack it here, and try again.", True
    if path.suffix.lower() in _TEXT_ENDINGS and _LINE_OF_PYTHON.search(_text(path)):
        return "it looks like a program. End its name in .py, and try again.", True
    return "it is not a .py file or a hex.", False


def _needs(program: Path) -> tuple[set[Path], set[str]]:
    """The files that it takes, and the names of files that it may be missing."""
    gathered = Gathered()
    with contextlib.suppress(Exception):  # Running it will say what is wrong.
        target = resolve([program])[0]
        gathered.add_program("main", load_module(target.entry), target)
    paths = [module.path for module in gathered.modules.values()]
    paths += [path for path, _ in gathered.data.values()]
    names = names_in([module.tree for module in gathered.modules.values() if module.own])
    imported = {name for statement in names.imports for name in imported_modules(statement)}
    missing = {f"{name}.py" for name in imported - {*gathered.modules, *BUILT_IN}}
    return set(map(Path, paths)), missing | {text for text in names.strings if not is_code(text)}


def _is_from_another_language(path: Path) -> bool:
    try:
        images = hexfile.load_images(path)
    except Exception:
        return False  # Running it will say what is wrong.
    return not any(hexfile.is_micropython(i) or hexfile.is_makecode(i) for i in images.values())


def _text(file: Path) -> str:
    try:
        return decode(disk.read_bytes(file, limits.SOURCE_BYTES), str(file))
    except Exception:
        return ""  # Running it will say what is wrong.
