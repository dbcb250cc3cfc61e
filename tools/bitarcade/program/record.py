"""The Program record: a program's files, their trees, its menu and the hardware that it uses."""

import ast
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from bitarcade.hexes.storage import MAIN
from bitarcade.program.files import BoardFile
from bitarcade.program.uses import Uses

MENU = "menu"
"""The file that tells the launcher its games. firmware/chooser.py has the format."""
_MENU_LINE = re.compile(r"(?:\S+,)?([^\s,]+) (\d{5}(?::\d{5}){4}):?(?: script)?", re.ASCII)


class MenuEntry(NamedTuple):
    name: str
    """The module that the launcher imports."""
    place: int
    icon: str
    own: bool
    """Whether it is the user's program, and not one of our games."""
    radio: bool


@dataclass(frozen=True)
class Program:
    """A program and every module and data file that it needs. Making one boots nothing."""

    name: str
    files: tuple[BoardFile, ...]
    compiled: bool = field(default=False, kw_only=True)
    """True for a MakeCode hex. It has no files, and only running it shows what it does."""

    def get(self, name: str) -> BoardFile | None:
        return next((file for file in self.files if file.name == name), None)

    @property
    def code(self) -> list[BoardFile]:
        return [file for file in self.files if file.source is not None]

    @property
    def own_code(self) -> list[BoardFile]:
        """The user's modules, without ours."""
        return [file for file in self.code if file.own]

    @cached_property
    def trees(self) -> dict[str, ast.Module]:
        """Each module's syntax tree, by the path that errors name. Never change one."""
        return {file.path: file.tree for file in self.code}

    @cached_property
    def menu(self) -> tuple[MenuEntry, ...]:
        """The programs behind our launcher, in order. Empty if it starts straight into one."""
        main, listing = self.get(MAIN), self.get(MENU)
        if not main or main.own or not listing:
            return ()
        lines = map(_MENU_LINE.fullmatch, listing.stored.decode(errors="replace").splitlines()[1:])
        entries = []
        for place, line in enumerate(lines):
            if line and (file := self.get(f"{line[1]}.py")):
                radio = Uses([file.tree], ()).radio
                entries.append(MenuEntry(line[1], place, line[2], file.own, radio))
        return tuple(entries)

    @cached_property
    def uses(self) -> Uses:
        """What the program uses, by itself or through the parts of our library that it calls."""
        return self._uses(file for file in self.code if file.is_library)

    @cached_property
    def direct_uses(self) -> Uses:
        """The same without lib/. A MakeCode program's run-time counts as part of that program."""
        return self._uses(file for file in self.code if file.is_makecode_runtime)

    @property
    def is_game(self) -> bool:
        """Whether it is built on our game loop, or prints its score as lib/scores.py does."""
        loop = self.get("loop.py")
        return bool(loop and not loop.own) or any("game over:" in s for s in self.uses.strings)

    def _uses(self, library: Iterable[BoardFile]) -> Uses:
        if self.compiled:
            return Uses.anything()
        program = (file.tree for file in self.code if not file.is_library)
        return Uses(program, (file.tree for file in library))
