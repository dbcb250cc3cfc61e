"""A bundle's source files, as the page shows them and as running frames point into them."""

import ast
import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath
from types import FrameType

from bitarcade.bundling import BoardFile, Bundle
from bitarcade.frontends.classroom.inspecting.markers import Marker, markers_in
from bitarcade.frontends.classroom.inspecting.rules import Function, functions_in
from bitarcade.frontends.classroom.messages import Json
from bitarcade.hexes.storage import MAIN
from bitarcade.paths import ROOT


@dataclass(frozen=True, eq=False)
class ListedFile:
    """One Python file."""

    file: BoardFile

    @property
    def library(self) -> bool:
        return self.file.is_library

    @property
    def name(self) -> str:
        return PurePath(self.file.path).name

    @property
    def runs_as(self) -> tuple[str, str]:
        """The file name in its frames on the stubs: one if it is saved, and one if it is not."""
        path = self.file.path if self.file.own else ROOT / self.file.path
        return os.path.abspath(path), f"<{self.file.name}>"

    @cached_property
    def text(self) -> str:
        """What the user wrote."""
        return self.file.makecode or self.file.source or ""

    def shows(self, frame: FrameType) -> bool:
        """False on a line that translating from MakeCode added after the user's last."""
        return frame.f_lineno <= self.text.rstrip().count("\n") + 1

    @cached_property
    def assigned(self) -> frozenset[str]:
        """The names that this file sets itself, as opposed to those that it imports."""
        names = (node for node in ast.walk(self.file.tree) if isinstance(node, ast.Name))
        return frozenset(node.id for node in names if isinstance(node.ctx, ast.Store))

    @cached_property
    def loop_variables(self) -> frozenset[str]:
        loops = (node for node in ast.walk(self.file.tree) if isinstance(node, ast.For))
        targets = (node for loop in loops for node in ast.walk(loop.target))
        return frozenset(node.id for node in targets if isinstance(node, ast.Name))

    @cached_property
    def functions(self) -> dict[int, Function]:
        return functions_in(self.file.tree)

    @cached_property
    def markers(self) -> dict[int, Marker]:
        return markers_in(self.text)


class Listing:
    def __init__(self, bundle: Bundle | None) -> None:
        sources = [ListedFile(file) for file in bundle.program.code] if bundle else []
        self.sources = sorted(sources, key=lambda source: source.library)
        self.breakpoints: set[tuple[ListedFile, int]] = set()
        self.watched = ""
        """The name of the user's function that was picked on the page to get a card."""
        self._by_name = {source.file.name: source for source in sources}

    def set_breakpoints(self, lines: object) -> None:
        """The page gives lists of lines: by name for the program's files, and by path for lib/."""
        self.breakpoints = {
            (source, line)
            for source in self.sources
            if isinstance(lines, dict)
            and isinstance(
                some := lines.get(source.file.path if source.library else source.name), list
            )
            for line in some
            if isinstance(line, int)
        }

    def own_functions(self) -> list[str]:
        own = (source for source in self.sources if source.file.own)
        return sorted({one.node.name for source in own for one in source.functions.values()})

    def of(self, frame: FrameType) -> ListedFile | None:
        """The file that a frame is running, if that is board code."""
        return self.named(name_on_board(frame))

    def named(self, name: str) -> ListedFile | None:
        return self._by_name.get(name)

    def for_page(self) -> list[Json]:
        return [
            {
                "path": source.file.path,
                "name": source.name,
                "text": source.text,
                "library": source.library,
                "runsAs": source.runs_as,
            }
            for source in self.sources
        ]


def name_on_board(frame: FrameType) -> str:
    if frame.f_code.co_filename == "<string>":
        return ""
    module = frame.f_globals.get("__name__")
    return MAIN if module == "__main__" else f"{module}.py"
