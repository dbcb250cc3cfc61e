"""Turns a file as it was really saved into clean text with LF line ends."""

import re

import chardet

from bitarcade.errors import BitarcadeError

_ENCODINGS = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252".split()
_NOT_TEXT = re.compile("[\x00-\x06\x0e-\x19\x1c-\x1f]")
# A byte order mark, also as an older editor saves it again; and the Ctrl-Z that ends a DOS file.
_MARKS = re.compile("^(\ufeff|ï»¿)+|\x1a\\Z")
_DOCUMENTS = {
    b"PK\x03\x04": "a Word document or a zip file",
    b"{\\rtf": "rich text (RTF)",
    b"%PDF": "a PDF",
}


def as_text(data: bytes) -> str | None:
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    return data.decode(found["encoding"], "replace") if found["encoding"] else None


def decode(data: bytes, path: str) -> str:
    kind = next((kind for start, kind in _DOCUMENTS.items() if data.startswith(start)), None)
    text = None if kind else as_text(data)
    if text is None or _NOT_TEXT.search(text):
        raise BitarcadeError(
            f"this is {kind or 'a binary file'}, not Python text.",
            "Open the program in a code editor or Notepad, and save it as plain text.",
            file=path,
        )
    text = re.sub(r"\r+\n|\r", "\n", text)
    text = _MARKS.sub("", text)
    return text if text.endswith("\n") else text + "\n"
