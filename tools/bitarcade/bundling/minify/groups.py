"""Splits a menu into groups of programs that are minified apart, each with its own copy of lib/."""

import ast
from collections.abc import Collection, Iterable, Mapping

from bitarcade.bundling.loading.plan import Groups, Plan
from bitarcade.bundling.minify.safety import can_minify, used_as_files
from bitarcade.source.import_graph import load_order, needs_among
from bitarcade.source.names import imports_in, names_in
from bitarcade.source.parsing import Module, parse_module


def loaded_by(modules: Mapping[str, Module], plan: Plan, places: Iterable[int]) -> list[str]:
    """The modules of the launcher, and of the programs at these places in its menu."""
    first = [name for run in plan.runs for name in run if modules[name].is_lib]
    chosen = [name for place in sorted(places) for name in plan.runs[place]]
    return load_order(["main", *first, *chosen], needs_among(modules))


def groups_of(modules: Mapping[str, Module], plan: Plan) -> Groups:
    """The smallest groups that can be minified. Programs that share a game or a helper are one."""
    shared = {*loaded_by(modules, plan, ()), *(name for name in modules if modules[name].is_lib)}
    places = {run[-1]: place for place, run in enumerate(plan.runs)}
    code = {game: set(loaded_by(modules, plan, [at])) - shared for game, at in places.items()}
    groups = []
    for game in code:
        group = load_order([game], lambda one: (it for it in code if code[it] & code[one]))
        own = {name: modules[name] for one in group for name in code[one] if modules[name].own}
        if not used_as_files(own) and all(can_minify(one, modules) for one in own.values()):
            groups.append(frozenset(places[one] for one in group))
    return tuple(dict.fromkeys(groups))


def interface(modules: Mapping[str, Module], launcher: Collection[str]) -> Module:
    """A stand-in that uses all that `modules` do of the launcher's, so those names are kept."""
    inside = names_in(modules[name].tree for name in launcher).everything()
    outside = names_in(module.tree for name, module in modules.items() if name not in launcher)
    imported = {alias.name for statement in outside.imports for alias in statement.names}
    lines = [f"import {name}" for name in launcher if modules[name].is_lib]
    lines += [f"_.{name}" for name in inside & (imported | outside.attributes | outside.keywords)]
    lines += [f"_.{name} = 0" for name in inside & outside.assigned_attributes]
    return parse_module("\n".join(lines), "", own=False)


def with_private_lib(modules: Mapping[str, Module], taken: Collection[str]) -> dict[str, Module]:
    """Put underscores before the names of the lib/ modules, until none of them is `taken`."""
    names = {name: f"_{name}" for name, module in modules.items() if module.is_lib}
    while any(new in taken for new in names.values()):
        names = {name: f"_{new}" for name, new in names.items()}
    for statement in imports_in(module.tree for module in modules.values()):
        if isinstance(statement, ast.ImportFrom):
            statement.module = names.get(statement.module or "", statement.module)
            continue
        for alias in (alias for alias in statement.names if alias.name in names):
            alias.name, alias.asname = names[alias.name], alias.asname or alias.name
    return {names.get(name, name): module for name, module in modules.items()}
