"""Gives operators, subscripts and statements the meaning that they have in MakeCode.

MakeCode turns its Python into TypeScript, so these follow JavaScript's rules.
"""

import ast
import copy
from typing import Any

from bitarcade.makecode import loops
from bitarcade.makecode.calls import Calls
from bitarcade.makecode.catalog import dotted
from bitarcade.makecode.inference import base
from bitarcade.makecode.markers import PLAIN, SLEEP, call, lambda_of, number_in
from bitarcade.makecode.templates import empty
from bitarcade.source.names import imported_modules

_DIVISIONS = {ast.Div: "divide(a, b)", ast.FloorDiv: "quotient(a, b)", ast.Mod: "remainder(a, b)"}
_NEVER_NEGATIVE = ("len", "abs", "input.running_time", "control.millis", "game.score")
_NOT_MAKECODE: dict[type, str] = {
    ast.JoinedStr: "f-strings",
    ast.NamedExpr: ":=",
    ast.Match: "match",
    ast.With: "with",
    ast.Yield: "yield",
    ast.YieldFrom: "yield",
    ast.AsyncFunctionDef: "async",
    ast.GeneratorExp: "generator expressions",
}


class Language(Calls):
    def visit(self, node: ast.AST) -> Any:
        if what := _NOT_MAKECODE.get(type(node)):
            line = getattr(node, "lineno", 1)
            self.diagnostics.add(line, f"MakeCode Python has no {what}.", "Write it another way.")
            return node
        result: ast.AST = super().visit(node)
        return ast.copy_location(result, node) if isinstance(node, ast.stmt) else result

    # What the board has no use for.

    def visit_Import(self, node: ast.Import | ast.ImportFrom) -> ast.stmt:
        if imported_modules(node) not in (["microbit"], ["typing"]):
            self.diagnostics.add(
                node.lineno,
                f"this is MakeCode Python, which cannot import {imported_modules(node)[0]}.",
                "Delete the line: randint, Math and music are there without it.",
            )
        return ast.Pass()

    visit_ImportFrom = visit_Import

    def visit_arg(self, node: ast.arg) -> ast.arg:
        node.annotation = None
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        node.bases = [parent for parent in node.bases if dotted(parent) not in ("Enum", "object")]
        return self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        value = node.value or empty(self.program.kind(node.target))
        return self.visit_Assign(ast.Assign([node.target], value))

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        whole = isinstance(node.value, float) and node.value.is_integer() and node.value < 2**53
        return ast.Constant(int(node.value) if whole else node.value)  # type: ignore[arg-type]

    # Operators.

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        kinds = self.program.kind(node.left), self.program.kind(node.right)
        if isinstance(node.op, ast.Add) and "text" in kinds:
            if isinstance(node.left, ast.Constant) and node.left.value == "":
                return self.fill("TEXT(b)", b=node.right)
            return self.fill("TEXT(a) + TEXT(b)", a=node.left, b=node.right)
        if type(node.op) in _DIVISIONS and kinds[0] != "text" and not self._same_in_python(node):
            return self.fill(_DIVISIONS[type(node.op)], a=node.left, b=node.right)
        return self.generic_visit(node)

    def _same_in_python(self, node: ast.BinOp) -> bool:
        divisor = number_in(node.right)
        if isinstance(node.op, ast.Div) or type(divisor) is not int or divisor <= 0:
            return False
        counted = isinstance(node.left, ast.Call) and dotted(node.left.func) in _NEVER_NEGATIVE
        return counted and not self.program.has_fractions

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        match node:
            # Whether there is a remainder does not hang on its sign.
            case ast.Compare(
                ast.BinOp(_, ast.Mod(), by) as left, [ast.Eq() | ast.NotEq()], [ast.Constant(0)]
            ) if number_in(by):
                self.generic_visit(left)
                return node
        return self.generic_visit(node)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        if type(node.op) in _DIVISIONS or isinstance(node.target, ast.Subscript):
            simple = not any(isinstance(part, ast.Call) for part in ast.walk(node.target))
            if simple or type(node.op) in _DIVISIONS:
                before = copy.deepcopy(node.target)
                before.ctx = ast.Load()
                value = ast.BinOp(before, node.op, node.value)
                return self.visit_Assign(ast.Assign([node.target], value))
        if self.program.kind(node.target) == "text" and isinstance(node.op, ast.Add):
            node.value = self.fill("TEXT(value)", value=node.value)
            node.target = self.visit(node.target)
            return node
        return self.generic_visit(node)

    # Subscripts.

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        from_the_end = (number_in(node.slice) or 0) < 0
        if isinstance(node.slice, ast.Slice) or from_the_end:
            return self.generic_visit(node)
        # A sprite or a list that is missing could not be used anyway.
        solid = base(self.program.kind(node)) in ("sprite", "list", "image")
        if isinstance(node.ctx, ast.Load) and not (solid and node in self.program.receivers):
            return self.fill(
                "item(items, index, MISSING(items))", items=node.value, index=node.slice
            )
        if self.program.kind(node.slice) == "number":
            node.slice = self.fill("WHOLE(index)", index=node.slice)
            node.value = self.visit(node.value)
            return node
        return self.generic_visit(node)

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        match node.targets:
            case [ast.Subscript(items, index)] if not isinstance(index, ast.Slice):
                if (number_in(index) or 0) >= 0:
                    template = "put(items, index, value, MISSING(items))"
                    return ast.Expr(self.fill(template, items=items, index=index, value=node.value))
        return self.generic_visit(node)

    # Loops.

    def visit_For(self, node: ast.For) -> ast.AST:
        match node.iter:
            case ast.Call(ast.Name("range"), [_, *_] as bounds, []) if len(bounds) <= 3:
                if not loops.is_plain_range(node, bounds, self.program):
                    first, limit, *step = bounds if bounds[1:] else [ast.Constant(0), *bounds]
                    node.iter = ast.Constant(None)
                    self.generic_visit(node)
                    ask = lambda_of([], limit)
                    start, end, *by = (self.visit(part) for part in (first, ask, *step))
                    node.iter = call("count", start, call(PLAIN, end), *by)
                    return node
        return self.generic_visit(node)

    def visit_While(self, node: ast.While) -> ast.AST:
        busy = loops.may_busy_wait(node, self.program)
        self.generic_visit(node)
        if busy and not loops.always_pauses(node.body):
            rest: ast.expr = ast.UnaryOp(ast.Not(), call(SLEEP, ast.Constant(1)))
            endless = isinstance(node.test, ast.Constant) and node.test.value
            node.test = rest if endless else ast.BoolOp(ast.And(), [node.test, rest])
        return node
