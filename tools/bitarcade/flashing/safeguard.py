"""Saves what a stopped board holds, and only then lets its program restart.

A restart can destroy data: a logger opens its file for writing, which empties it.
"""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from bitarcade.flashing import appended, backup, remote
from bitarcade.flashing.repl import Repl

HIDDEN_LOG = "a V2's data log can be saved only from its drive, which was not found"


class Saved(NamedTuple):
    found: remote.Inventory
    log: bytes | None
    """The data log: empty if there is none, and None if it cannot be seen."""
    folder: Path | None
    """None if there was nothing to save."""

    @property
    def summary(self) -> str:
        """Such as '3 files and its data log to FOLDER'."""
        count, log = len(self.found.files), "its data log"
        files = f"{count} file{'s' * (count != 1)}"
        if self.found.appended:
            files += f" ({self.found.appended} is the program that an older editor put on it)"
        what = files if not self.log else f"{files} and {log}" if count else log
        return f"{what} to {self.folder}"


def save_all(repl: Repl, root: Path) -> Saved:
    """Make a new backup, if the board holds anything."""
    found = appended.included(repl, remote.survey(repl))
    return _save(repl, root, found, needed=bool(found.files))


def save_if_changed(repl: Repl, root: Path, *ours: Mapping[str, bytes]) -> Saved:
    """Make a new backup, unless each file is as in one of `ours` or in the latest backup."""
    known = [backup.latest_files(root, repl.board.unique_id), *ours]
    found = remote.survey(repl, {name: data for files in known for name, data in files.items()})
    if unknown := found.sizes.keys() - found.files.keys():
        rest = remote.survey(repl, dict.fromkeys(sorted(unknown), b""))
        found = replace(found, files=found.files | rest.files)
    needed = any(
        all(files.get(name) != data for files in known) for name, data in found.files.items()
    )
    if needed and appended.would_run(found):  # Else the backup would lack the board's program.
        return _save(repl, root, appended.included(repl, found), needed=True)._replace(found=found)
    return _save(repl, root, found, needed=needed)


def data_log(repl: Repl, found: remote.Inventory) -> bytes | None:
    return backup.data_log(repl.board) if found.model == "v2" else b""


def may_clear_log(files: Mapping[str, bytes]) -> bool:
    """False only if no file has the words for a call of `log.delete`."""
    code = b"\n".join(files.values())
    return b"log" in code and b"delete" in code


def _save(repl: Repl, root: Path, found: remote.Inventory, *, needed: bool) -> Saved:
    log = data_log(repl, found)
    folder = backup.save(root, repl.board, found, log) if needed or log else None
    repl.may_restart = log is not None or not may_clear_log(found.files)
    return Saved(found, log, folder)
