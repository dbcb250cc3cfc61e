"""Finds room for added statements, so that each of the program's keeps its line."""

import ast
from collections.abc import Iterator

from bitarcade.source.names import names_in


def add_preamble(tree: ast.Module, preamble: list[ast.stmt]) -> None:
    """Put `preamble` where it runs before it is needed and moves no line, if there is room."""
    # In a loop it would run each time round, which would undo what the loop assigned.
    repeatable = not any(isinstance(statement, ast.Assign) for statement in preamble)
    block, index, line = next(_gaps(tree.body, 0, repeatable), (tree.body, 0, 1))
    for statement in preamble:
        statement.lineno = line
    block[index:index] = preamble


def _gaps(
    block: list[ast.stmt], taken: int, repeatable: bool
) -> Iterator[tuple[list[ast.stmt], int, int]]:
    for index, statement in enumerate(block):
        if not hasattr(statement, "body"):
            yield block, index, statement.lineno
        elif first_line(statement) > taken + 1:
            yield block, index, taken + 1
        if not only_defines(statement):
            if repeatable and _is_always_entered(statement):
                yield from _gaps(getattr(statement, "body", []), statement.lineno, repeatable)
            return
        taken = statement.end_lineno or taken


def first_line(statement: ast.stmt) -> int:
    """Decorators come before a statement's own line."""
    return statement.lineno - len(getattr(statement, "decorator_list", ()))


def only_defines(statement: ast.stmt) -> bool:
    """Whether this is a function or a class that can be defined before anything has run."""
    match statement:
        case ast.FunctionDef(args=arguments):
            return not names_in([arguments]).read
        case ast.ClassDef(body=body):
            return all(only_defines(member) or not names_in([member]).read for member in body)
    return False


def _is_always_entered(statement: ast.stmt) -> bool:
    match statement:
        case ast.While(ast.Constant(True)):
            return True
        case ast.For(_, ast.Call(ast.Name("range"), [ast.Constant(int(times))])):
            return times > 0
    return False
