"""Gives a crowded game its own copies of small functions, to spare it the modules they are in.

In a bundle, a module keeps all that any game uses. A game that wants only `clamp` would load
`distance` and `heading` too.
"""

import ast
import builtins
import copy
import itertools
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from bitarcade.bundling.loading import costs
from bitarcade.source.import_graph import load_order, needs_among
from bitarcade.source.names import bound_name, imported_by, names_in
from bitarcade.source.parsing import LINES_APART, Module
from bitarcade.source.scopes import SymbolTable

_CROWDED = 8400  # Copies take storage, so a game whose code keeps less heap than this gets none.


def borrow_small(
    modules: dict[str, Module], runs: Sequence[Sequence[str]], fixed: Collection[str]
) -> dict[str, Module]:
    """`fixed` are the modules that untouched code imports."""
    modules = dict(modules)
    by_name = {"main", *fixed, *itertools.chain(*runs)} & modules.keys()
    size = costs.sizes(modules)
    for run in runs:
        start = [name for name in ("main", *fixed, *run) if name in modules]
        loaded = load_order(start, needs_among(modules))
        if costs.kept(size[name] for name in loaded) < _CROWDED:
            continue
        for game in (name for name in loaded if modules[name].path.startswith("games/")):
            others = imported_by(modules[name].tree for name in loaded if name != game)
            lenders = {name: modules[name] for name in loaded if name not in others | by_name}
            if not modules[game].own:
                modules[game] = _borrow(modules[game], lenders)
                size[game] = costs.nodes(modules[game])
    needed = set(load_order(by_name, needs_among(modules)))
    return {name: module for name, module in modules.items() if name in needed}


def _borrow(game: Module, lenders: Mapping[str, Module]) -> Module:
    body, joined = game.tree.body, list(game.joined)
    for statement in [s for s in body if isinstance(s, ast.ImportFrom)]:
        lender = lenders.get(statement.module or "")
        if lender and (copies := _copies(statement, lender, SymbolTable(game.tree).top.bound)):
            joined.append(lender.path)
            body.remove(statement)
            for one in copies:
                ast.increment_lineno(one, len(joined) * LINES_APART)
                imports = itertools.takewhile(
                    lambda s: isinstance(s, ast.Import | ast.ImportFrom), body
                )
                body.insert(len(list(imports)), one)
    return replace(game, joined=tuple(joined))


def _copies(statement: ast.ImportFrom, lender: Module, taken: Collection[str]) -> list[ast.stmt]:
    """What can stand in for this import, in a module that has `taken` these names; or nothing.

    Only functions can, and only if they use nothing but built-in names and those of `microbit`.
    """
    wanted = {alias.name for alias in statement.names if not alias.asname}
    functions = [s for s in lender.tree.body if isinstance(s, ast.FunctionDef) and s.name in wanted]
    if lender.own or len(functions) != len(statement.names):
        return []
    table = SymbolTable(ast.Module(list(functions), []))
    used = {s.name for s in table.variables if s.scope.path_to(s.name)[-1] is table.top} - wanted
    imports = [
        copy.deepcopy(s)
        for s in lender.tree.body
        if isinstance(s, ast.ImportFrom)
        and s.module == "microbit"
        and all(bound_name(alias) in used for alias in s.names)
    ]
    rest = used - set(names_in(imports).bound)
    built_in = {name for name in rest if hasattr(builtins, name)} - SymbolTable(
        lender.tree
    ).top.bound
    if rest != built_in or not used.isdisjoint(taken):
        return []
    return [*imports, *copy.deepcopy(functions)]
