"""Orders imports to suit a V1, whose stack is short and whose compiler needs room.

There, main.py can import a module that imports another, and no more. The order in which our
own modules load never matters, so deep ones and large ones can safely go early.
"""

import ast
import re
from collections.abc import Collection, Iterator, Mapping
from itertools import takewhile

from bitarcade.source.names import imported_by, imported_modules, imports_in, names_in
from bitarcade.source.parsing import Module

_REGISTERED = {"music", "radio"}

Hoists = dict[str, dict[ast.stmt, list[str]]]
"""For each module, the modules to load just before one of its import statements."""


def largest_first(modules: Mapping[str, Module]) -> None:
    """Sort each module's opening imports of our modules, so big ones compile in an empty heap."""
    inside = {name: names_in([module.tree]) for name, module in modules.items() if not module.own}
    size = {name: names.read.total() + names.bound.total() for name, names in inside.items()}

    def cannot_fail(statement: ast.stmt) -> bool:
        return (
            isinstance(statement, ast.ImportFrom)
            and statement.module in inside
            and all(alias.name in inside[statement.module].bound for alias in statement.names)
        )

    for module in modules.values():
        body = module.tree.body
        opening = list(takewhile(lambda s: isinstance(s, ast.Import | ast.ImportFrom), body))
        if max(names_in(opening).bound.values(), default=1) > 1:
            continue  # A name is imported twice, so the order decides what it means.
        slots = [index for index, statement in enumerate(opening) if cannot_fail(statement)]
        lines = [body[index].lineno for index in slots]
        ordered = sorted((body[i] for i in slots), key=lambda s: -size[getattr(s, "module", "")])
        for index, line, statement in zip(slots, lines, ordered, strict=True):
            body[index] = statement
            if module.own:  # The user's file is stored on its own line numbers.
                statement.lineno = line


def hoists(modules: Mapping[str, Module], roots: Collection[str]) -> Hoists:
    """`roots` are `main` and the games that it may go on to import, one to a run."""
    found: Hoists = {}

    def imports(name: str) -> Iterator[tuple[ast.stmt, str]]:
        for statement in (s for block in import_blocks(modules.get(name)) for s in block):
            if isinstance(statement, ast.Import | ast.ImportFrom):
                yield from ((statement, m) for m in imported_modules(statement) if m in modules)

    def load(name: str, loaded: list[str]) -> None:
        """Add `name` to `loaded`, after all that it needs."""
        seen, stack = {*loaded, name}, [(name, imports(name))] if name not in loaded else []
        while stack:
            _, deeper = next(stack[-1][1], (None, None))
            if deeper is None:
                loaded.append(stack.pop()[0])
            elif deeper not in seen:
                seen.add(deeper)
                stack.append((deeper, imports(deeper)))

    def host(name: str, loaded: list[str]) -> None:
        """Load a module one level below main.py, which has to import the deep ones itself."""
        if name in loaded:
            return
        loaded.append(name)
        for statement, child in imports(name):
            before = len(loaded)
            load(child, loaded)
            for deep in loaded[before:-1]:
                if not modules[deep].own:
                    early = found.setdefault(name, {}).setdefault(statement, [])
                    early += [deep] if deep not in early else []

    if unlucky := _fourth_to_load(modules, roots):
        first = next(
            s for s in modules["main"].tree.body if isinstance(s, ast.Import | ast.ImportFrom)
        )
        found["main"] = {first: unlucky}
    by_main = ["main"]
    for _, name in imports("main"):
        host(name, by_main)
    for root in roots:
        loaded = list(by_main)
        for _, name in imports(root):
            if name in roots:  # The menu has the launcher load a variant's parent first.
                host(name, loaded)
        host(root, loaded)
    return found


def _fourth_to_load(modules: Mapping[str, Module], roots: Collection[str]) -> list[str]:
    """`music` and `radio`, if one of them could be the fourth module that a V1 loads.

    The fourth makes the firmware's table of modules grow, which frees the heap's first block.
    These two leave it free, and V1's allocator then crashes the next time that the heap is full.
    """

    def load(name: str, order: list[str]) -> None:
        if name not in order and len(order) < 5 and (name in modules or name in _REGISTERED):
            order.append(name)
            for statement in imports_in([modules[name].tree]) if name in modules else ():
                for deeper in imported_modules(statement):
                    load(deeper, order)

    for root in roots:
        order: list[str] = []
        load("main", order)
        if "chooser" in order:
            load("scores", order)  # The menu always loads this before a game.
        load(root, order)
        at_top = (isinstance(s, ast.Import | ast.ImportFrom) for s in modules["main"].tree.body)
        if order[4:] and order[4] in _REGISTERED and any(at_top):
            return sorted(_REGISTERED & imported_by(module.tree for module in modules.values()))
    return []


def import_blocks(module: Module | None) -> list[list[ast.stmt]]:
    """The blocks whose imports always run: the top level, and a game's `play()`."""
    body = module.tree.body if module else []
    return [body, *(s.body for s in body if isinstance(s, ast.FunctionDef) and s.name == "play")]


def import_text(names: list[str], code: str) -> str:
    """A statement that loads these modules without touching any name that `code` uses."""
    spare = "__" if re.search(r"\b_\b", code) else "_"
    return "import " + ",".join(f"{name} as {spare}" for name in names)
