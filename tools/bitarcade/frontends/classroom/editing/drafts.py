"""A draft is what the editor holds and has not saved. This makes a Target of one."""

import base64
import binascii
import os
import re
from dataclasses import dataclass
from pathlib import Path

from bitarcade import disk, limits
from bitarcade.bundling.targets import Target, resolve
from bitarcade.errors import BitarcadeError
from bitarcade.frontends.classroom.messages import not_understood
from bitarcade.hexes.storage import MAIN
from bitarcade.source.decoding import decode
from bitarcade.source.parsing import module_name

_FILE_NAME = re.compile(r"[^/\\:\x00-\x1f.][^/\\:\x00-\x1f]{0,200}")


@dataclass(frozen=True)
class Draft:
    entry: str
    """The name of the file that starts the program."""
    files: dict[str, bytes]
    """By name: the files that were edited, or all of them if the program has no home."""

    def over(self, home: str | None) -> Target:
        """The program at `home` with these edits. Of a shipped game, it is a copy."""
        under = _as_saved(home) if home else None
        if under and under.own:
            unsaved = {under.entry.with_name(name): data for name, data in self.files.items()}
            others = dict.fromkeys((*under.neighbours, *unsaved))
            others.pop(under.entry, None)
            return Target(under.name, under.entry, under.is_folder, tuple(others), unsaved)
        entry = Path(under.entry.name if under else self.entry)
        unsaved = {entry: under.read(under.entry)} if under else {}
        unsaved |= {Path(name): data for name, data in self.files.items()}
        if entry not in unsaved:
            raise not_understood()
        beside = tuple(path for path in unsaved if path != entry)
        return Target(module_name(entry.name) or "main", entry, False, beside, unsaved)


def draft_from(sent: object) -> Draft:
    """Code comes as text under `files`, and anything else as base64 under `data`."""
    match sent:
        case {"entry": str(entry), "files": dict(texts), "data": dict(encoded)}:
            try:
                files = {name: base64.b64decode(data) for name, data in encoded.items()}
                files |= {name: str.encode(text, errors="replace") for name, text in texts.items()}
            except (TypeError, ValueError, binascii.Error):
                raise not_understood() from None
        case _:
            raise not_understood()
    if len(files) > limits.FILES or not all(map(_FILE_NAME.fullmatch, (entry, *files))):
        raise not_understood()
    for name, data in files.items():
        if len(data) > limits.SOURCE_BYTES:
            raise BitarcadeError(
                f"this is too long: {len(data):,} bytes, and the limit is {limits.SOURCE_BYTES:,}.",
                "Nothing that large fits on a micro:bit. Undo what was pasted.",
                file=name,
            )
    return Draft(entry, files)


def is_users(home: str) -> bool:
    """False for a game of ours, even one that was named by its path."""
    return _as_saved(home).own


def text_on_disk(path: Path) -> str | None:
    """As the editor would show it. None if there is no such file."""
    if not os.path.lexists(path):
        return None
    return decode(disk.read_bytes(path, limits.SOURCE_BYTES), str(path))


def _as_saved(home: str) -> Target:
    try:
        return resolve([home])[0]
    except BitarcadeError:  # It was deleted meanwhile, which must not cost the edits too.
        path = Path(home)
        if name := module_name(path.name):
            return Target(name, path)
        if path.is_dir():
            return Target(path.resolve().name, path / MAIN, is_folder=True)
        return Target(path.name, path.with_name(f"{path.name}.py"))
