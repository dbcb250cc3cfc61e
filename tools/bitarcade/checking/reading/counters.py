"""Hides from ty the values that it would take too long to follow through a program's `if`s."""

import ast
import operator
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import product, starmap
from typing import Any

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
MOST_TURNS = 100
"""How many assignments and comparisons of one variable ty may weigh for one use of it."""
_COMPARISONS: dict[type, Callable[[Any, Any], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Is: lambda one, other: _is_same(one, other),
    ast.IsNot: lambda one, other: not _is_same(one, other),
    ast.In: lambda item, group: item in group,
    ast.NotIn: lambda item, group: item not in group,
}
_Variable = ast.Name | ast.Attribute | ast.Subscript


def counting_steps(tree: ast.Module) -> set[ast.AST]:
    """The values that a loop adds to a name, or the like.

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
    sums = [n for n in sums if isinstance(n, ast.AugAssign) or results & set(names_in([n]).read)]
    steps = (
        children(one)[-1]
        for one in walk(*sums)
        if isinstance(one, ast.AugAssign | ast.BinOp) and not isinstance(one.op, ast.Pow)
    )
    return {one for one in steps if isinstance(one, ast.Constant | ast.Name)}


def crowded_uses(tree: ast.Module) -> set[_Variable]:
    """The uses of a variable that come after more than MOST_TURNS, as in a long state machine.

    At each use, ty weighs every earlier assignment against every comparison since. So it must not
    see these at all, and hints tell it their kinds.
    """
    crowded, settings = set[_Variable](), _settings(tree)

    def follow(block: Iterable[ast.AST], turns: Counter[str], set_at: dict[str, int]) -> None:
        for statement in block:
            parts = walk(*(one for one in children(statement) if isinstance(one, ast.expr)))
            names = {one: ast.unparse(one) for one in parts if isinstance(one, _Variable)}
            compared = {n for one in parts if isinstance(one, ast.Compare) for n in children(one)}
            for node, name in names.items():
                is_read = isinstance(node.ctx, ast.Load)
                is_used = is_read or isinstance(statement, ast.AugAssign)
                if is_used and turns[name] - set_at.get(name, 0) > MOST_TURNS:
                    crowded.add(node)
                turns[name] += not is_read or (node in compared and name not in settings)
            if isinstance(statement, ast.Assign):  # The count starts again, until this block ends.
                given = (names[one] for one in statement.targets if isinstance(one, _Variable))
                set_at = set_at | {name: turns[name] for name in given}
            if isinstance(statement, ast.FunctionDef):
                follow(statement.body, Counter(), {})
            else:
                for part in ("body", "handlers", "orelse", "finalbody"):
                    follow(getattr(statement, part, ()), turns, set_at)

    follow(tree.body, Counter(), {})
    return crowded


def settled_tests(tree: ast.Module, crowded: set[_Variable]) -> dict[ast.AST, bool]:
    """The result of each hidden test like `state == "end"`, if all of `state`'s values agree.

    ty would have seen that nothing runs the lines under it.
    """
    if not crowded:
        return {}
    given = defaultdict(list)
    for node in walk(tree):
        match node:
            case ast.Assign([ast.Name(name)], value):
                given[name].append(value)
    bound = names_in([tree]).bound
    known = {name: values for name, values in given.items() if len(values) == bound[name]}

    def given_to(node: ast.expr) -> list[ast.expr]:
        return known.get(getattr(node, "id", ""), [node])

    states = {}
    for name, values in known.items():
        # Left out if a value is not written in the program, or is a list, which can change.
        with suppress(ValueError, TypeError):
            states[name] = {ast.literal_eval(one) for value in values for one in given_to(value)}

    results: dict[ast.AST, bool] = {}
    for node in walk(tree):
        match node:
            case ast.Compare(left, [sign], [right]) if crowded & {left, right}:
                with suppress(ValueError, TypeError):  # As above, or the results differ.
                    sides = [
                        states.get(getattr(one, "id", "")) or [ast.literal_eval(one)]
                        for one in (left, right)
                    ]
                    (results[node],) = set(starmap(_COMPARISONS[type(sign)], product(*sides)))
    return results


def _is_same(one: object, other: object) -> bool:
    if one == other and one is not other:
        raise ValueError("Equal values that are two objects here may be one on a board.")
    return one is other


def _settings(tree: ast.Module) -> set[str]:
    """Names like the one in `BOARD = 1`. To compare one is quick, and may switch code off."""
    names = names_in([tree])
    assignments = (node for node in walk(tree) if isinstance(node, ast.Assign))
    plain = (
        n for n in assignments if isinstance(n.value, ast.Name) or not names_in([n.value]).read
    )
    times = names_in([*plain, *names.imports]).bound
    return {name for name in times if times[name] == names.bound[name] <= MOST_TURNS}
