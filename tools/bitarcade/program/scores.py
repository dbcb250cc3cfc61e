"""The score file on a laptop. docs/internals/score-file.md has the format."""

import contextlib
from collections.abc import Mapping

from bitarcade.errors import BitarcadeError
from bitarcade.source.decoding import decode

SCORES = "scores.txt"
_VERSION = b"scores"
_HEADER = b"scores 1"
_LONGEST_NUMBER = 100


def readable(data: bytes) -> bytes:
    """The file as it is, unless the way that it was saved would hide its scores from a board."""
    with contextlib.suppress(BitarcadeError):  # It is not text, so it is not a score file.
        clean = decode(data, SCORES).encode()
        if _numbers(clean) and _numbers(clean) != _numbers(data):
            return clean
    return data


def carried(on_board: bytes, files: Mapping[str, bytes]) -> bytes | None:
    """The scores.txt for a board that has `on_board` and is getting `files`.

    None if `files` has one that must go as it is, since one of the two is no score file.
    """
    if SCORES not in files:
        return on_board
    # lib/scores.py writes the header, in whichever file the bundler has stored it.
    keeps_bests = any(_HEADER in data for name, data in files.items() if name.endswith(".py"))
    offered = files[SCORES]
    is_score_file = _has_header(offered) or (keeps_bests and (_has_scores(offered) or not offered))
    return merged(on_board, offered) if is_score_file and _has_scores(on_board) else None


def _has_header(data: bytes) -> bool:
    return _VERSION in _numbers(readable(data))


def _has_scores(data: bytes) -> bool:
    return bool(_numbers(readable(data)))


def merged(on_board: bytes, offered: bytes) -> bytes:
    """The board's file, with each best that `offered` beats, and each line that it lacks.

    A file of a version that we do not know is never mixed with another: the board's stays.
    """
    if not _has_scores(offered):
        return on_board
    kept, offered = readable(on_board), readable(offered)
    old, new = _numbers(kept), _numbers(offered)
    if old.get(_VERSION, 1) != 1 or new.get(_VERSION, 1) != 1:
        return on_board
    raised = {name for name, best in new.items() if best > old.get(name, -1)}
    lines = [line for line in kept.splitlines() if _entry(line)[0] not in raised]
    for line in offered.splitlines():
        name = _entry(line)[0]
        if name in raised or (not name and line.strip() and line not in lines):
            lines.insert(0 if name == _VERSION else len(lines), line)
    return kept if lines == kept.splitlines() else b"".join(line + b"\n" for line in lines)


def _numbers(data: bytes) -> dict[bytes, int]:
    """Each game's best, and the version, as every release of lib/scores.py reads them."""
    return {name: number for name, number in sorted(map(_entry, data.split(b"\n"))) if name}


def _entry(line: bytes) -> tuple[bytes, int]:
    match line.split():
        case [name, number] if number.isdigit() and len(number) <= _LONGEST_NUMBER:
            return name, int(number)
    return b"", 0
