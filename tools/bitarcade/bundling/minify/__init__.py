"""Makes a program smaller without changing what it does. See docs/internals/minifying.md."""

import ast
from collections import Counter
from collections.abc import Mapping, Set
from dataclasses import replace
from enum import IntEnum
from functools import lru_cache

from bitarcade.bundling.loading.early import load_early
from bitarcade.bundling.loading.inlining import inline_rules
from bitarcade.bundling.loading.merging import merge
from bitarcade.bundling.loading.plan import Plan, arrange
from bitarcade.bundling.minify.fold import ConstantFolder, Constants
from bitarcade.bundling.minify.groups import interface, loaded_by, with_private_lib
from bitarcade.bundling.minify.rename import alias_parameters, rename
from bitarcade.bundling.minify.safety import (
    SETTINGS,
    can_minify,
    names_to_keep,
    settable_names,
    unreachable_functions,
    used_as_files,
)
from bitarcade.bundling.minify.shake import shake
from bitarcade.hexes.runtimes import firmware_names
from bitarcade.hexes.storage import chunks
from bitarcade.models import BUILT_IN
from bitarcade.source import printing
from bitarcade.source.import_graph import load_order, needs_among
from bitarcade.source.names import Names, imported_by, imported_modules, names_in
from bitarcade.source.parsing import LINES_APART, Module, parse_module
from bitarcade.source.printing import Text
from bitarcade.source.scopes import SymbolTable
from bitarcade.source.stripping import strip_source


class Level(IntEnum):
    """How much is taken out of the user's files. Ours are minified as far as those allow."""

    AS_WRITTEN = 0
    STRIPPED = 1
    """Comments, docstrings, annotations and spare spaces are gone."""
    MINIFIED = 2
    """Constants folded, dead code dropped and names shortened, if safe; else STRIPPED."""


def minify(modules: Mapping[str, Module], plan: Plan, room: int, level: Level) -> dict[str, Text]:
    """The code to store for each module that is still needed, by module name.

    `room` is the number of chunks to aim for. `modules` are left as they were.
    """
    sources = [(name, one.path, one.source, one.own, one.makecode) for name, one in modules.items()]
    texts = _remembered(repr((sources, plan, room, level)))
    if not texts:
        texts |= _minify(modules, plan, room, level)
    return dict(texts)


@lru_cache(maxsize=16)  # Each of a pupil's tests builds the same program.
def _remembered(job: str) -> dict[str, Text]:
    return {}


def _minify(modules: Mapping[str, Module], plan: Plan, room: int, level: Level) -> dict[str, Text]:
    groups = [{n: modules[n] for n in loaded_by(modules, plan, one)} for one in plan.isolated]
    apart = {name: module for group in groups for name, module in group.items()}
    launcher = loaded_by(modules, plan, ()) if groups else []
    callers = {"": interface(apart, launcher)} if groups else {}
    modules = {n: m for n, m in modules.items() if n not in apart or n in launcher or m.is_lib}
    untouched = {name: module for name, module in modules.items() if module.own}
    files = used_as_files(untouched)
    if level is Level.MINIFIED and all(
        can_minify(module, modules) for module in untouched.values()
    ):
        untouched = {name: module for name, module in untouched.items() if name in files}
    whole = {
        name: module.source
        if level is Level.AS_WRITTEN or name in files
        else strip_source(module.source, module.tree)
        for name, module in untouched.items()
    }
    rest = {name: module for name, module in modules.items() if name not in untouched}
    editable = level is Level.AS_WRITTEN and bool(untouched)
    minified = _rewrite(rest, untouched | callers, plan, editable) if rest else {}
    for group in groups:
        private = {n: m for n, m in _rewrite(group, callers, plan).items() if n not in launcher}
        minified |= with_private_lib(private, {*modules, *apart, *minified})
    load_early(untouched | minified, plan.runs, whole)
    texts = {name: Text(code, None) for name, code in whole.items()}
    room -= sum(_chunks(*item) for item in texts.items())
    # The user's game is minified only if heap is short, and each line's number takes some.
    crowded = any(module.own and name in plan.games for name, module in minified.items())
    # Heap is short in a menu of our games too: they share a larger lib/ than any of them needs.
    crowded |= len(plan.runs) > 1 and not any(m.own for m in (modules | apart).values())
    return texts | _lay_out(minified, room, crowded)


def minify_library(
    modules: Mapping[str, Module], private: Set[str], hosts: Mapping[str, str]
) -> dict[str, Module]:
    """Minify for callers that are not written yet. Parameters stay, as do names not `private`.

    Each module that is a key of `hosts` goes inside its host. Any module of the result can stand
    in for its source, beside the sources of the others, as it must once a pupil has changed it.
    """
    modules = _copies(modules)
    names = {name: names_in([module.tree]) for name, module in modules.items()}
    tops = (SymbolTable(module.tree).top.bound for module in modules.values())
    public = {name for top in tops for name in top if not name.startswith("_")} - private
    _fold(modules, names, names_in([]), Names(bound=Counter(public)))
    nodes = [node for module in modules.values() for node in ast.walk(module.tree)]
    public |= {node.arg for node in nodes if isinstance(node, ast.arg)} - {"self"}
    public |= settable_names(modules.values())
    users = Counter(name for one in names.values() for name in one.attributes | one.bound.keys())
    attributes = {name for one in names.values() for name in one.attributes}
    public |= {name for name in attributes if users[name] > 1}
    shake(modules, modules, public)
    modules = merge(modules, [[host, guest] for guest, host in hosts.items()])
    for host in hosts.values():  # The host's class may inherit from the guest's.
        modules[host].tree.body.sort(key=_is_hosts_class)
    for module in modules.values():
        alias_parameters(module.tree)
    rename(modules, public, firmware_names(), for_user=True)
    return modules


def _is_hosts_class(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.ClassDef) and statement.lineno < LINES_APART


def _copies(modules: Mapping[str, Module]) -> dict[str, Module]:
    return {
        name: replace(module, tree=parse_module(module.source, module.path, own=False).tree)
        for name, module in modules.items()
    }


def _rewrite(
    modules: Mapping[str, Module],
    untouched: Mapping[str, Module],
    plan: Plan,
    editable: bool = False,
) -> dict[str, Module]:
    """Rewrite `modules` together, keeping every name that the untouched `untouched` may use.

    If those are `editable` in the hex, a name that an edit adds must work or raise an error.
    """
    if plan.isolated:
        runs = [run for run in plan.runs if run[-1] in modules or run[-1] in untouched]
        plan = replace(plan, runs=runs)
    modules = _copies(modules)
    names = {name: names_in([module.tree]) for name, module in modules.items()}
    outside = names_in(caller.tree for caller in untouched.values())
    pinned = outside.everything() | outside.words()
    imported = imported_by(caller.tree for caller in untouched.values())
    exposed = names_in([])  # What code that works out names as it runs can reach.
    if outside.dynamic:
        theirs = imported_by(caller.tree for caller in untouched.values() if caller.own)
        reached = load_order(theirs & modules.keys(), needs_among(modules))
        exposed = names_in(modules[name].tree for name in reached)
        pinned |= exposed.everything() - unreachable_functions(outside, modules)
    settable = settable_names(modules.values()) if editable else set()
    outside.assigned_attributes |= settable & SETTINGS
    _fold(modules, names, outside, exposed)
    own = [module for module in (*modules.values(), *untouched.values()) if module.own]
    pinned |= names_to_keep(own, {*modules, *untouched})
    if plan.games:
        pinned.add("play")  # The launcher looks it up by name.
    roots = ["main", *(run[-1] for run in plan.runs if run), *imported]
    needed = shake(modules, roots, pinned, [name for run in plan.runs for name in run[:-1]])
    inline_rules(modules, plan.games, pinned)
    modules = {name: module for name, module in modules.items() if name in needed}
    modules = arrange(modules, plan, untouched.values())
    rename(modules, pinned | settable, firmware_names(), for_user=bool(own))
    return modules


def _fold(
    modules: Mapping[str, Module], names: Mapping[str, Names], outside: Names, exposed: Names
) -> None:
    changeable = {n for found in (outside, *names.values()) for n in found.assigned_attributes}
    changeable.update(exposed.bound)
    if any(found.read["setattr"] for found in (outside, *names.values())):
        changeable.update(name for found in names.values() for name in found.bound)
    statements = [s for found in (outside, *names.values()) for s in found.imports]
    imported = {name for statement in statements for name in imported_modules(statement)}
    identity = any(names[name].asks_identity for name in modules if modules[name].own)
    constants: dict[str, Constants] = {}
    for name in load_order(modules, needs_among(modules)):
        folder = ConstantFolder(
            names[name],
            modules[name],
            main=None if name == "main" and name in imported else name == "main",
            changeable=changeable | _starred(names[name]),
            identity=identity or outside.asks_identity,
            imported=constants,
        )
        folder.visit(modules[name].tree)
        constants[name] = folder.constants


def _starred(names: Names) -> Set[str]:
    """The names that `import *` may bring into a module."""
    sources = {imported_modules(s)[0] for s in names.imports if s.names[0].name == "*"}
    return names.bound.keys() if sources - BUILT_IN else firmware_names() if sources else set()


def _lay_out(modules: Mapping[str, Module], room: int, crowded: bool) -> dict[str, Text]:
    """Keep error lines exact. Our files give that up one by one to fit, or all if `crowded`."""
    lines = {
        name: list(printing.lines_of(module.tree.body, breaks=module.own))
        for name, module in modules.items()
    }
    texts = {
        name: printing.in_place(lines[name])
        if module.own
        else printing.compact(lines[name], tight=False)
        for name, module in modules.items()
    }
    over = sum(_chunks(name, text) for name, text in texts.items()) - room
    # lib/ goes first: a pupil is likelier to have changed a game.
    for name in sorted(modules, key=lambda name: not modules[name].path.startswith("lib/")):
        if (over > 0 or crowded) and not modules[name].own:
            tight = printing.compact(lines[name], tight=True)
            if (saved := _chunks(name, texts[name]) - _chunks(name, tight)) or crowded:
                texts[name], over = tight, over - saved
    return {
        name: texts[name]._replace(renamings=module.renamings, paths=(module.path, *module.joined))
        for name, module in modules.items()
    }


def _chunks(name: str, text: Text) -> int:
    return chunks(f"{name}.py", len(text.code.encode()))
