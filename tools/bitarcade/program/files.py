"""One file of a program: what is stored on the board, and the source that it came from."""

import ast
from dataclasses import dataclass

from bitarcade.source.parsing import LINES_APART, Renaming, tree_of


@dataclass(frozen=True)
class BoardFile:
    """One file in the board's flat storage."""

    name: str
    stored: bytes
    """What is flashed: shrunk code, or a data file's bytes."""
    path: str = ""
    """Where it came from, as errors name it. One of ours starts with its folder: lib/loop.py."""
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
    relocated: bool = False
    """True for mc_main.py, which holds a MakeCode program. main.py has its `path` and `source`."""

    @property
    def tree(self) -> ast.Module:
        """The syntax tree of `source`, empty for data. It is shared, so never change it."""
        return tree_of(self.source or "", self.path)

    @property
    def is_code(self) -> bool:
        return self.source is not None or self.relocated

    @property
    def is_library(self) -> bool:
        """True for lib/ and the launcher; False for a game, ours or the user's."""
        return not self.own and not self.path.startswith("games/")

    @property
    def is_makecode_runtime(self) -> bool:
        return not self.own and self.path.startswith("lib/makecode/")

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
