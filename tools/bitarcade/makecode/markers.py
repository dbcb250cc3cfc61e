"""Marker names that one pass leaves for the next: run-time names, and places that can pause."""

import ast

OURS = "~"
"""Starts a name that a template put in. No name of the program's can look like it."""

SLEEP, AWAIT, DRAW = (OURS + name for name in ("SLEEP", "AWAIT", "DRAW"))
CALL = OURS + "CALL"
"""Wraps a call of the program's own code, which may turn out to pause."""
SET = OURS + "SET"
"""Stands for an assignment, as the whole of a statement."""
PLAIN = OURS + "PLAIN"
"""Wraps a lambda that is called directly, and so cannot be a generator."""


def ours(name: str) -> ast.Name:
    return ast.Name(name if name.startswith(OURS) else OURS + name, ast.Load())


def call(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ours(name), list(arguments), [])


def lambda_of(parameters: list[str], body: ast.expr) -> ast.Lambda:
    return ast.Lambda(ast.arguments([], [*map(ast.arg, parameters)], None, [], [], None, []), body)


def marker_of(node: ast.AST) -> str:
    """The name that this calls, if it is one of ours."""
    match node:
        case ast.Call(ast.Name(name)) if name.startswith(OURS):
            return name
    return ""


def number_in(node: ast.expr) -> float | None:
    """The value of a literal number, which may have a minus sign."""
    match node:
        case ast.Constant(value=int(value) | float(value)):
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant(value=int(value) | float(value))):
            return -value
    return None
