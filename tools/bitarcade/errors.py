"""The one exception for failures that we expect. Anything else is a bug of ours."""

import re

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class BitarcadeError(Exception):
    """What happened, where in the user's own files, and what to try next."""

    def __init__(
        self, what: str, advice: str = "", *, file: str | None = None, line: int | None = None
    ) -> None:
        super().__init__(what, advice)
        self.what = what
        self.advice = advice
        self.file = file
        self.line = line

    def __str__(self) -> str:
        where = place(self.file, self.line)
        first = f"{where}: {self.what}" if where else self.what
        return f"{first}\n{self.advice}" if self.advice else first


def place(file: str | None, line: int | None) -> str:
    """'game.py, line 12', or as much of that as is known."""
    return ", ".join(part for part in (file, line and f"line {line}") if part)


def printable(text: str) -> str:
    """Text that is safe to put on a terminal: control characters are spelt out."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)
