"""A program as a unit test wants it: its modules as written, with nothing packed or renamed."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path

from bitarcade.bundling import Bundle
from bitarcade.bundling.loading.menu import module_for
from bitarcade.errors import BitarcadeError
from bitarcade.hexes.extract import files_in_hex
from bitarcade.hexes.storage import MAIN
from bitarcade.program.files import BoardFile
from bitarcade.program.from_target import files_of, gather_sources, program_of
from bitarcade.program.gather import Gathered, our_files
from bitarcade.program.record import Program
from bitarcade.program.targets import Target, is_hex, resolve
from bitarcade.source.decoding import decode
from bitarcade.source.stripping import strip_source

Source = str | Path | Bundle | Mapping[str, str | bytes]


@dataclass(frozen=True)
class Loadable(Program):
    """The first file would have been main.py, and is the module called `name`."""

    stops_at: int | None = None
    """The line where playing starts, if the text was cut there."""
    opening_ms: float = 0
    """How long what is left took to run in a trial, if there was one."""

    @cached_property
    def modules(self) -> dict[str, BoardFile]:
        return {file.name[:-3]: file for file in self.code}

    @property
    def entry(self) -> BoardFile:
        return self.files[0]


def read_program(source: Source, *, may_be_empty: bool = True) -> Loadable:
    """Reads a TARGET, a Bundle or {"main.py": code}. Nothing of it is run."""
    if isinstance(source, Bundle):
        source = {file.name: file.source or file.stored for file in source.program.files}
    elif not isinstance(source, Mapping) and is_hex(source):
        source = files_in_hex(Path(source))
    if isinstance(source, Mapping):
        program = Program("program", files_of(_gather_files(source)))
    else:
        program = program_of(_one_program(source), may_be_empty=may_be_empty)
    name = module_for(program.name, {*our_files(), *(file.name[:-3] for file in program.code)})
    # Even a game of ours is the test's own here: errors are placed in it, and all of it is run.
    entry = (replace(one, name=f"{name}.py", own=True) for one in program.code if one.name == MAIN)
    return Loadable(name, (*entry, *(file for file in program.files if file.name != MAIN)))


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
def stripped(file: BoardFile) -> BoardFile:
    """Ready to store. No name is changed or left out, and every line keeps its number."""
    if file.source is None:
        return file
    return replace(file, stored=strip_source(file.source, file.tree).encode())
