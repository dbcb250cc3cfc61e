"""A bundle: the files that go on a board, and the way back to the text they came from."""

from dataclasses import dataclass, replace
from functools import cached_property

from bitarcade.errors import Problem
from bitarcade.hexes.originals import Originals
from bitarcade.program.files import BoardFile
from bitarcade.program.record import Program
from bitarcade.source.parsing import module_name

__all__ = ["BoardFile", "Bundle"]


@dataclass(frozen=True)
class Bundle:
    """Everything that one hex carries besides MicroPython itself."""

    name: str
    files: tuple[BoardFile, ...]
    warnings: tuple[Problem, ...] = ()
    folded: tuple[BoardFile, ...] = ()
    """Modules that shrinking made needless. They are not stored, but the sources import them."""
    originals: Originals | None = None
    """The user's files as they were saved. A hex carries them, but a board never sees them."""
    taken_out: str = ""
    """What the user's code had to lose, and why. Empty if it is stored as written."""
    compiled: bool = False
    """True if it stands for a MakeCode hex, which has no files."""

    @cached_property
    def program(self) -> Program:
        """What it was built from."""
        files = tuple(file for file in self.files + self.folded if not file.relocated)
        return Program(self.name, files, compiled=self.compiled)

    @property
    def notes(self) -> list[str]:
        """What to tell the user whenever it leaves: its data files, and what its code lost."""
        files = self.originals.files if self.originals else ()
        data = ", ".join(sorted({file.name for file in files if not module_name(file.name)}))
        return [note for note in (data and f"Data files included: {data}.", self.taken_out) if note]

    def get(self, name: str) -> BoardFile | None:
        return next((file for file in self.files + self.folded if file.name == name), None)

    def with_data(self, name: str, data: bytes) -> "Bundle":
        """The same, with this data file added or replaced."""
        others = (file for file in self.files if file.name != name)
        return replace(self, files=(*others, BoardFile(name, data, name)))

    def stored(self) -> dict[str, bytes]:
        return {file.name: file.stored for file in self.files}
