"""Prints a syntax tree in as few bytes as it can, remembering where each line came from."""

import ast
import contextlib
import sys
from collections.abc import Container, Iterator, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from python_minifier.module_printer import ModulePrinter
from python_minifier.token_printer import TokenTypes

from bitarcade.source.parsing import Renaming

_BREAK = "\r"  # Stands for a line break inside a statement. Printed text never holds one.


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

    def __init__(self, lines: range) -> None:
        """Each part that was written on one of `lines` stays there."""
        super().__init__()
        self._lines = lines
        self._line = lines.start

    def _go_to(self, line: int | None) -> None:
        if line and line in self._lines and line > self._line:
            self.printer._code += _BREAK * (line - self._line)
            self._line = line

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.expr | ast.keyword):
            self._go_to(getattr(node, "lineno", None))
        return super().visit(node)

    def visit_Tuple(self, node: ast.Tuple) -> Any:
        # Without its brackets, it would start on the line of its first item.
        opens = node.elts and self._line < getattr(node.elts[0], "lineno", 0) < self._lines.stop
        if opens:
            self.printer.delimiter("(")
        super().visit_Tuple(node)
        if opens:
            self.printer.delimiter(")")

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
        line = getattr(node, "end_lineno", None)
        if line and line in self._lines and line > self._line:  # The dot starts a line.
            start, dot, name = self.printer._code.rpartition(".")
            self.printer._code = start + _BREAK * (line - self._line) + dot + name
            self._line = line


class _HeaderDone(Exception):
    pass


def _print(node: Any, breaks: bool = False) -> str:
    """MicroPython gives each part of a statement its own line, so `breaks` keeps them there."""
    last = getattr(node, "end_lineno", None) if breaks else None
    printer = _Printer(range(node.lineno, last + 1) if last else range(0))
    with contextlib.suppress(_HeaderDone):
        printer.visit(node)
    return str(printer.code).strip("\n")


def _broken(text: str) -> str:
    return text.replace(_BREAK, "\\\n")


def lines_of(block: Sequence[ast.stmt], depth: int = 0, *, breaks: bool = False) -> Iterator[Line]:
    for statement in block:
        if hasattr(statement, "body"):
            yield from _compound(statement, depth, breaks)
        else:
            yield Line(depth, _broken(_print(statement, breaks)), statement.lineno)


def _compound(node: Any, depth: int, breaks: bool, prefix: str = "") -> Iterator[Line]:
    *decorators, header = _print(node, breaks).split("\n")
    for text, decorator in zip(decorators, getattr(node, "decorator_list", ()), strict=True):
        yield Line(depth, text, getattr(decorator, "lineno", 0), header=True)
    yield Line(depth, prefix + _broken(header), node.lineno, header=True)
    yield from lines_of(node.body, depth + 1, breaks=breaks)
    for handler in getattr(node, "handlers", ()):
        yield from _compound(handler, depth, breaks)
    for word, field in (("else:", "orelse"), ("finally:", "finalbody")):
        block = getattr(node, field, None)
        if block and isinstance(node, ast.If) and len(block) == 1 and type(block[0]) is ast.If:
            yield from _compound(block[0], depth, breaks, "el")
        elif block:
            yield Line(depth, word, 0, header=True)
            yield from lines_of(block, depth + 1, breaks=breaks)


def _can_share(lines: Sequence[Line], index: int, numbers: Container[int]) -> bool:
    """Whether a line can join the one before, on a row for `numbers`. A block must go whole."""
    before, line = lines[index - 1], lines[index]
    if before.header and line.depth > before.depth:
        rest = (lines[at] for at in range(index, len(lines)))
        body = takewhile(lambda other: other.depth >= line.depth, rest)
        return all(not other.header and other.number in numbers for other in body)
    simple = not before.header and not line.header
    return simple and before.depth == line.depth and line.number in numbers


def compact(lines: Sequence[Line], *, tight: bool) -> Text:
    """No blank lines. With `tight`, an error is placed at the first statement of its line."""
    rows: list[str] = []
    numbers: list[int] = []
    for index, line in enumerate(lines):
        number = numbers[-1] or line.number if rows else 0
        if not rows or not _can_share(lines, index, range(sys.maxsize) if tight else [number]):
            rows.append(" " * line.depth + line.text)
            numbers.append(line.number)
        elif (before := lines[index - 1]).header:
            rows[-1] += line.text
            if not before.number or before.text.startswith(("def ", "try:")):  # These cannot fail.
                numbers[-1] = line.number
        else:
            rows[-1] += f";{line.text}"
    return Text("\n".join(rows) or "\n", tuple(numbers))


def in_place(lines: Sequence[Line]) -> Text:
    """Every statement on the line where it was written. Any pushed down share a row to catch up."""
    rows: list[str] = []
    for index, line in enumerate(lines):
        if rows and _can_share(lines, index, range(len(rows) + 1)):
            text = rows.pop() + ("" if lines[index - 1].header else ";") + line.text
        else:
            number, text = line.number, " " * line.depth + line.text
            if not number and _can_share(lines, index + 1, [lines[index + 1].number]):
                number = lines[index + 1].number  # An `else:` goes on the line of its block.
            rows += [""] * (number - 1 - len(rows))
        rows += text.split("\n")
    return Text("\n".join(rows) + "\n", None)
