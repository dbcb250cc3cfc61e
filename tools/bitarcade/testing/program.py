"""A program as a unit test wants it: its modules as written, with nothing packed or renamed."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from bitarcade.bundling import Bundle
from bitarcade.bundling.loading.menu import module_for
from bitarcade.errors import BitarcadeError
from bitarcade.hexes.extract import files_in_hex
from bitarcade.hexes.storage import MAIN
from bitarcade.makecode import adapt
from bitarcade.program.files import tree_of
from bitarcade.program.from_target import gather_sources
from bitarcade.program.gather import Gathered, our_files
from bitarcade.program.targets import Target, is_hex, resolve
from bitarcade.source.decoding import decode
from bitarcade.source.parsing import Module, load_module
from bitarcade.source.stripping import strip_source

Source = str | Path | Bundle | Mapping[str, str | bytes]


@dataclass(frozen=True)
class Loadable:
    """A program's modules and data."""

    name: str
    """The one of `modules` that would have been main.py."""
    modules: dict[str, Module]
    data: dict[str, tuple[str, bytes]]
    stops_at: int | None = None
    """The line where playing starts, if the text was cut there."""
    opening_ms: float = 0
    """How long what is left took to run in a trial, if there was one."""

    @property
    def entry(self) -> Module:
        return self.modules[self.name]


def read_program(source: Source) -> Loadable:
    """Reads a TARGET, a Bundle or {"main.py": code}. Nothing of it is run."""
    gathered, target = Gathered(), None
    if isinstance(source, Bundle):
        source = {file.name: file.source or file.stored for file in source.program.files}
    elif not isinstance(source, Mapping) and is_hex(source):
        source = files_in_hex(Path(source))
    if isinstance(source, Mapping):
        gathered = _gather_files(source)
    else:
        target = _one_program(source)
        gathered.add_program("main", adapt(load_module(target.entry)), target)
    entry = gathered.modules.pop("main")
    name = module_for(target.name if target else "program", {*our_files(), *gathered.modules})
    # Even a game of ours is the test's own here: errors are placed in it, and all of it is run.
    modules = {name: replace(entry, own=True), **gathered.modules}
    return Loadable(name, modules, gathered.data)


def _one_program(source: str | Path) -> Target:
    first, *others = resolve([source])
    if others:
        raise BitarcadeError(
            f"{source} holds several programs, and only one can be loaded.",
            f"Name one of them, such as {first.name!r}.",
        )
    return first


def _gather_files(files: Mapping[str, str | bytes]) -> Gathered:
    if MAIN not in files:
        raise BitarcadeError("there is no main.py among these files.", "Call the program main.py.")
    saved = {name: one.encode() if isinstance(one, str) else one for name, one in files.items()}
    return gather_sources({n: decode(d, n) if n.endswith(".py") else d for n, d in saved.items()})


@lru_cache(maxsize=128)
def stripped(source: str) -> str:
    return strip_source(source, tree_of(source))
