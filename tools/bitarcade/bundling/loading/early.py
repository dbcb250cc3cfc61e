"""Loads modules ahead of their turn, where a V1 could not load them in it.

There, main.py can import a module that imports another, and no more.
"""

import ast
import re
from collections.abc import Iterator, Mapping, Sequence

from bitarcade.bundling.loading.inlining import Replace
from bitarcade.bundling.loading.late import LOAD, loaders_in
from bitarcade.bundling.loading.scripts import REST
from bitarcade.source.import_graph import load_order
from bitarcade.source.names import imported_by, imported_modules, imports_in
from bitarcade.source.parsing import Module, tree_of

_REGISTERED = {"music", "radio"}

_Import = ast.Import | ast.ImportFrom
_Runs = Sequence[Sequence[str]]
_Early = dict[tuple[str, ast.stmt], list[str]]
"""The modules to load just before an import statement, by its module and itself."""


def load_early(modules: Mapping[str, Module], runs: _Runs, texts: dict[str, str]) -> None:
    """Add the imports: to a module's code in `texts` if it is there, and else to its tree."""
    early = _avoid_fourth_module_crash(modules, runs) | _too_deep_imports(modules, runs)
    for name in {name for name, _ in early}:
        module = modules[name]
        # Stripping moves a statement's column, but leaves the imports in their order.
        pairs = zip(imports_in([module.tree]), _imports(name, module, texts), strict=True)
        wanted = {stored: early[name, one] for one, stored in pairs if (name, one) in early}
        _insert(name, module, texts, {at: _import_text(wanted[at], module) for at in wanted})
    _call_loaders(modules, runs, texts)


def _call_loaders(modules: Mapping[str, Module], runs: _Runs, texts: dict[str, str]) -> None:
    """Before each import of a game whose own imports were deferred, have them done."""
    for game in sorted(loaders_in(modules)):
        for name, module in modules.items():
            # main.py has seen to a game that comes before this module in a run.
            done = any(name in run and game in run[: run.index(name)] for run in runs)
            found = [one for one in _imports(name, module, texts) if game in imported_modules(one)]
            if found and not done:
                # From below main.py, a loader has no room left to compile what it imports.
                order = [game] if name == "main" else [game, *loaders_in(modules)[game], game]
                code = f"{_import_text(order, module)};{_unused_name(module)}.{LOAD}()"
                _insert(name, module, texts, dict.fromkeys(found, code))


def _imports(name: str, module: Module, texts: Mapping[str, str]) -> list[_Import]:
    return imports_in([tree_of(texts[name]) if name in texts else module.tree])


def _insert(name: str, module: Module, texts: dict[str, str], code: Mapping[_Import, str]) -> None:
    """Put code before each of these of the module's `_imports`, on the same line."""
    for statement, text in sorted(code.items(), key=lambda one: -getattr(one[0], "col_offset", 0)):
        if name in texts:
            rows, column = texts[name].encode().split(b"\n"), statement.col_offset
            row = rows[statement.lineno - 1]
            rows[statement.lineno - 1] = row[:column] + text.encode() + b";" + row[column:]
            texts[name] = b"\n".join(rows).decode()
        else:
            new = [ast.copy_location(one, statement) for one in ast.parse(text).body]
            Replace({statement: [*new, statement]}).visit(module.tree)


def _import_text(names: Sequence[str], module: Module) -> str:
    """A statement that loads these modules without touching any name that `module` uses."""
    return "import " + ",".join(f"{name} as {_unused_name(module)}" for name in names)


def _unused_name(module: Module) -> str:
    return "__" if re.search(r"\b_\b", module.source) else "_"


def _too_deep_imports(modules: Mapping[str, Module], runs: _Runs) -> _Early:
    found: _Early = {}

    def imports(
        name: str, starts: Sequence[str] = ("play", REST)
    ) -> Iterator[tuple[ast.stmt, str]]:
        """Those that always run: at the top level, and in the function that the launcher calls."""
        body = modules[name].tree.body if name in modules else []
        plays = (s for s in body if isinstance(s, ast.FunctionDef) and s.name in starts)
        for statement in (*body, *(s for play in plays for s in play.body)):
            if isinstance(statement, ast.Import | ast.ImportFrom):
                yield from ((statement, m) for m in imported_modules(statement) if m in modules)

    def host(name: str, loaded: list[str]) -> None:
        """Load a module one level below main.py, which has to import the deep ones itself."""
        if name in loaded:
            return
        loaded.append(name)
        for statement, child in imports(name, ("play", REST, LOAD)):
            order = load_order([child], lambda one: (m for _, m in imports(one)), loaded)
            loaded += order
            for deep in order[:-1]:
                if not modules[deep].own and deep not in found.get((name, statement), ()):
                    found.setdefault((name, statement), []).append(deep)

    for name in loaders_in(modules):
        host(name, ["main"])
    by_main = ["main"]
    for _, name in imports("main"):
        host(name, by_main)
    for run in runs:
        loaded = list(by_main)
        for name in run:
            host(name, loaded)
    return found


def _avoid_fourth_module_crash(modules: Mapping[str, Module], runs: _Runs) -> _Early:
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

    def loads_it_fourth(run: Sequence[str]) -> bool:
        begun: list[str] = []
        for name in ("main", *run):
            begin(name, begun)
        return not _REGISTERED.isdisjoint(begun[4:])

    used = sorted(_REGISTERED & imported_by(module.tree for module in modules.values()))
    in_main = imports_in([modules["main"].tree]) if used and "main" in modules else []
    # A MakeCode program's imports wait inside a task, so reading it does not give their order.
    if in_main and (modules["main"].makecode or any(map(loads_it_fourth, runs))):
        return {("main", in_main[0]): used}
    return {}
