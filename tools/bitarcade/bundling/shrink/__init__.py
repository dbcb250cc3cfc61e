"""Makes a program smaller without changing what it does. See docs/building.md."""

import ast
import re
from collections.abc import Collection, Mapping
from dataclasses import replace

from bitarcade.bundling.loading.defer import defer_imports
from bitarcade.bundling.loading.hoist import hoists, import_blocks, import_text, largest_first
from bitarcade.bundling.shrink.fold import Constants, Folder
from bitarcade.bundling.shrink.rename import rename
from bitarcade.bundling.shrink.shake import shake
from bitarcade.bundling.shrink.tidy import tidy
from bitarcade.hexes.runtimes import firmware_names
from bitarcade.hexes.storage import chunks
from bitarcade.source import printing
from bitarcade.source.names import Names, imported_by, imported_modules, names_in
from bitarcade.source.parsing import Module, parse_module
from bitarcade.source.printing import Text

CROWDED_BYTES = 1200
"""Above this much tidied code, a user's program and lib/ compete for V1's heap."""

# Syntax that only V2, or neither board, has. Code that uses it is left as it is written.
_UNUSUAL = (ast.JoinedStr, ast.NamedExpr, ast.Match, ast.AsyncFunctionDef, ast.Await)


def shrink(
    modules: Mapping[str, Module], roots: Collection[str], games: Collection[str], room: int
) -> dict[str, Text]:
    """The code to store for each module that is still needed, by module name.

    `roots` are `main` and what it may import by name. `games` are those of them whose `play()`
    it then calls. `room` is the number of chunks to aim for.
    """
    tidied = {name: tidy(m.source, m.tree) for name, m in modules.items() if m.own}
    crowded = len(tidied) < len(modules) and sum(map(len, tidied.values())) > CROWDED_BYTES
    translated = any(module.makecode for module in modules.values())
    if (crowded or translated) and all(_can_pack(modules[name], modules) for name in tidied):
        tidied = {}
    callers = {name: modules[name] for name in tidied}
    rest = {name: module for name, module in modules.items() if name not in tidied}
    packed = _pack(rest, list(callers.values()), roots, games) if rest else {}
    _hoist(callers | packed, roots, tidied)
    texts = {name: Text(code, None) for name, code in tidied.items()}
    return texts | _lay_out(packed, room - sum(_chunks(*item) for item in texts.items()))


def _hoist(modules: Mapping[str, Module], roots: Collection[str], tidied: dict[str, str]) -> None:
    """Load deep modules early: in the tree of a packed module, or the text of a tidied one."""
    for name, early in hoists(modules, roots).items():
        for statement, deep in early.items():
            text = import_text(deep, modules[name].source)
            if name not in tidied:
                body = next(block for block in import_blocks(modules[name]) if statement in block)
                load = ast.copy_location(ast.parse(text).body[0], statement)
                body.insert(body.index(statement), load)
            else:
                rows = tidied[name].split("\n")
                row = statement.lineno - 1
                rows[row] = re.sub(r"^ *(?=(import|from) )", rf"\g<0>{text};", rows[row])
                tidied[name] = "\n".join(rows)


def _can_pack(module: Module, modules: Mapping[str, Module]) -> bool:
    names = names_in([module.tree])
    return not (
        names.dynamic
        or names.read["const"]  # V2 puts a const() in place of its name in every scope.
        or any(s.names[0].name == "*" and imported_modules(s)[0] in modules for s in names.imports)
        or any(isinstance(node, _UNUSUAL) for node in ast.walk(module.tree))
    )


def _pack(
    modules: Mapping[str, Module],
    callers: list[Module],
    roots: Collection[str],
    games: Collection[str],
) -> dict[str, Module]:
    """Rewrite `modules` together, keeping every name that the untouched `callers` may use."""
    modules = {
        name: replace(module, tree=parse_module(module.source, module.path, own=False).tree)
        for name, module in modules.items()
    }
    names = {name: names_in([module.tree]) for name, module in modules.items()}
    outside = names_in(caller.tree for caller in callers)
    pinned = outside.everything() | outside.words()
    if outside.dynamic:
        pinned = pinned.union(*(found.everything() for found in names.values()))
    _fold(modules, names, outside)
    for module in modules.values():
        if module.own:
            pinned |= names_in([module.tree]).words()
    imported = imported_by(caller.tree for caller in callers)
    needed = shake(modules, [*roots, *imported], pinned)
    modules = {name: module for name, module in modules.items() if name in needed}
    if any(module.makecode for module in modules.values()):
        from bitarcade.bundling.loading.makecode import (
            fit,  # It builds on this package, so it comes late.
        )

        modules = fit(modules)
    largest_first(modules)
    defer_imports(modules, games, imported)
    rename(modules, pinned, firmware_names())
    return dict(modules)


def _fold(modules: Mapping[str, Module], names: Mapping[str, Names], outside: Names) -> None:
    changeable = {n for found in (outside, *names.values()) for n in found.assigned_attributes}
    if outside.dynamic or any(found.read["setattr"] for found in (outside, *names.values())):
        changeable.update(name for found in names.values() for name in found.bound)
    done: dict[str, Constants] = {}

    def constants_of(name: str) -> Constants:
        if name in modules and name not in done:
            done[name] = {}  # In case the imports go round in a circle.
            folder = Folder(
                names[name],
                modules[name].source,
                main=name == "main",
                changeable=changeable,
                constants_of=constants_of,
            )
            folder.visit(modules[name].tree)
            done[name] = folder.constants
        return done.get(name, {})

    for name in modules:
        constants_of(name)


def _lay_out(modules: Mapping[str, Module], room: int) -> dict[str, Text]:
    """Keep error lines exact, and give that up file by file only to make the bundle fit."""
    lines = {name: list(printing.lines_of(module.tree.body)) for name, module in modules.items()}
    texts = {
        name: printing.in_place(lines[name])
        if module.own
        else printing.packed(lines[name], tight=False)
        for name, module in modules.items()
    }
    over = sum(_chunks(name, text) for name, text in texts.items()) - room
    # lib/ goes first: a pupil is likelier to have changed a game.
    for name in sorted(modules, key=lambda name: not modules[name].path.startswith("lib/")):
        if over > 0 and not modules[name].own:
            tight = printing.packed(lines[name], tight=True)
            if saved := _chunks(name, texts[name]) - _chunks(name, tight):
                texts[name], over = tight, over - saved
    return {name: text._replace(renamings=modules[name].renamings) for name, text in texts.items()}


def _chunks(name: str, text: Text) -> int:
    return chunks(f"{name}.py", len(text.code.encode()))
