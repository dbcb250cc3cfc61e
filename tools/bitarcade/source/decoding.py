"""Turns a file as it was really saved into clean text with LF line ends."""

import codecs
import re

from bitarcade.errors import BitarcadeError

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = re.compile("[\x00-\x06\x0e-\x19\x1c-\x1f]")
_DOCUMENTS = {
    b"PK\x03\x04": "a Word document or a zip file",
    b"{\\rtf": "rich text (RTF)",
    b"%PDF": "a PDF",
}


def decode(data: bytes, path: str) -> str:
    kind = next((kind for start, kind in _DOCUMENTS.items() if data.startswith(start)), None)
    text = None if kind else _as_text(data)
    if text is None or _NOT_TEXT.search(text):
        raise BitarcadeError(
            f"this is {kind or 'a binary file'}, not Python text.",
            "Open the program in a code editor or Notepad, and save it as plain text.",
            file=path,
        )
    text = re.sub(r"\r+\n|\r", "\n", text).lstrip("\ufeff").removesuffix("\x1a")
    return text if text.endswith("\n") else text + "\n"


def _as_text(data: bytes) -> str | None:
    marked = [encoding for bom, encoding in _BOMS if data.startswith(bom)]
    if not marked and b"\0" in data[:2]:  # UTF-16 with no BOM: the first letter is half NUL.
        marked = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    for encoding in marked[:1] or ["utf-8", "cp1252"]:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            data = data.removeprefix(codecs.BOM_UTF8)
    return None
