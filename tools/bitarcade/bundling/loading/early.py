"""Loads modules ahead of their turn, where a V1 could not load them in it.

There, main.py can import a module that imports another, and no more.
"""

import ast
import re
from collections.abc import Iterator, Mapping, Sequence

from bitarcade.bundling.loading.order import load_order
from bitarcade.bundling.loading.scripts import REST
from bitarcade.source.names import imported_by, imported_modules, imports_in
from bitarcade.source.parsing import Module

_REGISTERED = {"music", "radio"}

_Runs = Sequence[Sequence[str]]
_Early = dict[tuple[str, ast.stmt], list[str]]
"""The modules to load just before an import statement, by its module and itself."""


def load_early(modules: Mapping[str, Module], runs: _Runs, texts: dict[str, str]) -> None:
    """Add the imports: to a module's code in `texts` if it is there, and else to its tree."""
    for (name, statement), early in (_never_fourth(modules, runs) | _deep(modules, runs)).items():
        if name in texts:
            rows, row = texts[name].split("\n"), statement.lineno - 1
            text = _import_text(early, modules[name])
            rows[row] = re.sub(r"^\s*(?=(import|from)\s)", rf"\g<0>{text};", rows[row])
            texts[name] = "\n".join(rows)
        else:
            load_before(statement, modules[name], early)


def load_before(statement: ast.stmt, module: Module, names: Sequence[str]) -> None:
    load = ast.copy_location(ast.parse(_import_text(names, module)).body[0], statement)
    for node in ast.walk(module.tree):
        for _, block in ast.iter_fields(node):
            if isinstance(block, list) and statement in block:
                block.insert(block.index(statement), load)


def _import_text(names: Sequence[str], module: Module) -> str:
    """A statement that loads these modules without touching any name that `module` uses."""
    spare = "__" if re.search(r"\b_\b", module.source) else "_"
    return "import " + ",".join(f"{name} as {spare}" for name in names)


def _deep(modules: Mapping[str, Module], runs: _Runs) -> _Early:
    found: _Early = {}

    def imports(name: str) -> Iterator[tuple[ast.stmt, str]]:
        """Those that always run: at the top level, and in the function that the launcher calls."""
        body = modules[name].tree.body if name in modules else []
        plays = (s for s in body if isinstance(s, ast.FunctionDef) and s.name in ("play", REST))
        for statement in (*body, *(s for play in plays for s in play.body)):
            if isinstance(statement, ast.Import | ast.ImportFrom):
                yield from ((statement, m) for m in imported_modules(statement) if m in modules)

    def host(name: str, loaded: list[str]) -> None:
        """Load a module one level below main.py, which has to import the deep ones itself."""
        if name in loaded:
            return
        loaded.append(name)
        for statement, child in imports(name):
            order = load_order([child], lambda one: (m for _, m in imports(one)), loaded)
            loaded += order
            for deep in order[:-1]:
                if not modules[deep].own and deep not in found.get((name, statement), ()):
                    found.setdefault((name, statement), []).append(deep)

    by_main = ["main"]
    for _, name in imports("main"):
        host(name, by_main)
    for run in runs:
        loaded = list(by_main)
        for name in run:
            host(name, loaded)
    return found


def _never_fourth(modules: Mapping[str, Module], runs: _Runs) -> _Early:
    """Load `music` and `radio` first, if one of them could be the fourth module that a V1 loads.

    The fourth makes the firmware's table of modules grow, which frees the heap's first block.
    These two leave it free, and V1's allocator then crashes the next time that the heap is full.
    """

    def begin(name: str, begun: list[str]) -> None:
        if name not in begun and len(begun) < 5 and (name in modules or name in _REGISTERED):
            begun.append(name)
            for statement in imports_in([modules[name].tree]) if name in modules else ():
                for deeper in imported_modules(statement):
                    begin(deeper, begun)

    def is_unlucky(run: Sequence[str]) -> bool:
        begun: list[str] = []
        for name in ("main", *run):
            begin(name, begun)
        return not _REGISTERED.isdisjoint(begun[4:])

    used = sorted(_REGISTERED & imported_by(module.tree for module in modules.values()))
    in_main = imports_in([modules["main"].tree]) if used and "main" in modules else []
    # A MakeCode program's imports wait inside a task, so reading it does not give their order.
    if in_main and (modules["main"].makecode or any(map(is_unlucky, runs))):
        return {("main", in_main[0]): used}
    return {}
