"""Strips what the board ignores: comments, docstrings, annotations and spare spaces.

Every other token stays as it was written, on the line where it was written.
"""

import ast
import itertools
import re
from collections.abc import Iterator

_STRING = rb"""[a-zA-Z]{0,2}(?:%s)""" % b"|".join(
    rb"%(q)s{3}(?:[^%(q)s\\]|\\.|%(q)s(?!%(q)s{2}))*%(q)s{3}|%(q)s(?:[^%(q)s\\\n]|\\.)*%(q)s"
    % {b"q": quote}
    for quote in (b'"', b"'")
)
_TOKEN = re.compile(
    rb"(?P<space>[ \t\f]+)|(?P<comment>#[^\n]*)|(?P<newline>\\?\n)|%s|[\w\x80-\xff]+|." % _STRING,
    re.DOTALL,
)
# Where a space matters: between words, before a quote (`b 'x'`), and in `1 .real` or `1. if`.
_MUST_STAY_APART = re.compile(rb"""[\w\x80-\xff] [\w\x80-\xff'"]|\d \.|\d\. \w|['"] ['"]""")

_Edit = tuple[int, int, bytes]
"""Replace the tokens that start from this offset up to that one."""


def strip_source(source: str, tree: ast.Module) -> str:
    text = source.encode()
    edits = {start: (end, new) for start, end, new in _edits(text, tree)}
    out = bytearray()
    widths = [0]  # The indentation of each open block.
    brackets, skip_to, gap, indent, fresh = 0, 0, b"", 0, True
    for token in _TOKEN.finditer(text):
        word, kind = token[0], token.lastgroup
        if kind == "newline":
            continued = word != b"\n" and not brackets
            if continued and fresh:
                word = b"\n"
            elif not continued:
                word, indent, fresh = b"\n", 0, fresh or not brackets
            out += word
            gap = b""
            continue
        if kind:
            if kind == "space" and fresh and text[token.start() - 1 : token.start()] in b"\n":
                indent = len(word.rpartition(b"\f")[2].expandtabs())
            gap = b" "
            continue
        lines_inside = b""
        if token.start() in edits or token.start() < skip_to:
            skip_to, new = edits.get(token.start(), (skip_to, b""))
            word, lines_inside = new, b"\n" * word.count(b"\n")
        if word:
            if fresh:
                while indent < widths[-1]:
                    widths.pop()
                if indent > widths[-1]:
                    widths.append(indent)
                out += b" " * (len(widths) - 1)
            elif gap and _MUST_STAY_APART.search(b"%s %s" % (out[-2:], word[:1])):
                out += gap
            out += word
            brackets += (word in b"([{") - (word in b")]}")
            gap, fresh = b"", False
        out += lines_inside
    return out.decode().rstrip("\n") + "\n"


def _edits(text: bytes, tree: ast.Module) -> Iterator[_Edit]:
    starts = [0, 0, *itertools.accumulate(len(line) + 1 for line in text.split(b"\n"))]

    def span(node: ast.expr | ast.stmt | ast.arg) -> tuple[int, int]:
        assert node.end_lineno is not None and node.end_col_offset is not None
        return starts[node.lineno] + node.col_offset, starts[node.end_lineno] + node.end_col_offset

    for node in ast.walk(tree):
        for field in ("body", "orelse", "finalbody"):
            block = getattr(node, field, None)
            if isinstance(block, list):
                strings = [statement for statement in block if is_docstring(statement)]
                emptied = len(strings) == len(block) and node is not tree
                for statement in strings:
                    start, end = span(statement)
                    before = text[starts[statement.lineno] : start]
                    if not before.strip() and _LINE_END.match(text, end):
                        yield start, end, b"pass" if emptied and statement is block[0] else b""
        # Only an annotation on one line, with no brackets around it, is simple to take out.
        annotation = getattr(node, "annotation" if isinstance(node, ast.arg) else "returns", None)
        if annotation and annotation.lineno == annotation.end_lineno:
            start, end = span(annotation)
            mark = b":" if isinstance(node, ast.arg) else b"->"
            before = text[max(starts[annotation.lineno], start - 8) : start].rstrip()
            if before.endswith(mark):
                yield text.rindex(mark, 0, start), end, b""


_LINE_END = re.compile(rb"[ \t]*(?:#|\n|$)")


def is_docstring(statement: ast.AST) -> bool:
    """A string on its own. MicroPython keeps no `__doc__`, but a V1 still spends heap on it."""
    match statement:
        case ast.Expr(value=ast.Constant(value=str())):
            return True
    return False
