"""Finds the programs in a class's folder, at any depth, and says why the rest are not."""

import os
import re
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from bitarcade import disk, limits
from bitarcade.bundling.targets import is_hex, main_file
from bitarcade.errors import BitarcadeError
from bitarcade.hexes import hexfile
from bitarcade.source.decoding import decode
from bitarcade.source.parsing import module_name

# What computers and editors leave in a folder by themselves. This alone goes unmentioned.
_CLUTTER = re.compile(
    r"""__pycache__|__MACOSX|\._.*|\.DS_Store|thumbs\.db|desktop\.ini|~\$.*
    |\.(git|gitignore|gitattributes|idea|vscode|typings|coverage|\w+_cache)""",
    re.IGNORECASE | re.VERBOSE,
)
_ARCHIVE = re.compile(r".*\.(zip|7z|rar|tar|t?gz)", re.IGNORECASE)
_TEXT_ENDINGS = ("", ".txt", ".text", ".pyw", ".python", ".bak")
_LINE_OF_PYTHON = re.compile(
    r"^\s*(from \w+ import |import \w+\s*$|(def|while|for|if) .*:\s*$|[\w.]+\(.*\)\s*$)", re.M
)


@dataclass(frozen=True)
class Skipped:
    path: Path
    why: str
    may_be_work: bool = True
    """False for what goes with a program and is not one, such as its tests or a picture."""


@dataclass
class Found:
    programs: list[Path] = field(default_factory=list)
    """Folders with a main.py, hexes and other .py files. Some may prove to be others' modules."""
    skipped: list[Skipped] = field(default_factory=list)


def search(top: Path) -> Found:
    """Everything in a folder, each thing once."""
    found = Found()
    folders = _walk(top, found)  # Before any file is read, so that too much is refused quickly.
    named = [p for paths in folders.values() for p in paths if module_name(p.name) or is_hex(p)]
    if len(named) > limits.PROGRAMS:
        raise _too_many(top, f"{limits.PROGRAMS} Python files and hexes")
    for folder, files in folders.items():
        main = _main_in(folder, found)
        for path in files:
            if skipped := _file_left_out(path):
                found.skipped.append(skipped)
            elif path != main:
                found.programs.append(path)
    found.skipped.sort(key=lambda one: one.path)
    return found


def _walk(top: Path, found: Found) -> dict[Path, list[Path]]:
    """Each folder that is to be searched, with its files."""
    folders: dict[Path, list[Path]] = {}
    real_top = Path(os.path.realpath(top))
    pending, seen, room = [top], {real_top}, limits.ENTRIES
    while pending:
        folder = pending.pop()
        try:
            with os.scandir(folder) as entries:
                names = sorted(entry.name for entry in islice(entries, room + 1))
        except OSError as error:
            found.skipped.append(Skipped(folder, f"it cannot be read ({error.strerror})."))
            continue
        if (room := room - len(names)) < 0:
            raise _too_many(top, f"{limits.ENTRIES:,} files and folders")
        paths = [folder / name for name in names if not _CLUTTER.fullmatch(name)]
        if not paths:
            found.skipped.append(Skipped(folder, "this folder is empty."))
        folders[folder] = []
        inner = []
        for path in paths:
            if not os.path.isdir(path):
                folders[folder].append(path)
            elif skipped := _folder_left_out(path, real_top, seen):
                found.skipped.append(skipped)
            else:
                inner.append(path)
        pending += reversed(inner)
    return folders


def _main_in(folder: Path, found: Found) -> Path | None:
    try:
        main = main_file(folder)
    except BitarcadeError:
        main = folder / "main.py"  # Its own check will say what is wrong with it.
    if main:
        found.programs.append(folder)
    return main


def _folder_left_out(path: Path, real_top: Path, seen: set[Path]) -> Skipped | None:
    real = Path(os.path.realpath(path))
    is_link = real != Path(os.path.realpath(path.parent), path.name)  # Or a Windows junction.
    if is_link and real in (real_top, *real_top.parents):
        return Skipped(path, "it is a link back to a folder that holds it.")
    if real in seen or (is_link and real_top in real.parents):
        return Skipped(path, "it is a link to a folder that is searched in its own place.", False)
    seen.add(real)
    if path.name == "bitarcade-backups":
        return Skipped(path, "it holds backups of boards. Name it to check them.", False)
    if path.name == "node_modules" or os.path.exists(path / "pyvenv.cfg"):
        return Skipped(path, "it holds installed packages.", False)
    if path.name.startswith("."):
        return Skipped(path, "this folder is hidden. Name it to check it.")
    return None


def _file_left_out(path: Path) -> Skipped | None:
    if not os.path.isfile(path):
        return Skipped(path, "it is a link to nothing, or something else that is not a file.")
    if path.name.startswith((".", "~")) or path.name.endswith("~"):
        why = "it is hidden, or an editor's spare copy."
        return Skipped(path, why, bool(module_name(path.name)))
    if is_hex(path):
        beside = path.parent.parent
        if path.parent.name == "build" and any(beside.glob("*.py")):
            return Skipped(path, "it was built from the programs beside its folder.", False)
        if _is_from_another_language(path):
            why = (
                "it holds no MicroPython. If it is MakeCode's, save the Python view as a .py file."
            )
            return Skipped(path, why)
        return None
    if module_name(path.name):
        return Skipped(path, "it holds tests, for pytest.", False) if _is_tests(path) else None
    if _ARCHIVE.fullmatch(path.name):
        return Skipped(path, "it is an archive. Unpack it here, and check again.")
    if path.suffix.lower() in _TEXT_ENDINGS and _LINE_OF_PYTHON.search(_text(path)):
        return Skipped(path, "it looks like a program. End its name in .py, and check again.")
    return Skipped(path, "it is not a .py file or a hex.", False)


def _is_from_another_language(path: Path) -> bool:
    try:
        images = hexfile.parse_images(hexfile.read_hex(path), str(path))
    except BitarcadeError:
        return False  # Its own check will say how it is damaged.
    return not any(map(hexfile.is_micropython, images.values()))


def _is_tests(file: Path) -> bool:
    """A pupil may well call a program test_1.py, so the name alone does not say."""
    named = file.name.startswith("test_") or file.name.endswith("_test.py")
    return file.name == "conftest.py" or (named and "def test_" in _text(file))


def _text(file: Path) -> str:
    try:
        return decode(disk.read_bytes(file, limits.SOURCE_BYTES), str(file))
    except BitarcadeError:
        return ""


def _too_many(top: Path, limit: str) -> BitarcadeError:
    return BitarcadeError(
        f"this folder holds more than {limit}, which is the limit.",
        "Check one class's folder at a time.",
        file=str(top),
    )
