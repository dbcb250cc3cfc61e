"""Writes a draft over the user's own program, or as a new file. Nothing else is ever written."""

import os
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from bitarcade import disk
from bitarcade.bundling.assemble import unpacked
from bitarcade.bundling.targets import Target
from bitarcade.errors import BitarcadeError
from bitarcade.frontends.classroom.editing.drafts import text_on_disk
from bitarcade.models import BUILT_IN
from bitarcade.source.parsing import is_own, module_name

_NEW_NAME = re.compile(r"\w[\w -]{0,59}")


def save(program: Target, began_as: Mapping[str, object]) -> dict[str, str]:
    """Write the unsaved files, if each is on the disk as it was when its editing began.

    If not, write nothing, and give what the changed ones now hold.
    """
    for path in program.unsaved.keys() - _files_of(program):
        raise BitarcadeError(
            f"{program.entry.name} does not import this file just now, so nothing was saved.",
            "Mend the program, or download the file.",
            file=path.name,
        )
    changed = {}
    for path, data in program.unsaved.items():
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
        for path, data in program.unsaved.items():
            from_windows = path.exists() and b"\r\n" in replace(program, unsaved={}).read(path)
            disk.write_bytes(path, data.replace(b"\n", b"\r\n") if from_windows else data)
    return changed


def save_as(program: Target, name: str) -> Path:
    """Write the program under a new name in the current folder, and its other edits beside it."""
    stem = (module_name(name.strip()) or name).strip()
    path = Path(f"{stem}.py")
    if not _NEW_NAME.fullmatch(stem) or disk.local_names([path.name])[path.name] != path.name:
        raise BitarcadeError(
            "that cannot be the name of a program.",
            "Use up to 60 letters, digits and underscores, such as my_game.py.",
        )
    if stem in BUILT_IN:
        raise BitarcadeError(
            f"the micro:bit has its own module called {stem}.", f"Call it my_{stem}.py instead."
        )
    if not is_own(path):
        raise BitarcadeError(
            "this folder holds bitarcade's own files, which are never written.",
            "Download the program, or start bitarcade demo in a folder of your own.",
        )
    files = {
        Path(file.name): data for file, data in program.unsaved.items() if file != program.entry
    }
    if path in files:
        raise BitarcadeError(f"the program has another file called {path}.", "Choose another name.")
    disk.write_new({**files, path: program.read(program.entry)}, "Choose another name.")
    return path


def _files_of(program: Target) -> set[Path]:
    """A folder is all one program, but a file may lie among others that it has no use for."""
    if program.is_folder:
        return {file for file in (program.entry, *program.neighbours) if module_name(file.name)}
    files = {program.entry}
    for version in (program, replace(program, unsaved={})):
        try:
            files |= {Path(one.path) for one in unpacked(version).files if one.source}
        except BitarcadeError as error:
            files |= {Path(error.file)} if error.file and error.line else set()
    return files
