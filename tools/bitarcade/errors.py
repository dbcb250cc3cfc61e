"""Problem, the record of what went wrong, and BitarcadeError, the one exception that we expect."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from bitarcade.models import Model

Severity = Literal["error", "warning", "not_judged"]

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


@dataclass(frozen=True)
class Problem:
    """What happened, where in the user's own files, and what to try next."""

    what: str
    advice: str = ""
    file: str | None = None
    line: int | None = None
    repeat: tuple[str, ...] = ()
    """The command that makes it happen again, if play found it."""
    severity: Severity = "error"
    boards: tuple[Model, ...] = ()
    """The boards that it was found on. Empty if it was found without reference to one."""
    code: str | None = None
    """A stable name for its kind, such as "no-module". Code branches on this, never on `what`."""
    cli_hint: str = ""
    """The end of the advice, if it names an option. The page has buttons, so it leaves this out."""

    @property
    def cli_advice(self) -> str:
        return f"{self.advice} {self.cli_hint}".lstrip() if self.cli_hint else self.advice

    def __str__(self) -> str:
        where = place(self.file, self.line)
        first = f"{where}: {self.what}" if where else self.what
        return f"{first}\n{self.cli_advice}" if self.cli_advice else first

    def at(self, file: str | None, line: int | None) -> "Problem":
        return replace(self, file=file, line=line)

    def as_error(self) -> "BitarcadeError":
        error = BitarcadeError(self.what, self.advice, file=self.file, line=self.line)
        error.code, error.cli_hint = self.code, self.cli_hint
        return error


class BitarcadeError(Exception):
    """A Problem that stops the job. Any other exception is our bug."""

    def __init__(
        self,
        what: str,
        advice: str = "",
        *,
        file: str | None = None,
        line: int | None = None,
        code: str | None = None,
        cli_hint: str = "",
    ) -> None:
        super().__init__(what, advice)
        self.what, self.advice, self.file, self.line = what, advice, file, line
        self.code, self.cli_hint = code, cli_hint

    @property
    def problem(self) -> Problem:
        where = self.file, self.line
        return Problem(self.what, self.advice, *where, code=self.code, cli_hint=self.cli_hint)

    def __str__(self) -> str:
        return str(self.problem)


class Interrupted(KeyboardInterrupt):
    """Ctrl-C came at a moment that leaves a board in a state that the user must hear of."""

    def __init__(self, what: str, advice: str) -> None:
        super().__init__(Problem(what, advice))


def merge_boards(problems: Iterable[Problem]) -> list[Problem]:
    """Join problems that differ only in their boards, keeping the order."""
    boards: dict[Problem, set[Model]] = {}
    for problem in problems:
        boards.setdefault(replace(problem, boards=()), set()).update(problem.boards)
    return [replace(problem, boards=tuple(sorted(on))) for problem, on in boards.items()]


def place(file: str | None, line: int | None) -> str:
    """'game.py, line 12', or as much of that as is known."""
    return ", ".join(part for part in (file, line and f"line {line}") if part)


def printable(text: str) -> str:
    """Text that is safe to put on a terminal: control characters are spelt out."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)
