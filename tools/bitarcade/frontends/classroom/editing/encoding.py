"""Turns the editor's text back into a file's bytes, changing only the lines that were edited.

The encoding of a file is a guess. Each line that was not edited is copied as bytes, so that a wrong
guess costs nothing.
"""

import codecs
import re
from collections import Counter
from difflib import SequenceMatcher

from bitarcade.errors import BitarcadeError
from bitarcade.source.decoding import as_text, decode, detect

_DECLARED = "text/x-python"  # What chardet calls a file whose `coding:` line it followed.
_MOST_EXACT_LINES = 2000  # Past this, comparing lines that repeat would take too long.


def encode_like(old: bytes, text: str, path: str) -> bytes:
    """`text` as the file `old` would hold it. An error if its encoding cannot hold an edit."""
    before, after = _lines(decode(old, path)), _lines(text)
    found = detect(old)
    codec = _codec(found["encoding"] or "utf-8", old)
    head, lines, tail = _split(old, codec)
    ends = Counter(end for _, end in lines if end) or Counter(["\n".encode(codec)])
    [(usual_end, _)] = ends.most_common(1)
    kept = {new: lines[was] for new, was in _unedited(before, after).items()}
    # A line that was changed where it stood keeps its end.
    ends_at = {row: end for row, (_, end) in enumerate(lines) if len(before) == len(after)}
    edited = {row: line for row, line in enumerate(after) if row not in kept}

    # Where nothing that stays settles the encoding, UTF-8 can hold whatever was typed.
    free = not codec.startswith("utf") and found["mime_type"] != _DECLARED
    if free and all(body.isascii() for body, _ in kept.values()):
        choices = ["utf-8"] if old.isascii() else [codec, "utf-8"]
    else:
        choices = [codec]
    for choice in choices:
        typed = {
            row: (line.encode(choice, "replace"), ends_at.get(row, usual_end))
            for row, line in edited.items()
        }
        ordered = [line for _, line in sorted((kept | typed).items())]
        data = head + _join(ordered, usual_end, "\r".encode(codec)) + tail
        read = _lines(decode(data, path)) if as_text(data) is not None else []
        wrong = [row for row, line in edited.items() if read[row : row + 1] != [line]]
        if not wrong:
            return data
    raise BitarcadeError(
        f"this file is in {found['encoding']}, in which this line would not read back as you "
        "typed it, so nothing was saved.",
        "Take out its special characters, or save it under a new name, which will be UTF-8.",
        file=path,
        line=wrong[0] + 1,
    )


def _join(lines: list[tuple[bytes, bytes]], usual_end: bytes, cr: bytes) -> bytes:
    """Each line with its own end, unless that would lose a line."""
    parts: list[bytes] = []
    for row, (body, end) in enumerate(lines):
        if not body and parts[-1:] == [cr]:
            end = cr  # After a lone CR, a blank line's LF would be read as the rest of a CRLF.
        elif row < len(lines) - 1 or (row and not body):
            end = end or usual_end
        parts += [body, end]
    return b"".join(parts)


def _lines(text: str) -> list[str]:
    return re.sub(r"\r+\n|\r", "\n", text).removesuffix("\n").split("\n")


def _codec(encoding: str, data: bytes) -> str:
    """The codec for one line of this file, which adds no byte order mark."""
    name = codecs.lookup(encoding).name.removesuffix("-sig")
    if name in ("utf-16", "utf-32"):
        return f"{name}-le" if data.startswith(codecs.BOM_UTF16_LE) else f"{name}-be"
    return name


def _split(data: bytes, codec: str) -> tuple[bytes, list[tuple[bytes, bytes]], bytes]:
    """The byte order mark, each line with its end, and any Ctrl-Z: as `decode` divides them."""
    mark, cr, lf, ctrl_z = (character.encode(codec, "ignore") for character in "\ufeff\r\n\x1a")
    start = 0
    while mark and data.startswith(mark, start):
        start += len(mark)
    tail = ctrl_z if data.endswith(ctrl_z) else b""
    line = rb"(?s)((?:.{%d})*?)((?:%s)*%s|%s|.{0,%d}\Z)" % (len(lf), cr, lf, cr, len(lf) - 1)
    return data[:start], re.findall(line, data[start:].removesuffix(tail)), tail


def _unedited(before: list[str], after: list[str]) -> dict[int, int]:
    """For each row of `after` that was not edited, its row in `before`."""
    most, head, tail = min(len(before), len(after)), 0, 0
    while head < most and before[head] == after[head]:
        head += 1
    while head + tail < most and before[-1 - tail] == after[-1 - tail]:
        tail += 1
    old, new = before[head : len(before) - tail], after[head : len(after) - tail]
    middle = SequenceMatcher(None, old, new, autojunk=len(new) > _MOST_EXACT_LINES)
    blocks = [(head + a, head + b, size) for a, b, size in middle.get_matching_blocks()]
    blocks += [(0, 0, head), (len(before) - tail, len(after) - tail, tail)]
    in_place = {b + n: a + n for a, b, size in blocks for n in range(size)}
    rows = {line: row for row, line in enumerate(before)}
    moved = {row: rows[line] for row, line in enumerate(after) if line in rows}
    return moved | in_place
