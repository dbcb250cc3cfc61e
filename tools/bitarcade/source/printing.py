"""Prints a syntax tree in as few bytes as it can, remembering where each line came from."""

import ast
import contextlib
from collections.abc import Iterator, Sequence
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

    @property
    def last(self) -> int:
        return self.number + self.text.count("\n")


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


def _joined(lines: Sequence[Line], *, tight: bool) -> list[Line]:
    """Put statements on one line: those written on one line, or with `tight`, all that can be."""
    runs: list[Line] = []
    for line in lines:
        last = runs[-1] if runs else None
        follows = last and not last.header and not line.header and last.depth == line.depth
        if last and follows and (tight or last.number <= line.number <= last.last):
            runs[-1] = last._replace(text=f"{last.text};{line.text}")
        else:
            runs.append(line)
    out: list[Line] = []
    for index, line in enumerate(runs):
        head = runs[index - 1]
        whole_body = index + 1 == len(runs) or runs[index + 1].depth < line.depth
        opens = index and head.header and head.depth < line.depth and not line.header
        if opens and whole_body and (tight or not head.number or head.last == line.number):
            blameless = not head.number or head.text.startswith(("def ", "try:"))
            number = line.number if blameless and head.last == head.number else head.number
            out[-1] = Line(head.depth, head.text + line.text, number)
        else:
            out.append(line)
    return out


def compact(lines: Sequence[Line], *, tight: bool) -> Text:
    """No blank lines. With `tight`, an error is placed at the first statement of its line."""
    joined = _joined(lines, tight=tight)
    code = "\n".join(" " * line.depth + line.text for line in joined)
    return Text(code or "\n", tuple(line.number for line in joined))


def in_place(lines: Sequence[Line]) -> Text:
    """Every statement on the line where it was written."""
    rows: list[str] = []
    for line in _joined(lines, tight=False):
        rows += [""] * (line.number - 1 - len(rows))
        rows += (" " * line.depth + line.text).split("\n")
    return Text("\n".join(rows) + "\n", None)
