"""A program as a unit test wants it: all that it defines, without the part that plays it."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from bitarcade.bundling import Bundle
from bitarcade.bundling.loading.menu import module_for
from bitarcade.errors import BitarcadeError
from bitarcade.hexes.extract import files_in_hex
from bitarcade.hexes.storage import MAIN
from bitarcade.makecode import adapt
from bitarcade.program.from_target import gather_sources
from bitarcade.program.gather import Gathered, our_files
from bitarcade.program.targets import Target, is_hex, resolve
from bitarcade.source.decoding import decode
from bitarcade.source.names import names_in
from bitarcade.source.parsing import Module, load_module, parse_module

Source = str | Path | Bundle | Mapping[str, str | bytes]

_PLAYING = frozenset({"sleep", "tick", "wait", "button_a", "button_b", "display"})
"""A loop that uses one of these is playing, and not working out a value."""


@dataclass(frozen=True)
class Loadable:
    """A program's modules and data, with its main loop cut off."""

    name: str
    """The one of `modules` that would have been main.py."""
    modules: dict[str, Module]
    data: dict[str, tuple[str, bytes]]
    stops_at: int | None
    """The line where playing starts, if the text was cut there."""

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
    entry, stops_at = without_playing(gathered.modules.pop("main"))
    name = module_for(target.name if target else "program", {*our_files(), *gathered.modules})
    # Even a game of ours is the test's own here: errors are placed in it, and all of it is run.
    modules = {name: replace(entry, own=True), **gathered.modules}
    return Loadable(name, modules, gathered.data, stops_at)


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


def without_playing(module: Module) -> tuple[Module, int | None]:
    """The module up to where it starts to play, and that line. None if nothing was cut."""
    start = _start_of_play(module)
    if start is None:
        return module, None
    *above, line = module.source.split("\n")[: start.lineno]
    source = "\n".join([*above, line.encode()[: start.col_offset].decode(), ""])
    tree = parse_module(source, module.path, own=False).tree
    return replace(module, source=source, tree=tree), start.lineno


def _start_of_play(module: Module) -> ast.stmt | None:
    """It comes after the last `def` or `class`. An endless loop is the surest sign."""
    body = module.tree.body
    defined = [s for s in body if isinstance(s, ast.FunctionDef | ast.ClassDef)]
    rest = body[body.index(defined[-1]) + 1 :] if defined else body
    mains = {f"{s.name}()" for s in defined if any(map(_never_ends, s.body))}
    signs = (
        (s for s in rest if _never_ends(s) or (_is_call(s) and ast.unparse(s) in mains)),
        (s for s in rest if isinstance(s, ast.While) and _PLAYING & names_in([s]).read.keys()),
        iter(body[-1:] if module.makecode is not None else ()),  # It ends by running its tasks.
    )
    return next((statement for sign in signs for statement in sign), None)


def _is_call(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call)


def _never_ends(statement: ast.stmt) -> bool:
    match statement:
        case ast.While(test=ast.Constant(value=value)):
            return bool(value)
        case ast.Try(body=body):
            return any(map(_never_ends, body))
    return False
