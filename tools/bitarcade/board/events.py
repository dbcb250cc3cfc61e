"""What a board gives out: frames, notes, radio packets and errors."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bitarcade.errors import Problem


class Screen(str):
    """The 25 brightnesses as the firmware spells an Image: '00900:00000:00000:00000:00500'."""

    __slots__ = ()

    def row(self, y: int) -> str:
        return self.split(":")[y]

    def column(self, x: int) -> str:
        return "".join(row[x] for row in self.split(":"))

    def pixel(self, x: int, y: int) -> int:
        return int(self.row(y)[x])

    def lit(self) -> dict[tuple[int, int], int]:
        """The brightness at each (x, y) that is not dark."""
        return {(x, y): level for y in range(5) for x in range(5) if (level := self.pixel(x, y))}


BLANK = Screen(":".join(["00000"] * 5))


class Frame(NamedTuple):
    """The display changed to `pixels`, `ms` after power-on."""

    ms: int
    pixels: Screen


class Tone(NamedTuple):
    """From `ms` on the board sounds this pitch, until the next Tone. 0 Hz is silence."""

    ms: int
    hz: int


class Note(NamedTuple):
    """A pitch that began at `ms` and was held for `duration_ms`."""

    ms: int
    hz: int
    duration_ms: int


class Packet(NamedTuple):
    """One radio transmission, in the terms of `radio.config` and `radio.send_bytes`."""

    channel: int
    address: int
    group: int
    data_rate: int
    """The RADIO peripheral's MODE: 0 is 1 Mbit/s, 1 is 2 Mbit/s, 2 is 250 kbit/s."""
    payload: bytes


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
