"""The list of a board's files that `backup` and `extract` leave in a folder."""

import json
from collections.abc import Mapping
from pathlib import Path

from bitarcade import disk, limits
from bitarcade.errors import BitarcadeError

BACKUP = ".backup.json"
EXTRACTED = ".extracted.json"
_FORMAT = 1


def encode(names: Mapping[str, str]) -> bytes:
    """`names` maps each file's name on the board to its name in the folder."""
    files = [{"name": name, "saved_as": saved_as} for name, saved_as in sorted(names.items())]
    return json.dumps({"format": _FORMAT, "files": files}, indent=2).encode() + b"\n"


def read(folder: Path, unsaved: Mapping[Path, bytes]) -> dict[str, str]:
    """Each listed file's name on the board, by its name in the folder. Empty with no manifest."""
    names: dict[str, str] = {}
    for path in (folder / BACKUP, folder / EXTRACTED):
        if path not in unsaved and not path.is_file():
            continue
        try:
            content = json.loads(unsaved.get(path) or disk.read_bytes(path, limits.SOURCE_BYTES))
            if content["format"] != _FORMAT:
                raise ValueError
            names |= {file["saved_as"]: str(file["name"]) for file in content["files"]}
        except (ValueError, LookupError, TypeError, RecursionError):
            raise BitarcadeError(
                "this list of a board's files is damaged, or is from a later bitarcade.",
                "Delete it to build main.py with only the files that it uses.",
                file=str(path),
            ) from None
    return names
