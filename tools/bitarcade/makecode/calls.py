"""Translates MakeCode's calls and names to lib/makecode/, and reports each unsupported one."""

import ast

from bitarcade.makecode import catalog
from bitarcade.makecode.catalog import BUILTINS, METHODS, NAMESPACES, Entry, dotted, plain
from bitarcade.makecode.diagnostics import Diagnostics
from bitarcade.makecode.inference import ProgramInfo, base
from bitarcade.makecode.markers import CALL, SET, call, lambda_of, marker_of, ours
from bitarcade.makecode.missing import missing_feature
from bitarcade.makecode.templates import BadArgument, Value, expand

_LISTED = 12
_USE_MAKECODE = "Do without it, or use the hex that MakeCode downloads."
_EXTENSION = f"MakeCode extensions are not supported. {_USE_MAKECODE}"
_NUMBERS = {"Infinity": "float('inf')", "NaN": "float('nan')"}


class Calls(ast.NodeTransformer):
    def __init__(self, program: ProgramInfo, diagnostics: Diagnostics) -> None:
        self.program = program
        self.diagnostics = diagnostics
        self._statement: ast.expr | None = None

    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        self._statement = node.value
        node.value = self.visit(node.value)
        match node.value:
            case ast.Constant():
                return ast.Pass()
            case ast.Call(args=[ast.Attribute() | ast.Subscript() as target, value]):
                if marker_of(node.value) == SET:
                    target.ctx = ast.Store()
                    return ast.Assign([target], value)
        return node

    def value(self, node: ast.expr) -> Value:
        kind = self.program.kind(node)  # First, since visiting changes the node.
        return Value(self.visit(node), kind)

    def fill(self, template: str, **arguments: ast.expr) -> ast.expr:
        return expand(template, self.program, {n: self.value(a) for n, a in arguments.items()})

    def _report(self, node: ast.expr) -> None:
        name, unsupported = dotted(node), self.diagnostics.unsupported
        owner, _, member = name.rpartition(".")
        if feature := missing_feature(name):
            what = f"bitarcade's MakeCode does not support {feature}."
            uses = f"This line uses {name}. " if feature != name else ""
            self.diagnostics.add(node.lineno, what, uses + _USE_MAKECODE)
        elif choices := catalog.members(owner):
            listing = ", ".join(sorted(choices)[:_LISTED]) + ", and more" * (len(choices) > _LISTED)
            unsupported(node.lineno, name, member, choices, f"It has: {listing}.", f"{owner}.")
        elif (first := name.partition(".")[0]) in NAMESPACES:
            unsupported(node.lineno, name, first, (), _USE_MAKECODE)
        else:
            known = [*NAMESPACES, *self.program.names.bound]
            unsupported(node.lineno, name, first, known, _EXTENSION)

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if self.program.names.bound[node.id] or node.id in self.program.shared:
            return node
        if node.id in BUILTINS or node.id == "str":
            return ours(node.id)
        if node.id in _NUMBERS:
            return self.fill(_NUMBERS[node.id])
        if entry := self.program.function(node):
            return self._as_function(entry, node.lineno)
        known = [*self.program.names.bound, *BUILTINS, *catalog.members(""), "True", "False"]
        self.diagnostics.unsupported(node.lineno, f"function or variable {node.id}", node.id, known)
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        if entry := self.program.constant(node):
            return self.fill(entry.template)
        if entry := self.program.function(node):
            return self._as_function(entry, node.lineno)
        if self.program.is_foreign(node):
            self._report(node)
            return node
        kind = base(self.program.kind(node.value))
        if self._is_own_member(node):
            node.value = self.visit(node.value)
        elif node.attr == "length" and isinstance(node.ctx, ast.Load):
            return self.fill("len(items)", items=node.value)
        elif plain(node.attr) in METHODS.get(kind, ()):
            self.diagnostics.add(
                node.lineno,
                f"{node.attr} is a method of a {kind}, so it needs brackets.",
                "For a sprite's place, use get, set or change with a LedSpriteProperty."
                * (kind == "sprite"),
            )
        else:
            self._no_member(node, "property")
        return node

    def _as_function(self, entry: Entry, line: int) -> ast.expr:
        """A MakeCode function that is passed on, as in basic.forever(game.game_over)."""
        needed = [name for name, default in entry.parameters.items() if not default]
        given = {name: Value(ast.Name(name, ast.Load())) for name in needed}
        return lambda_of(needed, self._apply(entry, given, line))

    def visit_Call(self, node: ast.Call) -> ast.expr:
        alone = node is self._statement
        if entry := self.program.function(node.func):
            return self._apply(entry, self._arguments(entry, node), node.lineno, alone)
        match node.func:
            case ast.Attribute(receiver) if self.program.kind(receiver) == "extension":
                self.visit(receiver)
                return node  # Making it is refused, and we know nothing of its methods.
            case ast.Attribute(receiver) if not self.program.is_foreign(node.func):
                if entry := self.program.method(node):
                    given = {"self": self.value(receiver), **self._arguments(entry, node)}
                    return self._apply(entry, given, node.lineno, alone)
                if not self._is_own_member(node.func):
                    self._no_member(node.func, "method")
                    node.func = ast.Constant(None)
            case ast.Name(name) if name in BUILTINS and name not in self.program.functions:
                if not self.program.names.bound[name] or self.program.kind(node.func):
                    return self._builtin(name, node)
        self.generic_visit(node)
        return call(CALL, node)

    def _builtin(self, name: str, node: ast.Call) -> ast.expr:
        if name == "int" and len(node.args) == 1 and not node.keywords:
            kind = self.program.kind(node.args[0])
            if kind == "text" or (kind == "number" and self.program.has_floats):
                number = "parse_float(value)" if kind == "text" else "value"
                return self.fill(f"whole(int, {number})", value=node.args[0])
        template = {"print": "TEXT(value)", "range": "WHOLE(value)"}.get(name, "value")
        arguments = [
            self.visit(a) if isinstance(a, ast.Starred) else self.fill(template, value=a)
            for a in node.args
        ]
        return ast.Call(ours(name), arguments, [self.visit(keyword) for keyword in node.keywords])

    def _is_own_member(self, node: ast.Attribute) -> bool:
        own = node.attr in self.program.attributes
        return own and base(self.program.kind(node.value)) not in METHODS

    def _no_member(self, node: ast.Attribute, what: str) -> None:
        kind = base(self.program.kind(node.value))
        if kind in METHODS:
            what, known = f"{kind} {what}", [entry.name for entry in METHODS[kind].values()]
        else:
            known = [entry.name for table in METHODS.values() for entry in table.values()]
            known += self.program.attributes
        self.diagnostics.unsupported(node.end_lineno or 1, f"{what} {node.attr}", node.attr, known)
        self.visit(node.value)

    def _arguments(self, entry: Entry, node: ast.Call) -> dict[str, Value]:
        given = dict(zip(entry.parameters, map(self.value, node.args), strict=False))
        names = {plain(name): name for name in entry.parameters}
        for keyword in node.keywords:
            given.setdefault(names.get(plain(keyword.arg or ""), ""), self.value(keyword.value))
        needed = {name for name, default in entry.parameters.items() if not default}
        if (
            len(given) != len(node.args) + len(node.keywords)
            or not needed <= set(given) <= set(entry.parameters)
            or any(isinstance(argument, ast.Starred) for argument in node.args)
        ):
            self.diagnostics.add(
                node.lineno,
                f"{entry.name} does not take these arguments.",
                f"Call it as {entry.name}({entry.signature}).",
            )
        return given

    def _apply(
        self, entry: Entry, given: dict[str, Value], line: int, alone: bool = False
    ) -> ast.expr:
        defaults = {
            name: Value(ast.Constant(ast.literal_eval(default or "None")))
            for name, default in entry.parameters.items()
        }
        try:
            return expand(entry.template, self.program, defaults | given, alone=alone)
        except BadArgument as error:
            self.diagnostics.add(line, f"{entry.name} {error.args[0]}", error.args[1])
            return ast.Constant(None)
