"""Finds the programs in a class's folder, at any depth, and says why the rest are not."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from bitarcade import disk, limits
from bitarcade.errors import BitarcadeError
from bitarcade.faults import fault_from, os_error_behind, stop_if_disk_full
from bitarcade.handins.owners import Owner, owners
from bitarcade.handins.unpacking import CLUTTER, Unpacker, is_zip
from bitarcade.hexes import hexfile
from bitarcade.program.targets import is_hex, main_file
from bitarcade.source.decoding import decode
from bitarcade.source.parsing import module_name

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
    unread: bool = False
    """True if bitarcade or the computer is why, and nothing is known to be wrong with it."""


@dataclass
class Found:
    programs: list[Path] = field(default_factory=list)
    """Folders with a main.py, hexes and other .py files. Some may prove to be others' modules."""
    skipped: list[Skipped] = field(default_factory=list)


def search(top: Path, unpacker: Unpacker | None = None, leave_out: Sequence[Path] = ()) -> Found:
    """Everything in a folder, each thing once. With an `unpacker`, all in zips too."""
    found = Found()
    # Before any program is read, so that too much is refused quickly.
    folders = _walk(top, found, unpacker, {os.path.realpath(path) for path in leave_out})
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
    if unpacker:
        for path, why in unpacker.lost.items():
            found.skipped.append(Skipped(path, why, unread=path in unpacker.unread))
    found.skipped.sort(key=lambda one: one.path)
    return found


def _walk(
    top: Path, found: Found, unpacker: Unpacker | None, leave_out: set[str]
) -> dict[Path, list[Path]]:
    """Each folder that is to be searched, with its files."""
    folders: dict[Path, list[Path]] = {}
    real_top = Path(os.path.realpath(top))
    start = unpacker.unzip(top) if unpacker and is_zip(top) else top
    pending, seen, room = [start], {real_top}, limits.ENTRIES
    while pending:
        folder = pending.pop()
        try:
            with os.scandir(folder) as entries:
                names = sorted(entry.name for entry in islice(entries, room + 1))
        except OSError as error:
            why = f"it cannot be read ({error.strerror})."
            found.skipped.append(Skipped(folder, why, unread=True))
            continue
        if (room := room - len(names)) < 0:
            raise _too_many(top, f"{limits.ENTRIES:,} files and folders")
        paths = [folder / name for name in names if not CLUTTER.fullmatch(name)]
        if not paths and not (unpacker and any(lost.parent == folder for lost in unpacker.lost)):
            found.skipped.append(Skipped(folder, "this folder is empty."))
        paths = [path for path in paths if not (leave_out and os.path.realpath(path) in leave_out)]
        if unpacker:
            paths = _opened(paths, unpacker, found)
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


def _opened(paths: list[Path], unpacker: Unpacker, found: Found) -> list[Path]:
    """A folder in place of each zip, and of each program whose files a download has renamed."""
    files = {path.name: path for path in paths if os.path.isfile(path) and not is_zip(path)}
    by_owner: dict[Owner, dict[str, Path]] = {}
    for name, (owner, own_name) in sorted(owners(files).items()):
        if disk.allowed_name(own_name):
            by_owner.setdefault(owner, {}).setdefault(disk.allowed_name(own_name), files[name])
    for own in filter(_need_each_other, by_owner.values()):
        paths = [*(path for path in paths if path not in own.values()), unpacker.gather(own)]
    opened = []
    for path in paths:
        try:
            opened.append(unpacker.unzip(path) if is_zip(path) else path)
        except BitarcadeError as error:
            stop_if_disk_full(error)
            unread = path in unpacker.unread or bool(os_error_behind(error))
            found.skipped.append(Skipped(path, f"{error.what} {error.advice}", unread=unread))
        except Exception as error:
            found.skipped.append(Skipped(path, fault_from(error).what, unread=True))
    return sorted(opened, key=lambda path: unpacker.shown(str(path)))


def _need_each_other(files: dict[str, Path]) -> bool:
    texts = {name: _text(path) for name, path in files.items() if module_name(name)}
    parts = [name for name in files if module_name(name) != "main" and not is_hex(name)]
    return any(
        (module_name(part) or part) in text
        for part in parts
        for name, text in texts.items()
        if name != part
    )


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
        return Skipped(path, "it is an archive. Unpack it here, and try again.")
    if path.suffix.lower() in _TEXT_ENDINGS and _LINE_OF_PYTHON.search(_text(path)):
        return Skipped(path, "it looks like a program. End its name in .py, and try again.")
    return Skipped(path, "it is not a .py file or a hex.", False)


def _is_from_another_language(path: Path) -> bool:
    try:
        images = hexfile.load_images(path)
    except Exception:
        return False  # Its own check will say what goes wrong.
    return not any(map(hexfile.is_micropython, images.values()))


def _is_tests(file: Path) -> bool:
    """A pupil may well call a program test_1.py, so the name alone does not say."""
    _, name = owners([file.name]).get(file.name, (None, file.name))
    named = name.startswith("test_") or name.endswith("_test.py")
    return name == "conftest.py" or (named and "def test_" in _text(file))


def _text(file: Path) -> str:
    try:
        return decode(disk.read_bytes(file, limits.SOURCE_BYTES), str(file))
    except Exception:
        return ""  # Its own check will say what goes wrong.


def _too_many(top: Path, limit: str) -> BitarcadeError:
    return BitarcadeError(
        f"this folder holds more than {limit}, which is the limit.",
        "Take one class at a time.",
        file=str(top),
    )
