"""Hides the exact values of a loop's counters from ty, so that reading keeps in proportion."""

import ast
from collections.abc import Mapping

from bitarcade.source.names import children, names_in, walk

WIDEN = """import builtins as __builtins, typing as __typing
__T = __typing.TypeVar("__T")
@__typing.overload
def __widen__(_: __builtins.int) -> __builtins.int: ...
@__typing.overload
def __widen__(_: __builtins.str) -> __builtins.str: ...
@__typing.overload
def __widen__(_: __T) -> __T: ...
def __widen__(_): raise
"""
"""Code for ty. Its `__widen__(3)` is any `int`."""


def counting_steps(tree: ast.Module) -> set[ast.AST]:
    """The values that a loop adds to a name, or the like, and those that it compares the name with.

    ty must see only their types. Otherwise it follows every value that the name can have through
    every `if`, and thirty of those can take longer than we wait.
    """
    in_loops = {n for one in walk(tree) if isinstance(one, ast.For | ast.While) for n in walk(one)}
    sums = [
        node
        for node in in_loops
        if isinstance(node, ast.AugAssign)
        or (isinstance(node, ast.Assign) and isinstance(node.value, ast.BinOp))
    ]
    results = set(names_in(sums).bound)
    sums = [n for n in sums if isinstance(n, ast.AugAssign) or _reads(n, results)]
    counters, given = set(names_in(sums).bound), _constants_given(tree)
    steps = [
        one
        for one in walk(*sums)
        if isinstance(one, ast.AugAssign | ast.BinOp) and not isinstance(one.op, ast.Pow)
    ]
    comparisons = [
        one
        for one in walk(*(node.test for node in in_loops if isinstance(node, ast.If)))
        if isinstance(one, ast.Compare) and _reads(one, counters)
        # After `timer = "off"`, only `timer != "off"` shows that it is a number again.
        if _constants(one.left, given).isdisjoint(_constants(one.comparators[-1], given))
    ]
    operations = [*steps, *(n for n in walk(*comparisons) if isinstance(n, ast.BinOp))]
    last = (children(one)[-1] for one in (*operations, *comparisons))
    return {one for one in last if isinstance(one, ast.Constant | ast.Name)}


def _reads(node: ast.AST, names: set[str]) -> bool:
    return not names.isdisjoint(names_in([node]).read)


def _constants_given(tree: ast.Module) -> dict[str, set[object]]:
    given: dict[str, set[object]] = {}
    for node in walk(tree):
        if isinstance(node, ast.Assign):
            for name in names_in(node.targets).bound:
                given.setdefault(name, set()).update(_constants(node.value, given))
    return given


def _constants(node: ast.AST, given: Mapping[str, set[object]]) -> set[object]:
    """The values, written out in the program, that this may have."""
    match node:
        case ast.Constant(value):
            return {value}
        case ast.Name(name):
            return set(given.get(name, ()))
        case ast.IfExp() | ast.Tuple() | ast.BoolOp():
            return {value for part in children(node) for value in _constants(part, given)}
    return set()
