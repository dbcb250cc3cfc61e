"""Turns a file as it was really saved into clean text with LF line ends."""

import re

import chardet

from bitarcade.errors import BitarcadeError

_DOCUMENTS = {"zip": "a zip file or a Word document", "word": "a Word document", "pdf": "a PDF"}


def detect(data: bytes) -> chardet.DetectionDict:
    """The file's `encoding`, which is None unless it is text, and its `mime_type`."""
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
