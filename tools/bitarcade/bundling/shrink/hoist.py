"""Keeps imports shallow. On a V1, main.py can import a module that imports another, and no more.

Our modules do nothing when they are imported, so the deep ones can safely be loaded early.
"""

import ast
import re
from collections.abc import Collection, Iterator, Mapping

from bitarcade.bundling.shrink.names import imported_modules
from bitarcade.bundling.source import Module

Hoists = dict[str, dict[ast.stmt, list[str]]]
"""For each module, the modules to load just before one of its import statements."""


def hoists(modules: Mapping[str, Module], roots: Collection[str]) -> Hoists:
    """`roots` are `main` and the games that it may go on to import, one to a run."""
    found: Hoists = {}

    def imports(name: str) -> Iterator[tuple[ast.stmt, str]]:
        for statement in modules[name].tree.body if name in modules else ():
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


def import_text(names: list[str], code: str) -> str:
    """A statement that loads these modules without touching any name that `code` uses."""
    spare = "__" if re.search(r"\b_\b", code) else "_"
    return "import " + ",".join(f"{name} as {spare}" for name in names)
