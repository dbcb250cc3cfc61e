"""Finds every place where a name is written, and the scope that it belongs to."""

import ast
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bitarcade.source.names import children


@dataclass(eq=False)
class Scope:
    kind: Literal["module", "class", "function"]
    parent: "Scope | None" = None
    bound: set[str] = field(default_factory=set)
    globals: set[str] = field(default_factory=set)
    nonlocals: set[str] = field(default_factory=set)

    def functions_around(self) -> list["Scope"]:
        if self.parent is None:
            return []
        return [self.parent] * (self.parent.kind == "function") + self.parent.functions_around()

    def path_to(self, name: str) -> list["Scope"]:
        """The scopes that a look-up passes, ending in the one that holds the name."""
        path, scope, to_top = [self], self, False
        while scope.parent:
            to_top |= name in scope.globals and (scope is self or scope.kind != "class")
            visible = scope is self or scope.kind == "function"
            if visible and not to_top and name in scope.bound and name not in scope.nonlocals:
                break
            scope = scope.parent
            path.append(scope)
        return path


class NameUse(NamedTuple):
    """One spelling of a name: `node.field`, or one `item` of that list."""

    name: str
    scope: Scope
    node: ast.AST
    field: str
    item: int | None = None

    def respell(self, name: str) -> None:
        if self.item is None:
            setattr(self.node, self.field, name)
        else:
            getattr(self.node, self.field)[self.item] = name


_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class SymbolTable:
    """The variables, attributes, keyword arguments and imports of one module."""

    def __init__(self, tree: ast.Module) -> None:
        self.top = Scope("module")
        self.variables: list[NameUse] = []
        self.attributes: list[NameUse] = []
        self.calls: list[ast.Call] = []
        self.imports: list[tuple[ast.Import | ast.ImportFrom, Scope]] = []
        self.takes_keywords = False
        self._visit_all(children(tree), self.top)

    def _visit_all(self, nodes: list[ast.AST], scope: Scope) -> None:
        for node in nodes:
            self._visit(node, scope)

    def _bind(self, node: ast.AST, field: str, scope: Scope) -> None:
        name = getattr(node, field)
        (self.top if name in scope.globals else scope).bound.add(name)
        self.variables.append(NameUse(name, scope, node, field))

    def _visit(self, node: ast.AST, scope: Scope) -> None:
        if isinstance(node, ast.Name):
            if isinstance(node.ctx, ast.Load):
                self.variables.append(NameUse(node.id, scope, node, "id"))
            else:
                self._bind(node, "id", scope)
        elif isinstance(node, ast.Attribute):
            self.attributes.append(NameUse(node.attr, scope, node, "attr"))
            self._visit(node.value, scope)
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
            self._function(node, scope)
        elif isinstance(node, ast.ClassDef):
            self._bind(node, "name", scope)
            self._visit_all([*node.bases, *node.keywords, *node.decorator_list], scope)
            self._visit_all(list(node.body), Scope("class", scope))
        elif isinstance(node, _COMPREHENSIONS):
            first, *rest = node.generators
            self._visit(first.iter, scope)
            results = [part for part in children(node) if isinstance(part, ast.expr)]
            self._visit_all([first.target, *first.ifs, *rest, *results], Scope("function", scope))
        elif isinstance(node, ast.Global | ast.Nonlocal):
            (scope.globals if isinstance(node, ast.Global) else scope.nonlocals).update(node.names)
            self.variables += [
                NameUse(n, scope, node, "names", i) for i, n in enumerate(node.names)
            ]
        elif isinstance(node, ast.Import | ast.ImportFrom):
            self.imports.append((node, scope))
            for alias in node.names:
                if alias.name != "*":
                    self._bind(alias, "asname" if alias.asname else "name", scope)
        else:
            if isinstance(node, ast.Call):
                self.calls.append(node)
            elif isinstance(node, ast.ExceptHandler) and node.name:
                self._bind(node, "name", scope)
            self._visit_all(children(node), scope)

    def _function(
        self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda, scope: Scope
    ) -> None:
        inner = Scope("function", scope)
        self.takes_keywords |= node.args.kwarg is not None
        for part in children(node.args):
            if isinstance(part, ast.arg):
                self._bind(part, "arg", inner)
            else:
                self._visit(part, scope)
        if isinstance(node, ast.Lambda):
            self._visit(node.body, inner)
        else:
            self._bind(node, "name", scope)
            self._visit_all(list(node.decorator_list), scope)
            self._visit_all(list(node.body), inner)
