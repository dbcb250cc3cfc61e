"""Saves a board's files to a dated folder, and reads them back. See docs/flashing.md."""

import contextlib
import hashlib
import itertools
import json
import os
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from bitarcade.disk import local_names, read_bytes
from bitarcade.errors import BitarcadeError, Problem
from bitarcade.flashing.discovery import Attached
from bitarcade.flashing.drives import check_not_on_a_board, read_drive
from bitarcade.flashing.remote import Inventory
from bitarcade.hexes.manifest import BACKUP as MANIFEST
from bitarcade.program import scores
from bitarcade.program.bundle import BoardFile, Bundle
from bitarcade.program.from_hex import stored_program

BACKUPS = Path("bitarcade-backups")
FORMAT = 1
DATA_LOG = "MY_DATA.HTM"
_LOG_FOLDER = "data-log"
_LARGEST_FILE = 1_000_000  # Far more than a board holds, or its manifest needs.
_FILE_BROWSERS_OWN = ("desktop.ini", "thumbs.db")
_DAMAGED = (BitarcadeError, OSError, ValueError, LookupError, TypeError)


class Restored(Bundle):
    """An unedited backup, which goes back byte for byte, even over higher scores."""


def save(root: Path, board: Attached, found: Inventory, log: bytes | None = None) -> Path:
    """Write `found.files` to a new folder in `root`. It is on the disk when this returns."""
    check_not_on_a_board(root)
    now = datetime.now().astimezone()
    names = local_names(found.files, taken=[_LOG_FOLDER])
    manifest = {
        "format": FORMAT,
        "saved": now.isoformat(timespec="seconds"),
        "unique_id": board.unique_id,
        "model": found.model if found.release else board.model,
        "micropython": found.release or None,
        "files": [
            {
                "name": name,
                "saved_as": names[name],
                "size": len(data),
                "sha256": hashlib.sha256(data).hexdigest(),
            }
            for name, data in sorted(found.files.items())
        ],
    }
    folder = None
    try:
        folder = _new_folder(root, f"{now:%Y-%m-%d_%H%M%S}_{board.id}")
        for name, data in found.files.items():
            _write(folder / names[name], data)
        if log:
            (folder / _LOG_FOLDER).mkdir()
            _write(folder / _LOG_FOLDER / DATA_LOG, log)
        _write(folder / MANIFEST, json.dumps(manifest, indent=2).encode("ascii") + b"\n")
    except OSError as error:
        if folder:  # Half a backup would pass for a whole one.
            shutil.rmtree(folder, ignore_errors=True)
        raise BitarcadeError(
            f"could not save the board's files in {root}: {error.strerror or error}.",
            "Make room there, or choose another folder.",
        ) from error
    return folder


def newest(root: Path, unique_id: str, name: str) -> tuple[Path, bytes] | None:
    """The latest of this board's backups to hold a plainly named file, and that file."""
    for folder in _folders_of(root, unique_id):
        with contextlib.suppress(OSError):
            return folder, (folder / name).read_bytes()
    return None


def latest_files(root: Path, unique_id: str | None) -> dict[str, bytes]:
    """The files in this board's latest backup, if that is unedited."""
    folder = next(_folders_of(root, unique_id), None)
    return {file.name: file.stored for file in _saved_files(folder)} if folder else {}


def load(targets: Sequence[str | Path]) -> Restored | None:
    """The files of a backup as the board had them, if `targets` is just an unedited backup.

    Data that has been added to the folder comes too, if it is scores or the code names it.
    Added code counts as an edit.
    """
    if len(targets) != 1 or not (files := _saved_files(folder := Path(targets[0]))):
        return None
    listed = {Path(file.path).name for file in files}
    program = stored_program({file.name: file.stored for file in files})
    files = [replace(program.get(file.name) or file, path=file.path) for file in files]
    warnings = []
    for path in sorted(folder.glob("[!.]*")):
        if path.name in listed or path.name.lower() in _FILE_BROWSERS_OWN or path.is_dir():
            continue
        if path.suffix.lower() == ".py":
            return None
        if path.name == scores.SCORES:
            data = scores.readable(read_bytes(path, _LARGEST_FILE))
        elif path.name in program.uses.strings:
            data = read_bytes(path, _LARGEST_FILE)
        else:
            what = f"{path} is left out: the board did not have it, and no code names it."
            warnings.append(Problem(what, severity="warning", code="left-out"))
            continue
        files.append(BoardFile(path.name, data, str(path), own=True))
    return Restored(folder.resolve().name, tuple(files), tuple(warnings))


def _folders_of(root: Path, unique_id: str | None) -> Iterator[Path]:
    """This board's backups, the latest first."""
    for manifest in sorted(root.glob(f"*/{MANIFEST}"), reverse=True):
        with contextlib.suppress(*_DAMAGED):
            about = json.loads(manifest.read_bytes())
            if (about["format"], about["unique_id"]) == (FORMAT, unique_id):
                yield manifest.parent


def _saved_files(folder: Path) -> list[BoardFile]:
    """What the manifest lists. Empty if there is none, or any file has changed or gone."""
    with contextlib.suppress(*_DAMAGED):
        about = json.loads(read_bytes(folder / MANIFEST, _LARGEST_FILE))
        if about["format"] != FORMAT:
            return []
        inside = {path.name: path for path in folder.iterdir()}
        files = []
        for entry in about["files"]:
            path = inside[entry["saved_as"]]
            data = read_bytes(path, _LARGEST_FILE)
            if hashlib.sha256(data).hexdigest() != entry["sha256"]:
                return []
            files.append(BoardFile(str(entry["name"]), data, str(path), own=True))
        return files
    return []


def data_log(board: Attached) -> bytes | None:
    """A V2's logged data, which a flash or a new main.py wipes. It shows only on the drive.

    Empty if the drive shows none, and None if the drive cannot be seen.
    """
    drive = board.drive and read_drive(board.drive.path)
    if not drive or drive.unique_id not in (None, board.unique_id):
        return None
    if DATA_LOG not in drive.names:
        return b""
    try:
        return (drive.path / DATA_LOG).read_bytes()
    except OSError as error:
        raise BitarcadeError(
            f"could not read the board's data log: {error.strerror or error}.", "Plug it in again."
        ) from error


def _new_folder(root: Path, name: str) -> Path:
    root.mkdir(parents=True, exist_ok=True)
    for number in itertools.count(1):
        with contextlib.suppress(FileExistsError):
            (folder := root / (name if number == 1 else f"{name}_{number}")).mkdir()
            break
    return folder


def _write(path: Path, data: bytes) -> None:
    with path.open("xb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
