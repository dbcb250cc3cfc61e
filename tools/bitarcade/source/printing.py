"""Prints a syntax tree in as few bytes as it can, remembering where each line came from."""

import ast
import contextlib
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from python_minifier.module_printer import ModulePrinter
from python_minifier.token_printer import TokenTypes

from bitarcade.source.parsing import Renaming


class Line(NamedTuple):
    """One simple statement, or the header of a block."""

    depth: int
    text: str
    number: int
    header: bool = False


class Text(NamedTuple):
    code: str
    lines: tuple[int, ...] | None
    """The source line of each line of `code`; None when they are numbered alike."""
    renamings: tuple[Renaming, ...] = ()
    paths: tuple[str, ...] = ()
    """The file that it was made from, then any that were merged into it."""


class _Printer(ModulePrinter):  # type: ignore[misc]
    """python-minifier's printer, stopping at the colon of a block."""

    def _suite(self, node_list: object) -> None:
        raise _HeaderDone

    def visit_Constant(self, node: ast.Constant) -> Any:
        if node.kind:  # A number whose spelling `fold` kept.
            self.printer.identifier(node.kind)
            self.printer.previous_token = TokenTypes.Identifier
        else:
            super().visit_Constant(node)

    def visit_Attribute(self, node: ast.Attribute) -> Any:
        if isinstance(node.value, ast.Constant) and isinstance(node.value.value, int | float):
            node = ast.Attribute(ast.Name(f"({_print(node.value)})"), node.attr)
        super().visit_Attribute(node)


class _HeaderDone(Exception):
    pass


def _print(node: ast.AST) -> str:
    printer = _Printer()
    with contextlib.suppress(_HeaderDone):
        printer.visit(node)
    return str(printer.code).strip("\n")


def lines_of(block: Sequence[ast.stmt], depth: int = 0) -> Iterator[Line]:
    for statement in block:
        if hasattr(statement, "body"):
            yield from _compound(statement, depth)
        else:
            yield Line(depth, _print(statement), statement.lineno)


def _compound(node: Any, depth: int, prefix: str = "") -> Iterator[Line]:
    *decorators, header = _print(node).split("\n")
    for text in decorators:
        yield Line(depth, text, 0, header=True)
    yield Line(depth, prefix + header, node.lineno, header=True)
    yield from lines_of(node.body, depth + 1)
    for handler in getattr(node, "handlers", ()):
        yield from _compound(handler, depth)
    for word, field in (("else:", "orelse"), ("finally:", "finalbody")):
        block = getattr(node, field, None)
        if block and isinstance(node, ast.If) and len(block) == 1 and type(block[0]) is ast.If:
            yield from _compound(block[0], depth, "el")
        elif block:
            yield Line(depth, word, 0, header=True)
            yield from lines_of(block, depth + 1)


def _joined(lines: Sequence[Line], *, tight: bool) -> list[Line]:
    """Put statements on one line: those written on one line, or with `tight`, all that can be."""
    runs: list[Line] = []
    for line in lines:
        last = runs[-1] if runs else None
        follows = last and not last.header and not line.header and last.depth == line.depth
        if last and follows and (tight or last.number == line.number):
            runs[-1] = last._replace(text=f"{last.text};{line.text}")
        else:
            runs.append(line)
    out: list[Line] = []
    for index, line in enumerate(runs):
        head = runs[index - 1]
        whole_body = index + 1 == len(runs) or runs[index + 1].depth < line.depth
        opens = index and head.header and head.depth < line.depth and not line.header
        if opens and whole_body and (tight or head.number in (0, line.number)):
            blameless = not head.number or head.text.startswith(("def ", "try:"))
            number = line.number if blameless else head.number
            out[-1] = Line(head.depth, head.text + line.text, number)
        else:
            out.append(line)
    return out


def packed(lines: Sequence[Line], *, tight: bool) -> Text:
    """No blank lines. With `tight`, an error is placed at the first statement of its line."""
    joined = _joined(lines, tight=tight)
    code = "\n".join(" " * line.depth + line.text for line in joined)
    return Text(code or "\n", tuple(line.number for line in joined))


def in_place(lines: Sequence[Line]) -> Text:
    """Every statement on the line where it was written."""
    rows: list[str] = []
    for line in _joined(lines, tight=False):
        rows += [""] * (line.number - 1 - len(rows))
        rows.append(" " * line.depth + line.text)
    return Text("\n".join(rows) + "\n", None)
