"""Finds what minifying must leave alone in the user's code. docs/internals/minifying.md."""

import ast
from collections import defaultdict
from collections.abc import Collection, Mapping

from bitarcade.models import BUILT_IN
from bitarcade.source.names import Names, imported_by, imported_modules, names_in
from bitarcade.source.parsing import Module

# Syntax that only V2, or neither board, has.
_UNUSUAL = (ast.JoinedStr, ast.NamedExpr, ast.Match, ast.AsyncFunctionDef, ast.Await)
_PRINTERS = {"format", "print", "repr", "str"}
_NAMING_ERRORS = {"AttributeError", "BaseException", "Exception", "ImportError", "NameError"}
SETTINGS = frozenset({"SOUND", "presses", "watchers"})
"""The globals of lib/ that its docs let a program change."""


def settable_names(modules: Collection[Module]) -> set[str]:
    """The public names that would fail in silence if shortened, since any attribute can be set.

    Names as short as the minifier's own are among them, so that `A` never means something else.
    """
    body = [statement for module in modules for statement in module.tree.body]
    members = [member for one in body if isinstance(one, ast.ClassDef) for member in one.body]
    names = names_in(members).assigned_attributes | SETTINGS | {"A", "B", "AB", "x", "y"}
    names |= {one.name for one in members if isinstance(one, ast.FunctionDef)}
    names |= names_in(one for one in members if isinstance(one, ast.Assign)).bound.keys()
    return {name for name in names if not name.startswith("_")}


def can_minify(module: Module, modules: Mapping[str, Module]) -> bool:
    names = names_in([module.tree])
    starred = {imported_modules(s)[0] for s in names.imports if s.names[0].name == "*"}
    return not (
        names.dynamic
        or names.read["const"]  # V2 puts a const() in place of its name in every scope.
        or "asm_thumb" in names.attributes
        or starred & modules.keys()
        or any(isinstance(node, _UNUSUAL) for node in ast.walk(module.tree))
    )


def unreachable_functions(caller: Names, modules: Mapping[str, Module]) -> set[str]:
    """The functions that no computed name can reach, because the caller never holds a module."""
    whole = (s for s in caller.imports if isinstance(s, ast.Import) or s.names[0].name == "*")
    if any(modules.keys() & imported_modules(statement) for statement in whole):
        return set()
    if {"__import__", "exec", "modules"} & (caller.everything() | caller.words()):
        return set()
    trees = [module.tree for module in modules.values()]
    classes = names_in(s for tree in trees for s in tree.body if isinstance(s, ast.ClassDef))
    names = names_in(trees)
    return names.functions - names.attributes - classes.bound.keys()


def used_as_files(own: Mapping[str, Module]) -> set[str]:
    """The modules whose text the program may read or write."""
    names = names_in(module.tree for module in own.values())
    if not (names.read["open"] or "os" in imported_by(m.tree for m in own.values())):
        return set()
    files = [text for text in names.strings if text.endswith(".py")]
    if all(text[:-3].isidentifier() for text in files):
        return {text[:-3] for text in files} & own.keys()
    # The name is put together as the program runs.
    return own.keys() - ({"main"} - names.words())


def names_to_keep(own: Collection[Module], known: Collection[str]) -> set[str]:
    """The names that these modules may show, or share with code that is not in the bundle."""
    trees = [module.tree for module in own]
    names = names_in(trees)
    keep = names.words() | _in_caught_errors(trees)
    for statement in names.imports:
        if not all(name in known or name in BUILT_IN for name in imported_modules(statement)):
            keep |= names.everything() if statement.names[0].name == "*" else names.attributes
    return keep


def printable_names(modules: Collection[Module]) -> set[ast.AST]:
    """The functions and parameters whose names the firmware may print for the user's code."""
    own = [module.tree for module in modules if module.own and module.makecode is None]
    nodes = [node for tree in own for node in ast.walk(tree)]
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
    shown: set[ast.AST] = {name for function in functions for name in function.args.kwonlyargs}
    names = names_in(own)
    if _PRINTERS.isdisjoint({*names.read, *names.attributes}):
        return shown
    for function in functions:
        if any(isinstance(node, ast.Yield | ast.YieldFrom) for node in ast.walk(function)):
            shown.add(function)
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    values = {node.id for node in nodes if isinstance(node, ast.Name) and node not in called}
    functions += (s for m in modules for s in m.tree.body if isinstance(s, ast.FunctionDef))
    return shown | {function for function in functions if function.name in values}


def _in_caught_errors(trees: list[ast.Module]) -> set[str]:
    """The names that could be in an error which the program catches and looks at."""
    definitions: dict[str, list[ast.AST]] = defaultdict(list)
    guarded: list[ast.AST] = []
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            definitions[node.name].append(node)
        elif isinstance(node, ast.Try) and any(map(_looks_at_names, node.handlers)):
            guarded += node.body
    keep: set[str] = set()
    while guarded:
        names = names_in(guarded)
        new = {*names.read, *names.attributes} - keep
        keep |= new
        guarded = [node for name in new for node in definitions[name]]
    return keep


def _looks_at_names(handler: ast.ExceptHandler) -> bool:
    if not (handler.name and handler.type and names_in(handler.body).read[handler.name]):
        return False
    return not _NAMING_ERRORS.isdisjoint(names_in([handler.type]).read)
