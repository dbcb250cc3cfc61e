"""Compiles board code for CPython, with a check in every loop and function.

The checks let `watchdog` stop a program without signals, threads or tracing. Their names
begin with a dot, so no program can spell them.
"""

import ast
import functools
import warnings
from collections.abc import Callable
from types import CodeType
from typing import Any, TypeVar

from ..parts.wording import show_value

WHILE_FUEL, FUEL, REFUEL = ".while_fuel", ".fuel", ".refuel"
CAUGHT = ".caught"
_ATTRIBUTE, _STR, _STEPPED = ".attribute", ".str", ".stepped"

_TEXT = """
    find rfind index rindex join split rsplit startswith endswith strip lstrip rstrip format replace
    count lower upper isspace isalpha isdigit isupper islower
"""
_METHODS: dict[type, str] = {
    str: _TEXT,
    bytes: _TEXT,
    bytearray: "append extend",
    int: "from_bytes to_bytes",
}
_V2_METHODS: dict[type, str] = {str: "encode", bytes: "decode", bytearray: "decode"}

_Node = TypeVar("_Node", bound=ast.AST)
_Function = TypeVar("_Function", ast.FunctionDef, ast.AsyncFunctionDef)


@functools.cache
def _missing_methods(v1: bool) -> dict[type, frozenset[str]]:
    """What CPython's basic types can do and the board's cannot."""
    missing = {}
    for kind in (*_METHODS, float):
        present = f"{_METHODS.get(kind, '')} {'' if v1 else _V2_METHODS.get(kind, '')}".split()
        missing[kind] = frozenset(n for n in dir(kind) if n[0] != "_" and n not in present)
    return missing


@functools.lru_cache(maxsize=256)
def compile_for_board(source: str | bytes, filename: str, mode: str, v1: bool) -> CodeType:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        tree = ast.fix_missing_locations(_Rewriter(v1).visit(ast.parse(source, filename, mode)))
        code: CodeType = compile(tree, filename, mode, dont_inherit=True, optimize=0)
    return code


def helpers(v1: bool) -> dict[str, object]:
    """What rewritten code calls where CPython would do more than the board, or otherwise."""
    missing = _missing_methods(v1)

    def attribute(value: object, name: str) -> object:
        if name in missing.get(type(value), ()):
            raise AttributeError(f"'{type(value).__name__}' object has no attribute '{name}'")
        return getattr(value, name)

    def to_str(callee: Callable[[object], object], value: object) -> object:
        return show_value(value, v1) if callee is str else callee(value)

    def stepped(value: Any, start: int | None, stop: int | None, step: int | None) -> object:
        if step not in (1, None) and isinstance(value, str | bytes | bytearray | tuple):
            raise NotImplementedError("only slices with step=1 (aka None) are supported")
        return value[start:stop:step]

    return {_ATTRIBUTE: attribute, _STR: to_str, _STEPPED: stepped}


class _Rewriter(ast.NodeTransformer):
    def __init__(self, v1: bool) -> None:
        self._doubtful = frozenset().union(*_missing_methods(v1).values())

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

    def visit_Call(self, node: ast.Call) -> ast.Call:
        self.generic_visit(node)
        called = node.func
        if isinstance(called, ast.Attribute) and called.attr in self._doubtful:
            lookup = _call(_ATTRIBUTE, called.value, ast.Constant(called.attr))
            node.func = ast.copy_location(lookup, called)
        match node:
            case ast.Call(ast.Name("str"), [value], []) if not isinstance(value, ast.Starred):
                # `str` must stay the real type, so it is the call that rounds floats.
                node.func, node.args = ast.Name(_STR, ast.Load()), [called, value]
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        self.generic_visit(node)
        match node:
            case ast.Subscript(value, ast.Slice(lower, upper, ast.expr() as step), ast.Load()):
                parts = [value, lower or ast.Constant(None), upper or ast.Constant(None), step]
                return ast.copy_location(_call(_STEPPED, *parts), node)
        return node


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
