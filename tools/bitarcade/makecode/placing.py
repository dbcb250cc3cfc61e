"""Prints the translation with each statement on the line where it was written."""

import ast
from collections.abc import Iterator
from itertools import islice, takewhile

from bitarcade.bundling.shrink import layout
from bitarcade.bundling.shrink.names import names_in


def add_opening(tree: ast.Module, opening: list[ast.stmt]) -> None:
    """Put `opening` where it runs before it is needed and pushes nothing down, if there is room."""
    needed = set(names_in(opening).bound)
    # In a loop it would run each time round, which would undo what the loop assigned.
    repeatable = not any(isinstance(statement, ast.Assign) for statement in opening)
    block, index, line = next(_gaps(tree.body, 0, needed, repeatable), (tree.body, 0, 1))
    for statement in opening:
        statement.lineno = line
    block[index:index] = opening


def _gaps(
    block: list[ast.stmt], taken: int, needed: set[str], repeatable: bool
) -> Iterator[tuple[list[ast.stmt], int, int]]:
    for index, statement in enumerate(block):
        start = min(
            n.lineno
            for n in (statement, *getattr(statement, "decorator_list", ()))
            if hasattr(n, "lineno")
        )
        if not hasattr(statement, "body"):
            yield block, index, statement.lineno
        elif start > taken + 1 + len(getattr(statement, "decorator_list", ())):
            yield block, index, taken + 1
        match statement:
            case ast.FunctionDef(args=arguments) if needed.isdisjoint(names_in([arguments]).read):
                pass
            case ast.ClassDef(body=body) if all(isinstance(s, ast.FunctionDef) for s in body):
                pass
            case ast.While(ast.Constant(True), body) | ast.For(
                _, ast.Call(ast.Name("range"), [ast.Constant(int())]), body
            ) if repeatable and not _never_entered(statement):
                yield from _gaps(body, statement.lineno, needed, repeatable)
                return
            case _:
                return
        taken = statement.end_lineno or taken


def _never_entered(loop: ast.stmt) -> bool:
    return isinstance(loop, ast.For) and ast.unparse(loop.iter) == "range(0)"


def text_of(tree: ast.Module) -> str:
    """A statement that something has pushed down shares a line with the next, to catch up."""
    lines = list(layout.lines_of(tree.body))
    placed: list[layout.Line] = []
    row = 0
    for index, line in enumerate(lines):
        if not index or not _can_share(lines, index, row):
            row = max(row + 1, line.number)
        placed.append(line._replace(number=row if line.number else 0))
    return layout.in_place(placed).code


def _can_share(lines: list[layout.Line], index: int, row: int) -> bool:
    """Whether a line can go on `row`, after the one before it, and is not meant for a later row."""
    before, line = lines[index - 1], lines[index]
    if before.header:
        body = takewhile(lambda other: other.depth >= line.depth, islice(lines, index, None))
        return line.depth > before.depth and all(not s.header and s.number <= row for s in body)
    return not line.header and before.depth == line.depth and line.number <= row
