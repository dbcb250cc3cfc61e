"""Finds whether a faulty line is reachable, and whether a `try` or a feature test guards it."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal

from bitarcade.source.names import children, names_in

_FEATURE_TESTS = frozenset(
    "hasattr getattr uname dir globals implementation version platform TYPE_CHECKING".split()
)
_TESTS_BY_ERROR = {
    "TypeError": frozenset({"isinstance", "type", "callable"}),
    "AttributeError": _FEATURE_TESTS | {"isinstance", "type"},
    "OSError": frozenset({"listdir"}),
}
_MISSING = ("ImportError", "ModuleNotFoundError", "NameError", "AttributeError")
_EXITS = (ast.Return, ast.Continue, ast.Break, ast.Raise)

Exposure = Literal["exposed", "guarded", "unused"]


class Guards:
    """`reachable` has the statements that the type checker can get to; empty if not asked."""

    def __init__(
        self, trees: Iterable[ast.Module], used_by_ours: set[str], reachable: set[ast.AST]
    ) -> None:
        self._trees = list(trees)
        self._used_by_ours = used_by_ours
        self._reachable = reachable
        self._reached: dict[tuple[str | None, bool], set[ast.AST]] = {}

    def exposure(self, node: ast.AST, error: str) -> Exposure:
        if node not in self._reach(None):
            return "unused" if node in self._reach(error, all_run=True) else "guarded"
        return "exposed" if node in self._reach(error) else "guarded"

    def _reach(self, error: str | None, *, all_run: bool = False) -> set[ast.AST]:
        """The nodes that can run with nothing guarding against this error.

        A function counts as run if code that runs mentions its name.
        """
        if (error, all_run) in self._reached:
            return self._reached[error, all_run]
        reached = self._reached[error, all_run] = set()
        flags = self._flags(error) if error else set()
        mentioned = set(self._used_by_ours)
        waiting: dict[str, list[ast.AST]] = defaultdict(list)
        any_may_run = all_run or names_in(self._trees).dynamic
        reachable = None if all_run else self._reachable
        stack: list[ast.AST] = list(self._trees)
        while stack:
            node = stack.pop()
            if isinstance(node, ast.stmt) and reachable and node not in reachable:
                continue
            reached.add(node)
            match node:
                case ast.FunctionDef(name, decorator_list=[]) if (
                    not any_may_run and name[:2] != "__"
                ):
                    stack.append(node.args)
                    body = _before_early_exit(node.body, flags)
                    (stack if name in mentioned else waiting[name]).extend(body)
                    continue
                case ast.Name(name) | ast.Attribute(attr=name) | ast.Constant(str(name)):
                    mentioned.add(name)
                    stack += waiting.pop(name, ())
                case ast.alias(name, str()):
                    mentioned.add(name)
                    stack += waiting.pop(name, ())
            stack += _unguarded(node, error, flags)
        return reached

    def _flags(self, error: str) -> set[str]:
        """The names that a program would test, to keep clear of this error."""
        tests = _TESTS_BY_ERROR.get(error, _FEATURE_TESTS)
        flags = set(tests)
        for node in (node for tree in self._trees for node in ast.walk(tree)):
            if isinstance(node, ast.Try) and _probes(node, error):
                # `try: speaker; V2 = True` and `except: V2 = False` set a flag.
                flags.update(_flags_set([*node.body, *node.handlers, *node.orelse]))
                flags.update(names_in(node.handlers).bound if error in _MISSING else ())
            elif isinstance(node, ast.If) and _mentions(node.test, tests):
                flags.update(_flags_set([node]))
            elif isinstance(node, ast.Assign) and _mentions(node, tests):
                inside = names_in(node.targets)
                flags.update(inside.bound, inside.assigned_attributes)
            elif isinstance(node, ast.FunctionDef) and _is_feature_test(node, tests, error):
                flags.add(node.name)
        for node in (node for tree in self._trees for node in tree.body):
            if isinstance(node, ast.Assign) and _mentions(node.value, flags):
                flags.update(names_in(node.targets).bound)
        return flags


def _flags_set(nodes: list[ast.AST]) -> Iterator[str]:
    for node in (inner for outer in nodes for inner in ast.walk(outer)):
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant):
            inside = names_in(node.targets)
            yield from (*inside.bound, *inside.assigned_attributes)


def _is_feature_test(function: ast.FunctionDef, tests: Iterable[str], error: str) -> bool:
    tries = (node for node in ast.walk(function) if isinstance(node, ast.Try))
    return _mentions(function, tests) or any(_probes(node, error) for node in tries)


def _probes(node: ast.Try, error: str) -> bool:
    """A plain `except` round reading a best score finds out about the file, and nothing else."""
    opens = any(_mentions(statement, ["open"]) for statement in node.body)
    if error == "TypeError" or (opens and error != "OSError"):
        return any(handler.type and _mentions(handler.type, [error]) for handler in node.handlers)
    return _catches(node, error)


def _unguarded(node: ast.AST, error: str | None, flags: set[str]) -> list[ast.AST]:
    match node:
        case ast.Try() if error and _catches(node, error):
            return [*node.handlers, *node.finalbody, *(() if error in _MISSING else node.orelse)]
        case ast.If(test) | ast.IfExp(test) | ast.While(test) | ast.BoolOp(_, [test, *_]):
            if flags and _mentions(test, flags):
                return []
        case ast.For(_, source) if error == "OSError" and _mentions(source, flags):
            return []
    return _before_early_exit(children(node), flags)


def _before_early_exit(nodes: Iterable[ast.AST], flags: set[str]) -> list[ast.AST]:
    """All of them, or those before something like `if not V2: return`."""
    kept = []
    for node in nodes:
        kept.append(node)
        leaves = isinstance(node, ast.If) and isinstance(node.body[-1], _EXITS)
        if leaves and flags and _mentions(children(node)[0], flags):
            break
    return kept


def _mentions(node: ast.AST, words: Iterable[str]) -> bool:
    names = names_in([node])
    return not {*names.read, *names.attributes}.isdisjoint(words)


def _catches(node: ast.Try, error: str) -> bool:
    caught = {"Exception", "BaseException", *(_MISSING if error in _MISSING else [error])}
    return any(not handler.type or _mentions(handler.type, caught) for handler in node.handlers)
