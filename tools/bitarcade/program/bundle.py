"""A bundle: the files that go on a board, and the way back to the text they came from."""

from dataclasses import dataclass
from pathlib import PurePath

from bitarcade.hexes.originals import Originals
from bitarcade.source.parsing import LINES_APART, Renaming, module_name


@dataclass(frozen=True)
class BoardFile:
    """One file in the board's flat storage."""

    name: str
    stored: bytes
    """What is flashed: shrunk code, or a data file's bytes."""
    path: str = ""
    """Where it came from, as errors name it."""
    source: str | None = None
    """The code that the stubs run, on the same lines as the file at `path`. None for data."""
    lines: tuple[int, ...] | None = None
    """The source line of each stored line. None when the two are numbered alike."""
    own: bool = False
    """True for the user's files, False for ours."""
    makecode: str | None = None
    """The MakeCode Python that the user wrote, if `source` was translated from that."""
    renamings: tuple[Renaming, ...] = ()
    joined: tuple[str, ...] = ()
    """The paths of our modules that are stored in this file too, each LINES_APART further on."""
    split_off: bool = False
    """True for code that was moved out of another file. That one has its `path` and `source`."""

    @property
    def is_code(self) -> bool:
        return self.source is not None or self.split_off

    @property
    def is_library(self) -> bool:
        """True for lib/ and the launcher; False for a game, ours or the user's."""
        return not self.own and PurePath(self.path).parent.name != "games"

    def place(self, line: int) -> tuple[str, int]:
        """The file, and the line in it, that a `source_line` stands for."""
        part, within = divmod(line, LINES_APART) if self.joined else (0, line)
        return (self.path, *self.joined)[part], within

    def source_name(self, short: str, line: int, *, attribute: bool) -> str:
        """The name that the code on or nearest to this source line has for `short`."""
        found = [r for r in self.renamings if r.short == short and r.attribute == attribute]
        return min(found, key=lambda r: abs(r.line - line)).name if found else short

    def source_line(self, stored_line: int) -> int:
        if self.lines and 1 <= stored_line <= len(self.lines):
            return self.lines[stored_line - 1]
        return stored_line


@dataclass(frozen=True)
class Bundle:
    """Everything that one hex carries besides MicroPython itself."""

    name: str
    files: tuple[BoardFile, ...]
    warnings: tuple[str, ...] = ()
    folded: tuple[BoardFile, ...] = ()
    """Modules that shrinking made needless. They are not stored, but the sources import them."""
    originals: Originals | None = None
    """The user's files as they were saved. A hex carries them, but a board never sees them."""
    taken_out: str = ""
    """What the user's code had to lose, and why. Empty if it is stored as written."""
    menu: tuple[str, ...] = ()
    """The module of each program that was put behind the launcher. Empty for one program."""

    @property
    def notes(self) -> list[str]:
        """What to tell the user whenever it leaves: its data files, and what its code lost."""
        files = self.originals.files if self.originals else ()
        data = ", ".join(sorted({file.name for file in files if not module_name(file.name)}))
        return [note for note in (data and f"Data files included: {data}.", self.taken_out) if note]

    @property
    def has_own_code(self) -> bool:
        """Whether any of the code is the user's. A data file does not count."""
        return any(file.own and file.is_code for file in self.files + self.folded)

    def get(self, name: str) -> BoardFile | None:
        return next((file for file in self.files + self.folded if file.name == name), None)

    def stored(self) -> dict[str, bytes]:
        return {file.name: file.stored for file in self.files}
