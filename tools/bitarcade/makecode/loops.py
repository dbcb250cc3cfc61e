"""Which loops need more than Python's own `for` and `while`."""

import ast
from collections.abc import Sequence

from bitarcade.makecode.catalog import dotted
from bitarcade.makecode.inference import ProgramInfo
from bitarcade.makecode.markers import AWAIT, OURS, SLEEP, marker_of, number_in
from bitarcade.source.names import names_in

_OUTSIDE = ("input.", "pins.", "control.millis", "game.current_time")
_LENGTH_KEPT = ("led.", "Math.", "randint", "len", "abs", "min", "max", "int", "str", "print")
_SPRITE_READS = ("get", "is_touching")
_PLAIN = ("number", "bool", "text")


def is_plain_range(loop: ast.For, bounds: Sequence[ast.expr], program: ProgramInfo) -> bool:
    """MakeCode works out a range's end afresh each time round. Does that make no difference?"""
    if program.has_fractions and any(type(number_in(bound)) is not int for bound in bounds):
        return False
    limit = bounds[min(1, len(bounds) - 1)]
    inside = names_in(loop.body)
    if any(name in inside.bound or name in program.shared for name in names_in([limit]).read):
        return False
    parts = [part for part in ast.walk(limit) if isinstance(part, ast.Call | ast.Attribute)]
    if any(dotted(getattr(part, "func", part)) != "len" for part in parts):
        return False
    return not parts or all(map(_keeps_lengths, ast.walk(ast.Module(loop.body, []))))


def _keeps_lengths(node: ast.AST) -> bool:
    match node:
        case ast.Call(function):
            name = dotted(function)
            known = any(name == k or (k[-1] == "." and name.startswith(k)) for k in _LENGTH_KEPT)
            return known or getattr(function, "attr", "") in _SPRITE_READS
        case ast.Subscript(ctx=ast.Store() | ast.Del()):
            return False
    return True


def may_busy_wait(loop: ast.While, program: ProgramInfo) -> bool:
    """Whether the loop waits for the outside world, or has no way to end by itself."""
    tested = names_in([loop.test]).read
    if any(isinstance(s, ast.AugAssign) and dotted(s.target) in tested for s in loop.body):
        return False  # It counts, as the block editor's `for` loops do.
    reached: list[ast.AST] = [loop]
    for part in reached:
        called = (program.functions.get(name) for name in names_in([part]).read)
        reached += [function for function in called if function and function not in reached]
    nodes = [node for part in reached for node in ast.walk(part)]
    if any(isinstance(n, ast.Call) and dotted(n.func).startswith(_OUTSIDE) for n in nodes):
        return True
    if any(isinstance(node, ast.Break | ast.Return) for node in ast.walk(loop)):
        return False
    changing = ast.Call | ast.Attribute | ast.Subscript
    if any(isinstance(node, changing) for node in ast.walk(loop.test)):
        return False
    assigned = names_in(reached).bound
    return not any(
        name in assigned or program.kind(ast.Name(name)) not in _PLAIN for name in tested
    )


def always_pauses(body: Sequence[ast.stmt]) -> bool:
    """Whether a translated block is sure to reach a pause or a `show_` call."""
    for statement in body:
        if isinstance(statement, ast.Expr) and marker_of(statement.value) == SLEEP:
            return True
        if isinstance(statement, ast.Expr) and marker_of(statement.value) == AWAIT:
            assert isinstance(statement.value, ast.Call)
            if marker_of(statement.value.args[0]) == OURS + "show":
                return True
        if any(isinstance(node, ast.Continue) for node in ast.walk(statement)):
            break
    return False
