"""Works out which of the user's statements ran, from the lines that the firmware began."""

import ast
from collections.abc import Container, Iterable, Iterator

from bitarcade.bundling import Bundle
from bitarcade.hexes.storage import MAIN
from bitarcade.source.syntax import is_assembler


def lines_run(bundle: Bundle, seen: Iterable[tuple[str, int]]) -> dict[str, dict[int, bool]]:
    """For each of the user's files, the first line of each statement, and whether it ran."""
    ran = {
        file.place(file.source_line(line))
        for name, line in seen
        if (file := bundle.get(MAIN if name == "__main__" else name))
    }
    found: dict[str, dict[int, bool]] = {}
    for file in (file for file in bundle.files if file.own and file.source):
        stored = {
            one.source_line(number)
            for one in bundle.files
            for number, text in enumerate(one.stored.split(b"\n"), 1)
            if one.path == file.path and text.strip()
        }
        began = {line for path, line in ran if path == file.path}
        unseen = _trace_elifs(file.tree, began)
        found[file.path] = {
            node.lineno: _ran(node, began)
            for node in _statements(file.tree, stored)
            if node not in unseen
        }
    return found


def is_whole(bundle: Bundle, seen: Iterable[tuple[str, int]]) -> bool:
    """Whether the user has statements, and all of them ran."""
    return {ran for file in lines_run(bundle, seen).values() for ran in file.values()} == {True}


def _trace_elifs(tree: ast.AST, began: set[int]) -> set[ast.AST]:
    """`elif name:` has no line in the bytecode. Add those that must have run, and give the rest."""
    unseen = set[ast.AST]()
    for node in ast.walk(tree):  # Outermost first.
        match node:
            case ast.If(_, [first, *_], [ast.If() as other]):
                if _ran(node, began) and began.isdisjoint(range(first.lineno, other.lineno)):
                    began.add(other.lineno)
                elif not _ran(other, began):
                    unseen.add(other)
    return unseen


def _statements(parent: ast.AST, stored: Container[int]) -> Iterator[ast.stmt]:
    """Those that do something themselves, so not `else:` or `pass`, nor what minifying folded."""
    for node in ast.iter_child_nodes(parent):
        match node:
            case ast.Pass() | ast.Global() | ast.Nonlocal() | ast.AnnAssign(value=None):
                pass
            case ast.Expr(ast.Constant() | ast.Name()) | ast.Assign(_, ast.Call(ast.Name("const"))):
                pass
            case ast.FunctionDef() if is_assembler(node):
                pass
            case ast.FunctionDef() if stored and node.lineno not in stored:
                yield from _statements(node, ())  # Minifying drops one that nothing calls.
            case ast.If(ast.Constant()) | ast.While(ast.Constant()):
                yield from _statements(node, stored)
            case ast.If() | ast.While() | ast.For() | ast.With():
                if not stored or node.lineno in stored:
                    yield node
                yield from _statements(node, stored)
            case ast.stmt() if not hasattr(node, "body"):
                if not stored or any(line in stored for line in _span(node)):
                    yield node
            case ast.stmt() | ast.ExceptHandler():
                yield from _statements(node, stored)


def _ran(node: ast.stmt, began: set[int]) -> bool:
    return not began.isdisjoint(_span(node))


def _span(node: ast.stmt) -> range:
    return range(node.lineno, (node.end_lineno or node.lineno) + 1)
