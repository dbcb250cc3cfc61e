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
        for game in (n for n in loaded if modules[n].own or modules[n].path.startswith("games/")):
            others = imported_by(modules[name].tree for name in loaded if name != game)
            lenders = {name: modules[name] for name in loaded if name not in others | by_name}
            if home := _home(game, modules, lenders):
                lenders.pop(home, None)
                modules[home] = _borrow(modules[game], lenders, home, modules[home])
                size[home] = costs.nodes(modules[home])
    needed = set(load_order(by_name, needs_among(modules)))
    return {name: module for name, module in modules.items() if name in needed}


def _home(game: str, modules: Mapping[str, Module], lenders: Mapping[str, Module]) -> str | None:
    """Where the copies go. The user's file keeps its lines, so there it is a module of ours.

    That is one that the game must load anyway, and that the fewest others import.
    """
    if not modules[game].own:
        return game
    needed = [
        name
        for statement in modules[game].tree.body
        if isinstance(statement, ast.ImportFrom) and (name := statement.module or "") in lenders
        if modules[name].path.startswith("lib/") and not _copies(statement, modules[name], ())
    ]
    imports = [imported_by([module.tree]) for module in modules.values()]
    return min(needed, key=lambda name: sum(name in some for some in imports), default=None)


def _borrow(game: Module, lenders: Mapping[str, Module], name: str, home: Module) -> Module:
    """Put the copies in `home`, which is called `name`, and return it."""
    body, joined = home.tree.body, list(home.joined)
    for statement in [s for s in game.tree.body if isinstance(s, ast.ImportFrom)]:
        lender, taken = lenders.get(statement.module or ""), SymbolTable(home.tree).top.bound
        if not lender or (game.own and taken & {alias.name for alias in statement.names}):
            continue
        if copies := _copies(statement, lender, taken):
            joined.append(lender.path)
            if game.own:
                statement.module = name
            else:
                body.remove(statement)
            for one in copies:
                ast.increment_lineno(one, len(joined) * LINES_APART)
                imports = itertools.takewhile(
                    lambda s: isinstance(s, ast.Import | ast.ImportFrom), body
                )
                body.insert(len(list(imports)), one)
    return replace(home, joined=tuple(joined))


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
