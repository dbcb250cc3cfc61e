"""Turns a file as it was really saved into clean text with LF line ends."""

import re
from importlib.util import decode_source
from typing import TYPE_CHECKING

from bitarcade.errors import BitarcadeError

if TYPE_CHECKING:
    from chardet import DetectionDict

_DOCUMENTS = {"zip": "a zip file or a Word document", "word": "a Word document", "pdf": "a PDF"}


def detect(data: bytes) -> "DetectionDict":
    """The file's `encoding`, which is None unless it is text, and its `mime_type`."""
    import chardet  # Slow to load, and our own files have no use for it.

    return chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        prefer_superset=True,
        max_bytes=len(data) + 1,  # The first accent may come late in a long file.
    )


def as_text(data: bytes) -> str | None:
    encoding = detect(data)["encoding"]
    return data.decode(encoding, "replace") if encoding else None


def decode(data: bytes, path: str) -> str:
    text = as_text(data)
    if text is None or "\0" in text:
        mime_type = detect(data)["mime_type"] or ""
        kind = next((kind for part, kind in _DOCUMENTS.items() if part in mime_type), None)
        raise BitarcadeError(
            f"this is {kind or 'a binary file'}, not Python text.",
            "Open the program in a code editor or Notepad, and save it as plain text.",
            file=path,
        )
    # Ctrl-Z ends a DOS file.
    text = re.sub(r"\r+\n|\r", "\n", text).lstrip("\ufeff").removesuffix("\x1a")
    return text if text.endswith("\n") else text + "\n"


def decode_as_python(data: bytes, path: str) -> str:
    """For our own files, and for tests, which Python itself must be able to read."""
    try:
        return decode_source(data)
    except (SyntaxError, UnicodeError):
        advice = 'Save it again, and choose "UTF-8" as its encoding.'
        raise BitarcadeError("this is not UTF-8 text.", advice, file=path) from None
