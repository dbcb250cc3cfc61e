"""The user's files as they were saved, for a hex to carry. docs/internals/hexes.md."""

import base64
import hashlib
import json
import zlib
from collections.abc import Mapping
from typing import NamedTuple

from bitarcade import limits
from bitarcade.errors import BitarcadeError

_MARK = b"bitarcade originals"
_VERSION = 1


class Original(NamedTuple):
    folder: str
    """Empty but for a program in a menu that needs a folder of its own."""
    name: str
    data: bytes


class Originals(NamedTuple):
    files: tuple[Original, ...]
    made: tuple[tuple[str, str], ...]
    """The name and `digest` of each file that the build made for the board."""
    menu: tuple[tuple[str, str], ...] = ()
    """Each program in a menu: its (folder, name) among `files`, or ("", a game of ours)."""

    def are_behind(self, stored: Mapping[str, bytes]) -> bool:
        """Whether the board's code has been changed since it was built from these."""
        return any(name not in stored or digest(stored[name]) != old for name, old in self.made)


class Unreadable(BitarcadeError):
    """A hex has originals that are damaged, too large, or of a later version."""


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def encode(originals: Originals) -> bytes:
    files = [(*file[:2], base64.b64encode(file.data).decode()) for file in originals.files]
    text = json.dumps({**originals._asdict(), "files": files}).encode()
    if len(text) > limits.ORIGINALS_BYTES:
        raise BitarcadeError(
            f"your files are too large for a hex to keep: they take {len(text):,} bytes there, "
            f"and the limit is {limits.ORIGINALS_BYTES:,}.",
            "Move long notes out of the program, or build fewer programs at once.",
        )
    return _MARK + bytes([_VERSION]) + zlib.compress(text)


def decode(other_data: bytes) -> Originals | None:
    """None if the data is another tool's, or there is none."""
    _, mark, rest = other_data.partition(_MARK)
    if not mark:
        return None
    if rest[:1] > bytes([_VERSION]):
        raise Unreadable("they were saved by a later bitarcade")
    try:
        inflater = zlib.decompressobj()
        content = json.loads(inflater.decompress(rest[1:], limits.ORIGINALS_BYTES + 1))
        files, made, menu = (_rows(content[key]) for key in Originals._fields)
        if inflater.eof and 0 < len(files) <= limits.ORIGINAL_FILES:
            return Originals(
                tuple(Original(at, name, base64.b64decode(data)) for at, name, data in files),
                tuple((name, value) for name, value in made),
                tuple((at, name) for at, name in menu),
            )
    except (zlib.error, ValueError, LookupError, TypeError, RecursionError):
        pass
    raise Unreadable("they are damaged or too large")


def _rows(rows: list[list[str]]) -> list[list[str]]:
    """Raises TypeError or ValueError for anything but text that could name a file."""
    for row in rows:
        "".join(row).encode("utf-8", "surrogateescape")
    return rows
