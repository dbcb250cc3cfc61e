"""A Board's notes, errors and snapshots. Its other outputs are in `interface`."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bitarcade.errors import Problem


class Note(NamedTuple):
    """A pitch that began at `ms` and was held for `duration_ms`."""

    ms: int
    hz: int
    duration_ms: int


class StackFrame(NamedTuple):
    """One line of a traceback, placed in the source."""

    file: str
    line: int | None
    own: bool
    """The user wrote this file."""


@dataclass(frozen=True)
class ProgramError:
    """An exception that ended the program, placed in the source that the user wrote."""

    type: str
    message: str
    file: str | None
    line: int | None
    stack: tuple[StackFrame, ...] = field(default=(), compare=False, repr=False)
    """Outermost first."""
    code: int | None = field(default=None, compare=False, repr=False)
    """A panic's number."""
    other_runtime: bool = field(default=False, compare=False, repr=False)
    """It came from a build of MicroPython other than the pinned one."""

    @property
    def summary(self) -> str:
        """The last line of its traceback."""
        return f"{self.type}: {self.message}" if self.message else self.type

    def __str__(self) -> str:
        return str(Problem(self.summary, file=self.file, line=self.line))

    def as_json(self) -> dict[str, str | int | None]:
        return {"type": self.type, "message": self.message, "file": self.file, "line": self.line}


@dataclass(frozen=True, eq=False)
class Snapshot:
    """A board's whole state, `ms` after power-on, for that same board to go back to."""

    ms: float
    bytes_held: int
    """About how much memory it takes, beyond what it shares with the last taken or restored."""
