"""Constant folding: substitutes constants, and drops the branches that then cannot run."""

import ast
import copy
import operator
from collections.abc import Callable, Mapping, Set
from typing import Any

from bitarcade.makecode.markers import number_in
from bitarcade.source.names import Names, bound_name, is_main_guard, names_in
from bitarcade.source.parsing import Module
from bitarcade.source.stripping import is_docstring

Constants = dict[str, ast.expr]

_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.BitOr: operator.or_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.Gt: operator.gt,
}
_SMALL_INT = 2**30
_SHORT_STRING = 3
_AFFECTS_SCOPE = (ast.Yield, ast.YieldFrom, ast.Global, ast.Nonlocal)
_UNKNOWN = object()


class ConstantFolder(ast.NodeTransformer):
    """Folds one module. An UPPER_CASE name that is bound just once is a constant."""

    def __init__(
        self,
        names: Names,
        module: Module,
        *,
        main: bool | None,
        changeable: Set[str],
        identity: bool,
        imported: Mapping[str, Constants],
    ) -> None:
        """`main` is None if it may be imported too. With `identity`, no object may be copied."""
        self.constants: Constants = {}
        self._names = names
        self._own = module.own
        self._identity = identity
        self._kept: set[ast.stmt] = set()
        self._functions: list[ast.FunctionDef] = []
        self._lines = module.source.encode().split(b"\n")
        self._main = main
        self._changeable = changeable
        self._imported = imported

    def visit_Module(self, node: ast.Module) -> ast.Module:
        # Each constant reaches only the code below it, which cannot run before it is set.
        body: list[ast.stmt] = []
        for statement in node.body:
            for folded in self._block([statement]):
                self._learn(folded)
                body.append(folded)
        node.body = body
        return node

    def _learn(self, statement: ast.stmt) -> None:
        match statement:
            case ast.Assign(targets=[ast.Name(id=name)], value=value) if self._is_constant(name):
                known = _value(value)
                long = isinstance(known, str | bytes) and len(known) > _SHORT_STRING
                small = known is None or (isinstance(known, int) and abs(known) < _SMALL_INT)
                if self._identity and not small:
                    return
                if known is not _UNKNOWN and not (long and self._names.read[name] != 1):
                    self.constants[name] = value
            case ast.ImportFrom(module=str(module), level=0):
                theirs = self._imported.get(module, {})
                for alias in statement.names:
                    if alias.name in theirs and self._is_constant(bound_name(alias)):
                        self.constants[bound_name(alias)] = theirs[alias.name]

    def _is_constant(self, name: str) -> bool:
        return name.isupper() and self._names.bound[name] == 1 and name not in self._changeable

    def _block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        block: list[ast.stmt] = []
        for statement in statements:
            if not is_docstring(statement):
                folded = self.visit(statement)
                block += folded if isinstance(folded, list) else [folded]
        return block

    def generic_visit(self, node: ast.AST) -> ast.AST:
        for field in node._fields:
            value = getattr(node, field, None)
            if field in ("annotation", "returns") and not isinstance(node, ast.AnnAssign):
                setattr(node, field, None)
            elif isinstance(value, ast.AST):
                if value._fields:
                    setattr(node, field, self.visit(value))
            elif value and isinstance(value, list):
                if isinstance(value[0], ast.stmt):
                    value[:] = self._block(value) or [ast.copy_location(ast.Pass(), value[0])]
                else:
                    value[:] = [self.visit(v) if isinstance(v, ast.AST) else v for v in value]
        return node

    def visit_Constant(self, node: ast.Constant) -> ast.Constant:
        # MicroPython may round 0.001 and 1e-3 differently, and V1 refuses 1_000: keep the spelling.
        if type(node.value) in (int, float):
            text = self._lines[node.lineno - 1][node.col_offset : node.end_col_offset].decode()
            if isinstance(node.value, float) or "_" in text:
                node.kind = text[1:] if text.startswith("0.") and text[2:3].isdigit() else text
        else:
            node.kind = None
        return node

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.expr:
        return node

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id in self.constants and isinstance(node.ctx, ast.Load):
            value = copy.deepcopy(self.constants[node.id])
            for part in ast.walk(value):
                ast.copy_location(part, node)
            return value
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.stmt:
        self._functions.append(node)
        self.generic_visit(node)
        return self._functions.pop()

    def visit_For(self, node: ast.For) -> ast.stmt:
        match node.iter:
            # With a number for its step, MicroPython counts by itself, and would accept a float.
            case ast.Call(ast.Name("range"), [_, _, _] as arguments) if self._own:
                step = arguments.pop()
                self.generic_visit(node)
                arguments.append(step)
            case _:
                self.generic_visit(node)
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        left, right = _value(node.left), _value(node.right)
        if type(left) is int and type(right) is int and right and type(node.op) in _OPERATORS:
            result = _OPERATORS[type(node.op)](left, right)
            if abs(result) < _SMALL_INT:
                number = ast.Constant(abs(result))
                return ast.UnaryOp(ast.USub(), number) if result < 0 else number
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        if is_main_guard(node) and self._main is not None and not self._names.bound["__name__"]:
            return ast.Constant(self._main)
        self.generic_visit(node)
        left, right = _value(node.left), _value(node.comparators[0])
        comparable = type(left) is type(right) and type(left) in (int, str, bool)
        if comparable and len(node.ops) == 1 and type(node.ops[0]) in _OPERATORS:
            return ast.Constant(_OPERATORS[type(node.ops[0])](left, right))
        return node

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.op, ast.Not) and (truth := _truth(node.operand)) is not None:
            return ast.Constant(not truth)
        return node

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.expr:
        self.generic_visit(node)
        # `True and x` is x, and so is `False or x`.
        while len(node.values) > 1 and _truth(node.values[0]) is isinstance(node.op, ast.And):
            del node.values[0]
        return node if len(node.values) > 1 else node.values[0]

    def visit_IfExp(self, node: ast.IfExp) -> ast.expr:
        self.generic_visit(node)
        truth = _decided(node)
        return node if truth is None else node.body if truth else node.orelse

    def visit_If(self, node: ast.If) -> ast.stmt | list[ast.stmt]:
        self._fold_branches(node)
        truth = None if node in self._kept else _decided(node)
        return node if truth is None else node.body if truth else node.orelse

    def visit_While(self, node: ast.While) -> ast.stmt:
        self._fold_branches(node)
        if _truth(node.test):
            node.test = ast.Constant(1)
        return node

    def _fold_branches(self, node: ast.If | ast.While) -> None:
        """MicroPython never reads a branch that a constant rules out, even to find the locals.

        So the test stays as it was written if such a branch has a say in the function's scope.
        """
        written = copy.deepcopy(node.test) if self._own and self._functions else None
        self.generic_visit(node)
        first = node.test
        while isinstance(first, ast.BoolOp | ast.UnaryOp):
            first = first.values[0] if isinstance(first, ast.BoolOp) else first.operand
        if not written or names_in([first]).read:
            return
        truth = _truth(node.test)
        dead = node.body + node.orelse if truth is None else node.orelse if truth else node.body
        if names_in(dead).bound or _affects_scope(ast.Module(dead, [])):
            node.test = written
            self._kept.add(node)
            for part in ast.walk(written):
                if isinstance(part, ast.Constant):
                    self.visit_Constant(part)


def _affects_scope(node: ast.AST) -> bool:
    return any(isinstance(part, _AFFECTS_SCOPE) for part in ast.walk(node))


def _value(node: ast.expr) -> Any:
    if isinstance(node, ast.Constant):
        return node.value
    return _UNKNOWN if (number := number_in(node)) is None else number


def _truth(node: ast.expr) -> bool | None:
    value = _value(node)
    return bool(value) if value is None or isinstance(value, int | str) else None


def _decided(node: ast.If | ast.IfExp) -> bool | None:
    """Which way an `if` always goes, provided that the other branch can be dropped."""
    truth = _truth(node.test)
    return None if truth is None or _affects_scope(node) else truth
