"""Plain values, written for a board to read and read from what a board printed."""

import ast
import math
from collections.abc import Callable

PLAIN = frozenset("NoneType bool int float str bytes bytearray tuple list dict set".split())
"""The names of the types that are copied to and from a board."""


def serialise(value: object, other: Callable[[object], str]) -> str:
    """`value` as MicroPython. `other` serialises whatever in it is not plain."""
    match value:
        case None | bool():
            return repr(value)
        case int():
            return repr(int(value))
        case float():
            return repr(float(value)) if math.isfinite(value) else f"float('{value}')"
        case str():
            return ascii(str(value))
        case bytes():
            return repr(value)
        case bytearray():
            return f"bytearray({bytes(value)!r})"
        case dict():
            return (
                "{"
                + ",".join(f"{serialise(k, other)}:{serialise(v, other)}" for k, v in value.items())
                + "}"
            )
        case list() | tuple() | set():
            items = [f"{serialise(item, other)}," for item in value]
            if isinstance(value, set):  # Sorted, since the laptop's order changes between runs.
                return f"set([{''.join(sorted(items))}])"
            return ("[{}]" if isinstance(value, list) else "({})").format("".join(items))
    return other(value)


def read(text: str) -> object:
    """The value with this repr. Raises ValueError if any of it is not plain."""
    try:
        return ast.literal_eval(_Literals().visit(ast.parse(text, mode="eval")))
    except (SyntaxError, TypeError, RecursionError, MemoryError) as error:
        raise ValueError(text) from error


class _Literals(ast.NodeTransformer):
    """The plain values whose reprs are not literals."""

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return ast.Constant(float(node.id)) if node.id in ("inf", "nan") else node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        match node:
            case ast.Call(ast.Name("bytearray"), [ast.Constant(bytes(data))], []):
                return ast.Constant(bytearray(data))  # type: ignore[arg-type]
        return node
