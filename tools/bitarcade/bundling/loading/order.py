"""Orders modules so that each follows what it needs, and large ones compile in an empty heap."""

import ast
from collections.abc import Mapping
from itertools import takewhile

from bitarcade.models import BUILT_IN, MODELS
from bitarcade.source import api
from bitarcade.source.import_graph import load_order
from bitarcade.source.names import bound_name, imported_by, imported_modules, imports_in, names_in
from bitarcade.source.parsing import Module
from bitarcade.source.scopes import SymbolTable


class Movable:
    """Which imports mean the same wherever they stand. Only those of our modules can."""

    def __init__(self, modules: Mapping[str, Module]) -> None:
        ours = {name: module for name, module in modules.items() if not module.own}
        self._exports = {name: SymbolTable(module.tree).top.bound for name, module in ours.items()}
        self._needs = {name: imported_by([module.tree]) for name, module in ours.items()}
        own = names_in(module.tree for module in modules.values() if module.own)
        whole = {a.name for s in own.imports if isinstance(s, ast.Import) for a in s.names}
        # After `sound.beep = mine`, it matters who has imported `beep` already.
        self._patched = {
            name for name in whole & ours.keys() if self._exports[name] & own.assigned_attributes
        }

    def cannot_fail(self, statement: ast.stmt) -> bool:
        """Whether it imports from a module of ours, and only names that are there."""
        match statement:
            case ast.ImportFrom(str(source), names, 0) if source in self._exports:
                return {alias.name for alias in names} <= self._exports[source]
        return False

    def __call__(self, statement: ast.Import | ast.ImportFrom, module: Module) -> bool:
        sources = imported_modules(statement)
        whole = isinstance(statement, ast.Import) and self._exports.keys() >= set(sources)
        if not (whole or self.cannot_fail(statement)):
            return False  # If it fails, it must do so on its own line.
        if not module.own:
            return True
        loaded = load_order(sources, lambda name: self._needs.get(name, ()))
        if any(n in self._patched or not (n in self._exports or n in BUILT_IN) for n in loaded):
            return False
        stars = [s for s in imports_in([module.tree]) if s.names[0].name == "*"]
        if not all(imported_modules(star)[0] in BUILT_IN for star in stars):
            return False
        return not any(_may_bring(star, alias) for star in stars for alias in statement.names)


def _may_bring(star: ast.Import | ast.ImportFrom, alias: ast.alias) -> bool:
    """Whether `from microbit import *` or its like has this name too, as it has `scale`."""
    found = (api.members(imported_modules(star)[0], model) for model in MODELS)
    return any(bound_name(alias) in (names or ()) for names in found)


def largest_first(modules: Mapping[str, Module], movable: Movable) -> None:
    """Put each module's opening imports of our modules in order of size."""
    inside = {name: names_in([module.tree]) for name, module in modules.items() if not module.own}
    size = {name: names.read.total() + names.bound.total() for name, names in inside.items()}
    for module in modules.values():
        body = module.tree.body
        opening = list(takewhile(lambda s: isinstance(s, ast.Import | ast.ImportFrom), body))
        if max(names_in(opening).bound.values(), default=1) > 1:
            continue  # A name is imported twice, so the order decides what it means.
        slots = [
            index
            for index, statement in enumerate(opening)
            if isinstance(statement, ast.ImportFrom) and movable(statement, module)
        ]
        lines = [body[index].lineno for index in slots]
        ordered = sorted((body[i] for i in slots), key=lambda s: -size[getattr(s, "module", "")])
        for index, line, statement in zip(slots, lines, ordered, strict=True):
            body[index] = statement
            if module.own:  # The user's file is stored on its own line numbers.
                statement.lineno = line
