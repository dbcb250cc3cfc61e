"""Moves functions out of a program that is too large for a V1 to compile in one piece."""

import ast
import builtins
import copy
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from bitarcade.bundling.loading import costs
from bitarcade.source import api
from bitarcade.source.import_graph import load_order, needs_among
from bitarcade.source.names import bound_name, imported_modules, imports_in, names_in
from bitarcade.source.parsing import Module
from bitarcade.source.scopes import Spot, Survey

_MARGIN = 30  # A game that is split at all is not left at the very limit.
_BUILT_IN = {name for name in dir(builtins) if not name.startswith("_")}


def split_large(
    modules: dict[str, Module], runs: Sequence[Sequence[str]], fixed: Collection[str]
) -> dict[str, Module]:
    """`fixed` are the modules that untouched code imports. It may assign to their names."""
    modules = dict(modules)
    whole = imports_in(one.tree for name, one in modules.items() if one.own or name != "main")
    fixed = {*fixed, *(a.name for s in whole if isinstance(s, ast.Import) for a in s.names)}
    size = costs.sizes(modules)
    for *before, name in (run or ["main"] for run in runs):
        program, part_name = modules.get(name), f"{name}_2"
        if not program or program.makecode or name in fixed or part_name in {*modules, *fixed}:
            continue
        loaded = load_order((one for one in before if one in modules), needs_among(modules))
        free = costs.HEAP - costs.kept(size[one] for one in loaded)
        excess = size[name] - costs.most_nodes(free)
        movable = _movable(program, {*modules, *fixed}.difference(loaded)) if excess > 0 else []
        if moved := _choose(movable, excess + _MARGIN):
            modules[part_name] = _split_off(program, moved, part_name)
            size |= costs.sizes({name: program, part_name: modules[part_name]})
    return modules


def _movable(program: Module, late: Collection[str]) -> list[list[ast.FunctionDef]]:
    """Each function that can work from another module, with those that it calls.

    Those that need one of the `late` modules come last. The user's file gives up none of them,
    as its imports must stay where they are.
    """
    body = program.tree.body
    writes = Counter(spot.name for spot in _globals(body) if not _is_read(spot))
    functions = {
        s.name: s
        for s in body
        if isinstance(s, ast.FunctionDef) and writes[s.name] == 1 and _runs_nothing(s)
    }
    first = min((function.lineno for function in functions.values()), default=0)
    imports: dict[str, str] = {}
    for statement in imports_in([program.tree]):
        module = imported_modules(statement)[0]
        if statement.names[0].name == "*" and (module != "microbit" or statement.lineno > first):
            return []  # It could give any name a new meaning.
        if statement in body:
            imports |= {
                bound_name(a): module for a in statement.names if writes[bound_name(a)] == 1
            }
    if any(statement.names[0].name == "*" for statement in imports_in([program.tree])):
        # The star may have given one of these a new meaning, as it does `scale`.
        brought = api.members("microbit", "v2") or ()
        imports = {name: module for name, module in imports.items() if name not in brought}
    reads = {name: sorted({s.name for s in _globals([f])}) for name, f in functions.items()}
    found, early = [], _used_too_early(body, functions, reads)
    for name in functions:
        needed = load_order([name], lambda one: reads.get(one, ()))
        others = [one for one in needed if one not in functions and one not in imports]
        waits = any(imports.get(one, "") in late for one in needed)
        if all(one in _BUILT_IN and not writes[one] for one in others) and early.isdisjoint(needed):
            found.append((waits, [functions[one] for one in needed if one in functions]))
    return [
        group
        for waits, group in sorted(found, key=lambda pair: pair[0])
        if not (waits and program.own) and all(function.name != "play" for function in group)
    ]


def _used_too_early(
    body: list[ast.stmt], functions: Mapping[str, ast.FunctionDef], reads: Mapping[str, list[str]]
) -> set[str]:
    """The functions that may be asked for above their `def`. That has to stay an error."""
    early = set()
    for statement in body:
        if not isinstance(statement, ast.FunctionDef | ast.ClassDef):
            used = load_order(names_in([statement]).read, lambda one: reads.get(one, ()))
            early |= {n for n in used if n in functions and functions[n].lineno > statement.lineno}
    return early


def _globals(body: Sequence[ast.stmt]) -> list[Spot]:
    survey = Survey(ast.Module(list(body), []))
    return [spot for spot in survey.variables if spot.scope.path_to(spot.name)[-1] is survey.top]


def _is_read(spot: Spot) -> bool:
    return isinstance(spot.node, ast.Name) and isinstance(spot.node.ctx, ast.Load)


def _runs_nothing(function: ast.FunctionDef) -> bool:
    """Whether it is the same whenever its `def` is reached, and imports nothing when called."""
    inside = names_in([function])
    return not (function.decorator_list or names_in([function.args]).read or inside.imports)


def _choose(groups: list[list[ast.FunctionDef]], wanted: float) -> list[ast.FunctionDef]:
    chosen: list[ast.FunctionDef] = []
    for group in groups:
        more = sorted({*chosen, *group}, key=lambda function: function.lineno)
        if costs.nodes_in(chosen) < wanted and costs.nodes_in(more) <= costs.LATE_NODES:
            chosen = more
    return chosen


def _split_off(program: Module, moved: list[ast.FunctionDef], part_name: str) -> Module:
    body, used = program.tree.body, {spot.name for spot in _globals(moved)}
    imports = [s for s in body if isinstance(s, ast.Import | ast.ImportFrom)]
    heading = copy.deepcopy(imports)
    for statement in heading:
        statement.names = [alias for alias in statement.names if bound_name(alias) in used]
    load = ast.ImportFrom(part_name, [ast.alias(function.name) for function in moved], 0)
    body[body.index(moved[0])] = ast.copy_location(load, moved[0])
    body[:] = [statement for statement in body if statement not in moved]
    if not program.own:  # Nothing else asks for what only the moved functions used.
        left = names_in(body).read
        for statement in imports:
            statement.names = [
                a for a in statement.names if left[bound_name(a)] or bound_name(a) not in used
            ]
        body[:] = [statement for statement in body if getattr(statement, "names", True)]
    part = sorted([*(s for s in heading if s.names), *moved], key=lambda s: s.lineno)
    return replace(program, tree=ast.Module(list(part), []))
