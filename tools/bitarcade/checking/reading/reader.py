"""Static checks: finds faults that play may never reach."""

import ast
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from bitarcade.checking import depth, missing
from bitarcade.checking.causes import WHOLE_NUMBERS
from bitarcade.checking.reading.data_files import missing_files
from bitarcade.checking.reading.guards import Guards
from bitarcade.checking.reading.mistakes import Finding, Mistakes
from bitarcade.errors import Problem
from bitarcade.models import FACTS, Model
from bitarcade.program.files import BoardFile
from bitarcade.program.record import Program
from bitarcade.source import api
from bitarcade.source.names import Names, bound_name, names_in
from bitarcade.source.scopes import SymbolTable
from bitarcade.source.syntax import is_assembler, unsupported

MOST_PROBLEMS = 20

_PIXEL_CALLS = ("microbit.display.set_pixel", "microbit.display.get_pixel")


def read(program: Program, model: Model) -> list[Problem]:
    """An error is certain to crash when the program gets there. A warning only looks wrong.

    Raises CheckerError if ty fails: without it, unreachable code would be taken for faults.
    """
    files = {file.name[:-3]: file for file in program.code}
    trees = {name: file.tree for name, file in files.items()}
    mistakes = _typed(program)
    found: list[Problem] = []
    own = {name: trees[name] for name, file in files.items() if file.own}
    ours = names_in(tree for name, tree in trees.items() if name not in own)
    translated = (n for name in own if files[name].makecode for n in ast.walk(own[name]))
    guards = Guards(own.values(), ours.everything(), mistakes.reachable | set(translated))
    typed = list(mistakes.on(model))
    for name, tree in own.items():
        path, nodes = files[name].path, set(ast.walk(tree)) - _never_evaluated(tree)
        problems = [p.at(path, p.line) for p in unsupported(tree, files[name].source or "", model)]
        guarded = []
        for node, problem, error, likely in [
            *NameChecker(program, files[name], model).findings(),
            *missing_files(tree, path, list(trees.values()), [file.name for file in program.files]),
            *typed,
        ]:
            if node not in nodes:
                continue
            line, exposure = getattr(node, "lineno", 1), guards.exposure(node, error)
            problem = replace(problem.at(path, line), severity="warning" if likely else "error")
            if exposure == "exposed":
                problems.append(problem)
            elif exposure == "unused":
                what = f"{problem.what} Nothing runs this line yet."
                problems.append(replace(problem, what=what, severity="warning"))
            elif not likely and error not in ("TypeError", "OSError"):
                guarded.append(line)
        found += _listed(problems, model)
        if guarded:
            what = f"this uses something that a {model.upper()} lacks, but seems to allow for that."
            found.append(Problem(what, "", path, min(guarded), severity="not_judged"))
    if chain := depth.too_deep(trees, model):
        call = next((call for call in reversed(chain) if files[call.module].own), chain[-1])
        hidden = any(file.makecode for file in files.values())  # Its helpers are ours.
        steps = (
            name for (module, name) in (c.callee for c in chain) if module in own or not hidden
        )
        what = (
            f"calls nest {len(chain)} deep here ({' > '.join(steps)}), and a "
            f"micro:bit {model.upper()} can only nest {FACTS[model].nested_calls}."
        )
        runs = all(
            guards.exposure(step.node, "RuntimeError") == "exposed"
            for step in chain
            if step.module in own
        )
        where = files[call.module].path, call.node.lineno
        problem = Problem(what, depth.FLATTEN, *where, code="too-deep")
        found.append(problem if runs else replace(problem, severity="warning"))
    return [replace(problem, boards=(model,)) for problem in found]


@lru_cache(maxsize=1)  # The types are the same on both boards.
def _typed(program: Program) -> Mistakes:
    """MakeCode is left out: it has other rules, which its translator has already applied."""
    theirs = {file.name[:-3]: file.tree for file in program.own_code if not file.makecode}
    ours = {file.name[:-3]: file.source or "" for file in program.code if not file.own}
    return Mistakes(theirs, ours)


@lru_cache(maxsize=1)
def _names_by_module(program: Program) -> dict[str, Names]:
    return {file.name[:-3]: names_in([file.tree]) for file in program.code}


def _listed(problems: list[Problem], model: Model) -> Iterator[Problem]:
    """One file's errors, then its warnings: one a line, and an unknown name only once."""
    lines, unknown = set(), set()
    for severity, noun in (("error", "problem"), ("warning", "warning")):
        kept = []
        alike = [problem for problem in problems if problem.severity == severity]
        for problem in sorted(alike, key=lambda problem: problem.line or 0):
            if problem.line not in lines and problem.what not in unknown:
                kept.append(problem)
                lines.add(problem.line)
                if problem.code in ("no-name", "no-module"):
                    unknown.add(problem.what)
        lines |= {problem.line for problem in alike}
        yield from kept[:MOST_PROBLEMS]
        if rest := kept[MOST_PROBLEMS:]:
            count = f"is 1 more {noun}" if len(rest) == 1 else f"are {len(rest):,} more {noun}s"
            what = f"on a {model.upper()} there {count} in this file, from this line on."
            advice = f"Only the first {MOST_PROBLEMS} are listed. Mend those, and check again."
            where = rest[0].file, rest[0].line
            yield Problem(what, advice, *where, severity="warning", code="more")


class NameChecker:
    """Checks one module's names against the firmware's own lists, which no type stub matches."""

    def __init__(self, program: Program, file: BoardFile, model: Model) -> None:
        self._trees = {one.name[:-3]: one.tree for one in program.code}
        self._modules = modules = _names_by_module(program)
        self._tree, self._path, self._model = file.tree, file.path, model
        self._names = names_in([file.tree])
        self._symbols = SymbolTable(file.tree)
        self._assigned = {name for names in modules.values() for name in names.assigned_attributes}
        self._set_by_others = {
            attribute
            for names in modules.values()
            if any(a.name in (file.name[:-3], "builtins") for s in names.imports for a in s.names)
            for attribute in names.assigned_attributes
        }
        self._imported: dict[str, str] = {}
        """What each imported name stands for, such as 'microbit.display'."""
        self._has_unknown_globals = not {"exec", "globals"}.isdisjoint(self._names.read)

    def findings(self) -> Iterator[Finding]:
        for statement, _ in self._symbols.imports:
            yield from (Finding(statement, p, "ImportError") for p in self._import(statement))
        yield from (Finding(node, problem, "NameError") for node, problem in self._variables())
        for node in ast.walk(self._tree):
            if isinstance(node, ast.Attribute) and (problem := self._attribute(node)):
                yield Finding(node, problem, "AttributeError")
            elif (
                isinstance(node, ast.Call)
                and self._resolve(node.func) in _PIXEL_CALLS
                and any(map(_surely_float, node.args))
            ):
                what = "a pixel needs whole numbers, and this is a float."
                yield Finding(node, Problem(what, WHOLE_NUMBERS, code="float-pixel"))

    def _import(self, statement: ast.Import | ast.ImportFrom) -> Iterator[Problem]:
        for alias in statement.names:
            module = alias.name
            if isinstance(statement, ast.ImportFrom):
                module = "." * statement.level + (statement.module or "")
            if module not in self._modules and module not in FACTS[self._model].modules:
                self._has_unknown_globals |= alias.name == "*"
                yield missing.module(module, self._model, self._path)
            elif isinstance(statement, ast.Import):
                self._bind(bound_name(alias), module, bindings=1)
            elif alias.name == "*":
                self._has_unknown_globals |= self._members(module) is None
                for name in self._members(module) or ():
                    self._bind(name, f"{module}.{name}", bindings=0)
            elif problem := self._missing_member(module, alias.name):
                yield problem
            else:
                self._bind(bound_name(alias), f"{module}.{alias.name}", bindings=1)

    def _bind(self, name: str, meaning: str, bindings: int) -> None:
        # A name that the program also assigns to may stand for anything.
        self._imported[name] = meaning if self._names.bound[name] == bindings else "?"

    def _members(self, owner: str) -> frozenset[str] | None:
        if owner not in self._modules:
            return api.members(owner, self._model)
        names = self._modules[owner]
        if names.dynamic or any(s.names[0].name == "*" for s in names.imports):
            return None
        return frozenset(names.bound)

    def _missing_member(self, owner: str, name: str) -> Problem | None:
        members = self._members(owner)
        if members is None or name in members or name[0] == "_":
            return None
        if owner not in self._modules:
            return missing.member(owner, name, self._model)
        if name in self._assigned:
            return None
        return missing.in_module(owner, name, self._trees[owner])

    def _variables(self) -> Iterator[tuple[ast.expr, Problem]]:
        if self._has_unknown_globals:
            return
        known = {*self._imported, *(api.members("builtins", self._model) or ())}
        known |= {"const", *self._set_by_others}
        unknown: dict[str, Problem] = {}
        for spot in self._symbols.variables:
            name, node = spot.name, spot.node
            if not isinstance(node, ast.Name) or name in known or name.startswith("__"):
                continue
            scopes = spot.scope.path_to(name)
            if name not in scopes[-1].bound:
                if name not in unknown and len(unknown) < 5 * MOST_PROBLEMS:
                    in_reach = {other for scope in scopes for other in scope.bound}
                    unknown[name] = missing.variable(name, self._model, in_reach, self._tree)
                # Past those that could be listed, a name is only counted.
                yield node, unknown.get(name) or missing.unknown_name(name)

    def _attribute(self, node: ast.Attribute) -> Problem | None:
        owner = isinstance(node.ctx, ast.Load) and self._resolve(node.value)
        return self._missing_member(owner, node.attr) if owner else None

    def _resolve(self, node: ast.expr) -> str | None:
        match node:
            case ast.Name(id=name):
                return self._imported.get(name)
            case ast.Attribute(value=value, attr=name):
                owner = self._resolve(value)
                return owner and f"{owner}.{name}"
        return None


def _surely_float(node: ast.expr) -> bool:
    match node:
        case ast.Constant(value=float()) | ast.BinOp(op=ast.Div()):
            return True
        case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult() | ast.Mod(), right):
            return _surely_float(left) or _surely_float(right)
    return False


def _never_evaluated(tree: ast.Module) -> set[ast.AST]:
    """The nodes of annotations and of inline assembler, in which any name will do."""
    fields = (getattr(node, f, None) for node in ast.walk(tree) for f in ("annotation", "returns"))
    roots = [*filter(None, fields), *filter(is_assembler, ast.walk(tree))]
    return {node for root in roots for node in ast.walk(root)}
