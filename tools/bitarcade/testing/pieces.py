"""Loads a program into a V1 a statement at a time, since few games fit there as written.

Packing would make room by renaming and dropping the very things that a test asks for. Here the
user's modules run in order, and of ours only what a test's calls can reach. A long module of the
user's has its functions wait for a call too.
"""

import ast
import copy
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from bitarcade.source.names import imported_modules, imports_in, is_main_guard, names_in
from bitarcade.testing.program import Loadable, stripped

Lines = tuple[str, int, int]
"""A module's name, and the first and last line to run."""

_LONG_BYTES = 1200


@dataclass(frozen=True, eq=False)
class _Chunk:
    """A top-level statement, or several that share a line."""

    first: int
    last: int
    statements: tuple[ast.stmt, ...]
    defines: frozenset[str]


class LazyLoader:
    """Each method yields the lines still to be run, in order."""

    def __init__(self, program: Loadable) -> None:
        self._modules = program.modules
        texts = {name: stripped(file).stored for name, file in self._modules.items()}
        self._pieces = {name: _split(text) for name, text in texts.items()}
        self._long = {name for name, text in texts.items() if len(text) > _LONG_BYTES}
        self._opened: set[str] = set()
        self._reached: set[tuple[str, _Chunk]] = set()

    def copy(self) -> "LazyLoader":
        other = copy.copy(self)
        other._opened, other._reached = set(self._opened), set(self._reached)
        return other

    def open(self, module: str) -> Iterator[Lines]:
        """The statements that must run as soon as the module is imported."""
        if module in self._opened:
            return
        self._opened.add(module)
        for piece in self._pieces[module]:
            if not self._is_deferred(module, piece):
                yield from self._needs(module, _used_at_once(piece))
                yield module, piece.first, piece.last

    def reach(self, module: str, names: Iterable[str] | None) -> Iterator[Lines]:
        """The statements that these names of a module depend on. None means every name."""
        yield from self.open(module)
        wanted = None if names is None else set(names)
        for piece in self._pieces[module]:
            if (wanted is None or piece.defines & wanted) and (module, piece) not in self._reached:
                self._reached.add((module, piece))
                if self._is_deferred(module, piece):
                    yield from self._needs(module, _used_at_once(piece))
                    yield module, piece.first, piece.last
                if isinstance(piece.statements[0], ast.FunctionDef):
                    yield from self._needs(module, piece.statements)

    def _needs(self, module: str, nodes: Iterable[ast.AST]) -> Iterator[Lines]:
        block = ast.Module(list(nodes), [])  # type: ignore[arg-type]
        for statement in imports_in([block]):
            listed = [alias.name for alias in statement.names]
            whole = isinstance(statement, ast.Import) or listed == ["*"]
            for other in imported_modules(statement):
                if other in self._modules:
                    yield from self.reach(other, None if whole else listed)
        names = names_in([block])
        if names.read["__import__"]:
            for other in self._modules:
                if self._modules[other].own and other != module:
                    yield from self.reach(other, None)
        # A name that is only assigned is wanted too, or its first value would come too late.
        yield from self.reach(module, None if names.dynamic else names.read + names.bound)

    def _is_deferred(self, module: str, piece: _Chunk) -> bool:
        others = (other for other in self._pieces[module] if other is not piece)
        redefined = any(piece.defines & other.defines for other in others)
        if redefined or not piece.defines or "*" in piece.defines:
            return False
        if not self._modules[module].own:
            return True
        if module in self._long and isinstance(piece.statements[0], ast.FunctionDef):
            return all(isinstance(node, ast.Constant) for node in _used_at_once(piece))
        return all(
            isinstance(statement, ast.Import | ast.ImportFrom)
            and all(self._is_ours(name) for name in imported_modules(statement))
            for statement in piece.statements
        )

    def _is_ours(self, name: str) -> bool:
        return name in self._modules and not self._modules[name].own

    def module_of(self, function: str, line: int) -> str | None:
        """Where a function of this name covers this line. A piece's traceback names no file."""
        for module, pieces in self._pieces.items():
            for piece in pieces:
                if piece.first <= line <= piece.last and any(
                    isinstance(node, ast.FunctionDef) and node.name == function
                    for statement in piece.statements
                    for node in ast.walk(statement)
                ):
                    return module
        return None


@lru_cache(maxsize=128)
def _split(text: bytes) -> tuple[_Chunk, ...]:
    groups: list[list[ast.stmt]] = []
    for statement in ast.parse(text.decode()).body:
        match statement:
            case ast.If(test=ast.Name("TYPE_CHECKING"), orelse=[]):
                continue
            case ast.If(test=test, orelse=[]) if is_main_guard(test):
                continue
        if groups and groups[-1][-1].end_lineno == statement.lineno:
            groups[-1].append(statement)
        else:
            groups.append([statement])
    return tuple(map(_piece, groups))


def _piece(statements: list[ast.stmt]) -> _Chunk:
    first = min(n.lineno for n in [statements[0], *getattr(statements[0], "decorator_list", [])])
    defines: set[str] = set()
    for statement in statements:
        is_named = isinstance(statement, ast.FunctionDef | ast.ClassDef)
        defines.update([vars(statement)["name"]] if is_named else names_in([statement]).bound)
    last = statements[-1].end_lineno or first
    return _Chunk(first, last, tuple(statements), frozenset(defines))


def _used_at_once(piece: _Chunk) -> list[ast.AST]:
    """The nodes that are evaluated when a chunk runs. For a function, only its defaults."""
    match piece.statements:
        case [ast.FunctionDef(args=args, decorator_list=[])]:
            return [*args.defaults, *filter(None, args.kw_defaults)]
    return list(piece.statements)
