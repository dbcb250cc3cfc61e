"""Writes a draft over the user's own program, or as a new file. Nothing else is ever written."""

import contextlib
import os
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from bitarcade import disk, limits
from bitarcade.errors import BitarcadeError
from bitarcade.frontends.classroom.editing.drafts import text_on_disk
from bitarcade.frontends.classroom.editing.encoding import encode_like
from bitarcade.hexes.storage import MAIN
from bitarcade.models import BUILT_IN
from bitarcade.program.from_target import program_of
from bitarcade.program.gather import our_files
from bitarcade.program.targets import Target
from bitarcade.source.decoding import as_text
from bitarcade.source.parsing import is_own, module_name

NEW_NAME = re.compile(r"\w[\w -]{0,59}")


def save(program: Target, began_as: Mapping[str, object]) -> dict[str, str]:
    """Write the unsaved files, if each is on the disk as it was when its editing began.

    If not, write nothing, and give what the changed ones now hold.
    """
    for path in program.unsaved.keys() - _code_of(program):
        raise BitarcadeError(
            f"{program.entry.name} does not import this file just now, so nothing was saved.",
            "Mend the program, or download the file.",
            file=path.name,
        )
    changed = {}
    for path, data in program.unsaved.items():
        if not is_own(path):
            raise BitarcadeError(
                "this is a link to one of bitarcade's own files, which are never written.",
                "Put a copy in its place, or download your edits.",
                file=str(path),
            )
        if path.exists() and not os.access(path, os.W_OK):
            raise BitarcadeError(
                "this file is read-only, so nothing was saved.",
                "Save it under a new name, or download it.",
                file=str(path),
            )
        now = text_on_disk(path)
        if now is not None and now.rstrip() not in (
            str(began_as.get(path.name)).rstrip(),
            data.decode(errors="replace").rstrip(),
        ):
            changed[path.name] = now
    if not changed:
        files = {path: _edited(path, data, on_disk(path)) for path, data in program.unsaved.items()}
        for path, data in files.items():
            disk.write_bytes(path, data)
    return changed


def save_as(program: Target, name: str, originals: Mapping[str, bytes]) -> tuple[Path, list[str]]:
    """Write the program under a new name in the current folder. Give its path and files' names.

    If it brings other files, it gets a folder, where no other program can pick them up.
    `originals` has, by name, the bytes that its edited files began as.
    """
    stem = (module_name(name.strip()) or name).strip()
    path = Path(f"{stem}.py")
    if not NEW_NAME.fullmatch(stem) or disk.local_names([path.name])[path.name] != path.name:
        raise BitarcadeError(
            "that cannot be the name of a program.",
            "Use up to 60 letters, digits and underscores, such as my_game.py.",
        )
    if stem in BUILT_IN:
        raise BitarcadeError(
            f"the micro:bit has its own module called {stem}.", f"Call it my_{stem}.py instead."
        )
    if stem in our_files():
        raise BitarcadeError(
            f"bitarcade has its own module called {stem}, and this file would hide it.",
            f"Call it my_{stem}.py instead.",
        )
    if not is_own(path):
        raise BitarcadeError(
            "this folder holds bitarcade's own files, which are never written.",
            "Download the program, or start bitarcade demo in a folder of your own.",
        )
    files = {path: program.entry}
    if others := brought_along(program):
        path = Path(stem)
        files = {path / MAIN: program.entry} | {path / file.name: file for file in others}
        if os.path.lexists(path):
            raise BitarcadeError(
                "this already exists, so nothing was written.", "Choose another name.", file=stem
            )
        if any(file.name.lower() == MAIN for file in others):
            raise BitarcadeError(
                f"the program has another file called {MAIN}, so nothing was written.",
                "Rename that file, or download your edits.",
            )
    copies = {new: program.read(file) for new, file in files.items()}
    for new, file in files.items():
        if file in program.unsaved:
            with contextlib.suppress(BitarcadeError):  # The copy is then the text shown, as UTF-8.
                copies[new] = _edited(new, copies[new], originals.get(file.name, b""))
    disk.write_new(copies, "Choose another name.")
    return path, [new.name for new in copies]


def brought_along(program: Target) -> list[Path]:
    """Its other files, or none if a copy in the current folder would find them all there."""
    others = {*program.unsaved, *_used_by(program)} - {program.entry}
    here = Path.cwd().resolve()
    needed = any(file in program.unsaved or file.parent.resolve() != here for file in others)
    return sorted(others) if needed else []


def on_disk(path: Path) -> bytes:
    return disk.read_bytes(path, limits.SOURCE_BYTES) if path.exists() else b""


def _edited(path: Path, data: bytes, old: bytes) -> bytes:
    return encode_like(old, data.decode(errors="replace"), str(path)) if old else data


def _code_of(program: Target) -> set[Path]:
    """A folder is all one program, but a file may lie among others that it has no use for."""
    files = program.neighbours if program.is_folder else _used_by(program)
    return {file for file in (program.entry, *files) if module_name(file.name)}


def _used_by(program: Target) -> set[Path]:
    """The files beside it that it uses, with its edits or without."""
    files: set[Path] = set()
    for version in (program, replace(program, unsaved={})):
        try:
            files |= {Path(one.path) for one in program_of(version).files}
        except BitarcadeError as error:
            files |= {Path(error.file)} if error.file and error.line else set()
            if version is program:  # Its imports cannot be followed, so take what it mentions.
                words = set(re.findall(r"\w+", as_text(program.read(program.entry)) or ""))
                files |= {file for file in program.neighbours if file.stem in words}
    return files & set(program.neighbours)
