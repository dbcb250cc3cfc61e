"""A draft is what the editor holds and has not saved. This makes a Target of one."""

import base64
import os
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from bitarcade import disk, limits
from bitarcade.errors import BitarcadeError
from bitarcade.frontends.classroom.messages import not_understood
from bitarcade.hexes.storage import MAIN
from bitarcade.program.targets import Target, resolve
from bitarcade.source.decoding import decode
from bitarcade.source.parsing import module_name

_LONGEST_NAME = 255


@dataclass(frozen=True)
class Draft:
    entry: str
    """The name of the file that starts the program."""
    files: dict[str, bytes]
    """By name: the files that were edited, or all of them if the program has no home."""
    originals: dict[str, bytes]
    """By name: the bytes of code that was opened in the page, where they are not just its text."""

    def over(self, home: str | None) -> Target:
        """The program at `home` with these edits. Of a shipped game, it is a copy."""
        under = _as_saved(home, self.entry) if home else None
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
    """Code comes as text under `files`, and any bytes as base64 under `data`."""
    match sent:
        case {"entry": str(entry), "files": dict(texts), "data": dict(encoded)}:
            try:
                files = {name: base64.b64decode(data) for name, data in encoded.items()}
                originals = {name: data for name, data in files.items() if name in texts}
                files |= {name: str.encode(text, errors="replace") for name, text in texts.items()}
            except (TypeError, ValueError):
                raise not_understood() from None
        case _:
            raise not_understood()
    if len(files) > limits.FILES or not all(map(_is_file_name, (entry, *files))):
        raise not_understood()
    for name, data in files.items():
        check_length(data, name)
    return Draft(entry, files, originals)


def check_length(code: bytes, name: str | None = None) -> None:
    if len(code) > limits.SOURCE_BYTES:
        raise BitarcadeError(
            f"this is too large: {len(code):,} bytes, and the limit is {limits.SOURCE_BYTES:,}.",
            "Nothing that large fits on a micro:bit. Check what was pasted or opened.",
            file=name,
        )


def is_users(home: str) -> bool:
    """False for a game of ours, even one that was named by its path."""
    return _as_saved(home, MAIN).own


def text_on_disk(path: Path) -> str | None:
    """As the editor would show it. None if there is no such file."""
    if not os.path.lexists(path):
        return None
    return decode(disk.read_bytes(path, limits.SOURCE_BYTES), str(path))


def _is_file_name(name: str) -> bool:
    """A name with no folder or drive in it, on any system."""
    plain = 0 < len(name) <= _LONGEST_NAME and name[0] != "." and min(name) >= " "
    return plain and PureWindowsPath(name).name == name


def _as_saved(home: str, entry: str) -> Target:
    try:
        return resolve([home])[0]
    except BitarcadeError:  # It was deleted meanwhile, which must not cost the edits too.
        path = Path(home)
        name = module_name(path.name)
        if entry in (f"{path.name}.txt", f"{path.name}.py") and not path.is_dir():
            return Target(name or path.name, path.with_name(entry))
        if name and not path.is_dir():
            return Target(name, path)
        main = entry if (module_name(entry) or "").lower() == "main" else MAIN
        return Target(path.resolve().name, path / main, is_folder=True)
