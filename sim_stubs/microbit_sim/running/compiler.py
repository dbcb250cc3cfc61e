"""Compiles board code for CPython, with a check in every loop and function.

The checks let `watchdog` stop a program without signals, threads or tracing. Their names
begin with a dot, so no program can spell them.
"""

import ast
import copy
import functools
import re
import unicodedata
import warnings
from types import CodeType
from typing import TypeVar

from . import language
from .heap import Heap

WHILE_FUEL, FUEL, REFUEL = ".while_fuel", ".fuel", ".refuel"
CAUGHT = ".caught"
_METHOD, _STR, _STEPPED, _DEBUGGER = ".method", ".str", ".stepped", ".debugger"
_MADE, _ASSEMBLER = ".made", ".assembler"
_OPERATIONS = {ast.Mult: ".times", ast.Pow: ".power", ast.LShift: ".shift"}
_GROWERS = ("join", "replace", "format")

_Node = TypeVar("_Node", bound=ast.AST)
_Function = TypeVar("_Function", ast.FunctionDef, ast.AsyncFunctionDef)


@functools.lru_cache(maxsize=256)
def compile_for_board(source: str | bytes, filename: str, mode: str, v1: bool) -> CodeType:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        tree = ast.fix_missing_locations(_Rewriter(v1).visit(_parse(source, filename, mode)))
        code: CodeType = compile(tree, filename, mode, dont_inherit=True, optimize=0)
    return code


def _parse(source: str | bytes, filename: str, mode: str) -> ast.AST:
    """CPython reads a wide or styled letter in a name as the plain one. A board keeps it."""
    tree = ast.parse(source, filename, mode)
    text = source if isinstance(source, str) else source.decode(errors="replace")
    odd = {c for c in set(text) if c.isalpha() and not unicodedata.is_normalized("NFKC", c)}
    if odd:  # Parse it again with those spelt out, to see which names had them.
        spelt = ast.parse(text.translate({ord(c): f"_U{ord(c):06x}" for c in odd}), filename, mode)
        for node, twin in zip(ast.walk(tree), ast.walk(spelt), strict=False):
            for field in {"id", "attr", "arg", "name", "asname", "names"} & {*node._fields}:
                if not isinstance(node, ast.Import | ast.ImportFrom):  # Theirs are nodes.
                    setattr(node, field, _unspelt(getattr(twin, field)))
    return tree


def _unspelt(name: object) -> object:
    if isinstance(name, str):
        return re.sub("_U([0-9a-f]{6})", lambda found: chr(int(found[1], 16)), name)
    return [*map(_unspelt, name)] if isinstance(name, list) else name


def helpers(v1: bool, heap: Heap) -> dict[str, object]:
    """What rewritten code calls."""
    return {
        _METHOD: functools.partial(language.method, v1),
        _STR: functools.partial(language.to_str, v1),
        _STEPPED: language.stepped,
        _DEBUGGER: language.debugger,
        _MADE: heap.made,
        _ASSEMBLER: _refuse_assembler,
        **{name: getattr(heap, name[1:]) for name in _OPERATIONS.values()},
    }


class _Rewriter(ast.NodeTransformer):
    def __init__(self, v1: bool) -> None:
        self._intercepted = language.intercepted_methods(v1)

    def visit_While(self, node: ast.While) -> ast.While:
        self.generic_visit(node)
        test = ast.BoolOp(ast.And(), [_check(WHILE_FUEL, node.test), node.test])
        node.test = ast.copy_location(test, node.test)
        return node

    def visit_For(self, node: ast.For) -> ast.For:
        self.generic_visit(node)
        node.body.insert(0, _check_statement(node.target))
        return node

    def visit_comprehension(self, node: ast.comprehension) -> ast.comprehension:
        self.generic_visit(node)
        node.ifs.insert(0, _check(FUEL, node.target))
        return node

    def visit_FunctionDef(self, node: _Function) -> _Function:
        node.returns = None
        if "micropython.asm_thumb" in map(ast.unparse, node.decorator_list):
            node.decorator_list, node.body = [], [_at(ast.Expr(_call(_ASSEMBLER)), node)]
        self.generic_visit(node)
        if ast.get_docstring(node, clean=False) is not None and node.body[1:]:
            del node.body[0]
        node.body.insert(0, _check_statement(node.body[0]))
        return node

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_Lambda(self, node: ast.Lambda) -> ast.Lambda:
        self.generic_visit(node)
        body = ast.BoolOp(ast.And(), [_check(FUEL, node.body), node.body])
        node.body = ast.copy_location(body, node.body)
        return node

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> ast.ExceptHandler:
        self.generic_visit(node)
        node.body.insert(0, _at(ast.Expr(_call(CAUGHT)), node.body[0]))
        return node

    def visit_arg(self, node: ast.arg) -> ast.arg:
        node.annotation = None
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.stmt:
        self.generic_visit(node)
        plain = ast.Assign([node.target], node.value) if node.value else ast.Pass()
        return ast.copy_location(plain, node)

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        called = node.func
        if isinstance(called, ast.Attribute) and called.attr in self._intercepted:
            lookup = _call(_METHOD, called.value, ast.Constant(called.attr))
            node.func = ast.copy_location(lookup, called)
        match called, node.args, node.keywords:
            case ast.Name("str"), [value], [] if not isinstance(value, ast.Starred):
                # `str` must stay the real type, so it is the call that rounds floats.
                node.func, node.args = ast.Name(_STR, ast.Load()), [called, value]
            case ast.Name("breakpoint"), _, _:
                node.func = ast.copy_location(_call(_DEBUGGER), called)
            case ast.Attribute(attr=name), _, _ if name in _GROWERS:
                return ast.copy_location(_call(_MADE, node), node)
            case ast.Attribute(attr="extend"), [more], _ if not isinstance(more, ast.Starred):
                node.args = [_call(_MADE, more)]
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        """Only these can outgrow the laptop's memory between two checks."""
        self.generic_visit(node)
        if name := _OPERATIONS.get(type(node.op)):
            return ast.copy_location(_call(name, node.left, node.right), node)
        constant = isinstance(node.left, ast.Constant) or isinstance(node.right, ast.Constant)
        if isinstance(node.op, ast.Add) and not constant:
            return ast.copy_location(_call(_MADE, node), node)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.stmt]:
        self.generic_visit(node)
        if isinstance(node.op, ast.Add) and not isinstance(node.value, ast.Constant):
            node.value = ast.copy_location(_call(_MADE, node.value), node.value)
        elif type(node.op) in _OPERATIONS and _is_plain(node.target):
            result = copy.deepcopy(node.target)
            result.ctx = ast.Load()
            return [node, _at(ast.Expr(_call(_MADE, result)), node)]
        return [node]

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        self.generic_visit(node)
        match node:
            case ast.Subscript(value, ast.Slice(lower, upper, ast.expr() as step), ast.Load()):
                parts = [value, lower or ast.Constant(None), upper or ast.Constant(None), step]
                return ast.copy_location(_call(_STEPPED, *parts), node)
        return node


def _refuse_assembler() -> None:
    raise NotImplementedError("the stubs cannot run inline assembler")


def _is_plain(target: ast.expr) -> bool:
    """Whether reading it a second time does nothing."""
    return not any(isinstance(node, ast.Call | ast.NamedExpr) for node in ast.walk(target))


def _call(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])


def _check(fuel: str, where: ast.AST) -> ast.BoolOp:
    """`fuel() or refuel()`: nearly always one call into C."""
    calls: list[ast.expr] = [_call(fuel), _call(REFUEL, ast.Constant(fuel == WHILE_FUEL))]
    return _at(ast.BoolOp(ast.Or(), calls), where)


def _check_statement(where: ast.AST) -> ast.stmt:
    fuel, refuel = _check(FUEL, where).values
    return _at(ast.If(ast.UnaryOp(ast.Not(), fuel), [ast.Expr(refuel)], []), where)


def _at(node: _Node, where: ast.AST) -> _Node:
    """Put a node on the line where another starts, so that a debugger sees no extra line."""
    line = vars(where)["lineno"]
    vars(node).update(lineno=line, end_lineno=line, col_offset=0, end_col_offset=0)
    return node
