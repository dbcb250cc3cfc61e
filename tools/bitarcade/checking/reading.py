"""Reads a user's module for faults that play may never reach."""

import ast
import re
from collections.abc import Iterator, Mapping

from bitarcade.checking import missing
from bitarcade.errors import Problem
from bitarcade.models import FACTS, Model
from bitarcade.source import api
from bitarcade.source.names import Names, bound_name, children, names_in
from bitarcade.source.scopes import Survey
from bitarcade.source.syntax import unsupported

MOST_PROBLEMS = 20
WHOLE_NUMBERS = "Use // in place of /, or put int(...) round the number."

_PIXEL_CALLS = ("microbit.display.set_pixel", "microbit.display.get_pixel")
_CAUGHT = re.compile(r"(Import|Name|Attribute|ModuleNotFound)Error|Exception")
_ASKS_THE_BOARD = {"hasattr", "uname", "dir", "globals", "implementation", "version", "platform"}


class Reader:
    """One module, judged for one board. `program` has the names in each module of the bundle."""

    def __init__(
        self, tree: ast.Module, path: str, program: Mapping[str, Names], model: Model
    ) -> None:
        self.guarded_lines: list[int] = []
        """Lines that would fail, but that the program seems to guard."""
        self._tree = tree
        self._path = path
        self._program = program
        self._model = model
        self._names = names_in([tree])
        self._survey = Survey(tree)
        self._guarded = _guarded_nodes(tree)
        self._annotations = _annotation_nodes(tree)
        self._assigned = {name for names in program.values() for name in names.assigned_attributes}
        self._imported: dict[str, str] = {}
        """What each imported name stands for, such as 'microbit.display'."""
        self._open_ended = not {"exec", "globals"}.isdisjoint(self._names.read)

    def problems(self, source: str) -> list[Problem]:
        found = [p.at(self._path, p.line) for p in unsupported(self._tree, source, self._model)]
        for node, problem in self._faults():
            if node in self._annotations:
                continue
            if node in self._guarded:
                self.guarded_lines.append(node.lineno)
            else:
                found.append(problem.at(self._path, node.lineno))
            if len(found) + len(self.guarded_lines) > 5 * MOST_PROBLEMS:
                break
        return sorted(found, key=lambda problem: problem.line or 0)[:MOST_PROBLEMS]

    def _faults(self) -> Iterator[tuple[ast.expr | ast.stmt, Problem]]:
        for statement, _ in self._survey.imports:
            yield from ((statement, problem) for problem in self._import(statement))
        yield from self._variables()
        for node in ast.walk(self._tree):
            if isinstance(node, ast.Attribute) and (problem := self._attribute(node)):
                yield node, problem
            elif (
                isinstance(node, ast.Call)
                and self._meaning(node.func) in _PIXEL_CALLS
                and any(map(_surely_float, node.args))
            ):
                what = "a pixel needs whole numbers, and this is a float."
                yield node, Problem(what, WHOLE_NUMBERS)

    def _import(self, statement: ast.Import | ast.ImportFrom) -> Iterator[Problem]:
        for alias in statement.names:
            module = alias.name
            if isinstance(statement, ast.ImportFrom):
                module = "." * statement.level + (statement.module or "")
            if module not in self._program and module not in FACTS[self._model].modules:
                self._open_ended |= alias.name == "*"
                yield missing.module(module, self._model, self._path)
            elif isinstance(statement, ast.Import):
                self._learn(bound_name(alias), module, bindings=1)
            elif alias.name == "*":
                self._open_ended |= self._members(module) is None
                for name in self._members(module) or ():
                    self._learn(name, f"{module}.{name}", bindings=0)
            elif problem := self._lacking(module, alias.name):
                yield problem
            else:
                self._learn(bound_name(alias), f"{module}.{alias.name}", bindings=1)

    def _learn(self, name: str, meaning: str, bindings: int) -> None:
        # A name that the program also assigns to may stand for anything.
        self._imported[name] = meaning if self._names.bound[name] == bindings else "?"

    def _members(self, owner: str) -> frozenset[str] | None:
        if owner not in self._program:
            return api.members(owner, self._model)
        names = self._program[owner]
        if names.dynamic or any(s.names[0].name == "*" for s in names.imports):
            return None
        return frozenset(names.bound)

    def _lacking(self, owner: str, name: str) -> Problem | None:
        members = self._members(owner)
        if members is None or name in members or name[0] == "_":
            return None
        if owner not in self._program:
            return missing.member(owner, name, self._model)
        if name in self._assigned:
            return None
        return Problem(f"{owner}.py has no {name}.", api.suggest(name, members, "Check the name."))

    def _variables(self) -> Iterator[tuple[ast.expr, Problem]]:
        if self._open_ended:
            return
        known = {*self._imported, *(api.members("builtins", self._model) or ())}
        reported = set()
        for spot in self._survey.variables:
            name, node = spot.name, spot.node
            if not isinstance(node, ast.Name) or name in known or name.startswith("__"):
                continue
            scopes = spot.scope.path_to(name)
            if name not in scopes[-1].bound and name != "const" and name not in reported:
                if node not in self._guarded and node not in self._annotations:
                    reported.add(name)
                in_reach = {other for scope in scopes for other in scope.bound}
                yield node, missing.variable(name, self._model, in_reach)

    def _attribute(self, node: ast.Attribute) -> Problem | None:
        owner = self._meaning(node.value)
        return self._lacking(owner, node.attr) if owner and isinstance(node.ctx, ast.Load) else None

    def _meaning(self, node: ast.expr) -> str | None:
        match node:
            case ast.Name(id=name):
                return self._imported.get(name)
            case ast.Attribute(value=value, attr=name):
                owner = self._meaning(value)
                return owner and f"{owner}.{name}"
            case ast.Constant(value=str()):
                return "str"
        return None


def _surely_float(node: ast.expr) -> bool:
    match node:
        case ast.Constant(value=float()) | ast.BinOp(op=ast.Div()):
            return True
        case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult() | ast.Mod(), right):
            return _surely_float(left) or _surely_float(right)
    return False


def _annotation_nodes(tree: ast.Module) -> set[ast.AST]:
    """The board never evaluates an annotation, so any name will do in one."""
    fields = (getattr(node, f, None) for node in ast.walk(tree) for f in ("annotation", "returns"))
    return {node for annotation in fields if annotation for node in ast.walk(annotation)}


def _guarded_nodes(tree: ast.Module) -> set[ast.AST]:
    """Code inside a `try` that would catch a missing name, or an `if` that asks the board first."""
    guarded: set[ast.AST] = set()
    flags = {*_ASKS_THE_BOARD, "TYPE_CHECKING"}
    for node in ast.walk(tree):
        if isinstance(node, ast.Try) and any(map(_catches_missing_names, node.handlers)):
            # `try: speaker; V2 = True` and `except: V2 = False` set a flag.
            flags.update(names_in(node.handlers).bound)
        elif isinstance(node, ast.Assign | ast.FunctionDef):
            inside = names_in([node])
            if not _ASKS_THE_BOARD.isdisjoint({*inside.read, *inside.attributes}):
                flags.update([node.name] if isinstance(node, ast.FunctionDef) else inside.bound)
    stack: list[tuple[ast.AST, bool]] = [(tree, False)]
    while stack:
        node, safe = stack.pop()
        if safe:
            guarded.add(node)
        sheltered: list[ast.AST] = []
        if isinstance(node, ast.Try) and any(map(_catches_missing_names, node.handlers)):
            sheltered = [*node.body, *node.orelse]
        elif isinstance(node, ast.If | ast.IfExp | ast.BoolOp):
            test = names_in([node.values[0] if isinstance(node, ast.BoolOp) else node.test])
            if not flags.isdisjoint({*test.read, *test.attributes}):
                sheltered = children(node)
        inside_guard = set(sheltered)
        stack += [(child, safe or child in inside_guard) for child in children(node)]
    return guarded


def _catches_missing_names(handler: ast.ExceptHandler) -> bool:
    return handler.type is None or bool(_CAUGHT.search(ast.unparse(handler.type)))
