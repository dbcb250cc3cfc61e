"""Chooses which of our small modules to merge, so that the fullest game has the most room.

Merging two saves a game that uses both the cost of a module. A game that uses one pays for the
other's code as well, so a game of the user's is never made to.
"""

import ast
import itertools
from collections.abc import Collection, Mapping, Sequence

from bitarcade.bundling.loading import costs
from bitarcade.bundling.loading.merging import merge
from bitarcade.source.import_graph import load_order, needs_among
from bitarcade.source.names import bound_name, imported_modules, imports_in, names_in
from bitarcade.source.parsing import Module
from bitarcade.source.scopes import SymbolTable


def merge_small(
    modules: dict[str, Module], runs: Sequence[Sequence[str]], fixed: Collection[str]
) -> dict[str, Module]:
    """`fixed` are the modules that untouched code imports."""
    by_name = {"main", *fixed, *itertools.chain(*runs)}
    by_name |= {name for name, module in modules.items() if module.path.startswith("firmware/")}
    meanings = _movable(modules, by_name)
    if len(meanings) < 2:
        return modules
    size = costs.sizes(modules)
    needs = {name: set(needs_among(modules)(name)) for name in modules}
    starts = [[name for name in ("main", *fixed, *run) if name in modules] for run in runs]
    groups = {name: [name] for name in meanings}
    while pair := _best_pair(starts, needs, size, meanings, bool(fixed), modules):
        host, guest = pair
        groups[host] += groups.pop(guest)
        size[host] += size.pop(guest)
        meanings[host] |= meanings.pop(guest)
        needs[host] |= needs.pop(guest)
        needs = {n: {host if m == guest else m for m in them} - {n} for n, them in needs.items()}
    order = load_order(modules, needs_among(modules))
    return merge(modules, [sorted(group, key=order.index) for group in groups.values()])


def _best_pair(
    starts: Sequence[Sequence[str]],
    needs: Mapping[str, set[str]],
    size: Mapping[str, int],
    meanings: Mapping[str, dict[str, str]],
    all_own: bool,
    modules: Mapping[str, Module],
) -> tuple[str, str] | None:
    reach = {name: set(load_order([name], needs.__getitem__)) for name in needs}
    runs = [set().union(*(reach[name] for name in start)) for start in starts]
    own = [all_own or any(modules[name].own for name in run) for run in runs]
    now = [costs.kept(size[name] for name in run) for run in runs]
    best, chosen = sorted(now, reverse=True), None
    for one, other in itertools.combinations(sorted(meanings), 2):
        both = reach[one] | reach[other]
        if (
            size[one] + size[other] > costs.LATE_NODES
            or not any(one in run and other in run for run in runs)
            or any({one, other} & reach[between] for between in both - {one, other})
            or any(meanings[one].get(name, it) != it for name, it in meanings[other].items())
        ):
            continue
        then = [
            cost + costs.kept(size[name] for name in both - run) - costs.kept([0])
            if one in run or other in run
            else cost
            for run, cost in zip(runs, now, strict=True)
        ]
        fair = all(
            after <= before for after, before, theirs in zip(then, now, own, strict=True) if theirs
        )
        if fair and sorted(then, reverse=True) < best:
            best, chosen = sorted(then, reverse=True), (one, other)
    return chosen


def _movable(modules: Mapping[str, Module], by_name: set[str]) -> dict[str, dict[str, str]]:
    """Our modules whose names nothing needs, and what each of their globals stands for."""
    found = {
        name: _global_origins(name, module.tree)
        for name, module in modules.items()
        if not module.own and name not in by_name and costs.nodes(module) < costs.LATE_NODES
    }
    for statement in imports_in(module.tree for module in modules.values()):
        for name in found.keys() & imported_modules(statement):
            defined = (found[name].get(a.name) == f"{name}.{a.name}" for a in statement.names)
            if isinstance(statement, ast.Import) or not all(defined):
                del found[name]
    return found


def _global_origins(module: str, tree: ast.Module) -> dict[str, str]:
    names = names_in([tree])
    meanings = {name: "built in" for name in names.read if not names.bound[name]}
    meanings |= {name: f"{module}.{name}" for name in SymbolTable(tree).top.bound}
    for statement in names.imports:
        origin = getattr(statement, "module", "")
        meanings |= {bound_name(alias): f"{origin}.{alias.name}" for alias in statement.names}
    return meanings
