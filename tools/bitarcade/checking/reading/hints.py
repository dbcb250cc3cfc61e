"""Works out the types that ty leaves unknown.

It does not follow values into or out of a pupil's functions, and it gives up on a variable that a
long loop changes. Where all that one is ever given is of one kind, we tell it so on a second pass.
"""

import ast
from collections import defaultdict
from collections.abc import Iterable, Mapping

from bitarcade.checking.reading.kinds import NUMBERS, kinds_of
from bitarcade.source import api
from bitarcade.source.names import Names, children
from bitarcade.source.scopes import Scope, SymbolTable

Evidence = dict[ast.AST, list[ast.expr]]
"""For a parameter, all that is ever passed to it. For a function, all that it returns."""

_Holder = tuple[Scope, str] | ast.FunctionDef
"""A variable, or a function's result."""


class Hints:
    def __init__(
        self, trees: Iterable[ast.Module], names: Names, set_from_outside: set[str]
    ) -> None:
        self.evidence: Evidence = {}
        self._given: dict[_Holder, list[ast.expr | None]] = defaultdict(list)
        self._holders: dict[ast.AST, _Holder] = {}
        """What each name that is read, and each call of a plain function, stands for."""
        self._literals: set[ast.AST] = set()
        self._taken = set_from_outside | predefined(names)
        for tree in () if names.dynamic else trees:
            self._functions(tree, names)
            self._variables(tree)

    def questions(self) -> set[ast.AST]:
        values = (value for values in self._given.values() for value in values if value)
        return {term for value in values for term in _terms(value)}

    def given(self, types: Mapping[ast.AST, str]) -> dict[ast.AST, str]:
        """The type of each name and call that has only ever one kind of value."""
        kinds: dict[_Holder, set[str]] = defaultdict(set)

        def of(node: ast.expr | None) -> set[str]:
            if isinstance(node, ast.BinOp):
                both = of(node.left) | of(node.right)
                if both <= NUMBERS and isinstance(node.op, ast.Div | ast.Pow):
                    return both | {"number"}
                return both if both <= NUMBERS or isinstance(node.op, ast.Add) else {"Unknown"}
            if node in self._holders:
                return kinds[self._holders[node]]
            return kinds_of(types.get(node, "Unknown")) if node else {"Unknown"}

        while True:
            before = sum(map(len, kinds.values()))
            for holder, values in self._given.items():
                kinds[holder] = kinds[holder].union(*map(of, values))
            if sum(map(len, kinds.values())) == before:
                break
        hints = {}
        for node, holder in self._holders.items():
            if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
                continue
            if self._is_one_literal(holder):
                continue  # ty knows more of it than its kind.
            if kinds[holder] in ({"str"}, {"int"}, {"list"}, {"dict"}):
                hints[node] = min(kinds[holder])
            elif kinds[holder] and kinds[holder] <= NUMBERS and kinds[holder] != {"float"}:
                hints[node] = "float"
        return hints

    def _is_one_literal(self, holder: _Holder) -> bool:
        values = self._given[holder]
        return len(values) == 1 and values[0] in self._literals

    def _functions(self, tree: ast.Module, names: Names) -> None:
        calls = defaultdict(list)
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
                calls[node.func.id].append(node)
        for function in tree.body:
            if not isinstance(function, ast.FunctionDef) or function.decorator_list:
                continue
            name = function.name
            if names.bound[name] > 1 or name in names.attributes or name in self._taken:
                continue
            if results := _results(function):
                self.evidence[function] = results
                self._given[function] += results
                self._holders |= dict.fromkeys(calls[name], function)
            if len(calls[name]) == names.read[name] > 0:
                self.evidence |= _arguments(function, calls[name])

    def _variables(self, tree: ast.Module) -> None:
        values: dict[ast.AST, list[ast.expr]] = dict(self.evidence)
        for node in ast.walk(tree):
            match node:
                case ast.Assign(targets, value):
                    values |= {target: [value] for target in targets}
                    if isinstance(value, ast.Constant | ast.List | ast.Dict):
                        self._literals.add(value)
                case ast.AugAssign(target, sign, value):
                    values[target] = [ast.BinOp(target, sign, value)]
        for name, scope, node, *_ in SymbolTable(tree).variables:
            holder = scope.path_to(name)[-1], name
            if isinstance(node, ast.Global | ast.Nonlocal) or name not in holder[0].bound:
                continue
            if holder[0].kind == "class" or (name in self._taken and not holder[0].parent):
                continue
            if isinstance(node, ast.Name):
                self._holders[node] = holder
            if not isinstance(getattr(node, "ctx", None), ast.Load):
                known = values.get(node) if isinstance(node, ast.Name | ast.arg) else None
                self._given[holder] += known or [None]


def predefined(names: Names) -> set[str]:
    """The built-in names, and those that `from microbit import *` and the like bring in."""
    starred = (getattr(s, "module", "") for s in names.imports if s.names[0].name == "*")
    return {name for module in ("builtins", *starred) for name in api.members(module, "v2") or ()}


def _terms(node: ast.expr) -> list[ast.expr]:
    return _terms(node.left) + _terms(node.right) if isinstance(node, ast.BinOp) else [node]


def _results(function: ast.FunctionDef) -> list[ast.expr]:
    nodes: list[ast.AST] = list(function.body)
    results = []
    for node in nodes:
        match node:
            case ast.Yield() | ast.YieldFrom() | ast.Return(None):
                return []
            case ast.Return(ast.expr() as value):
                results.append(value)
        if not isinstance(node, ast.FunctionDef | ast.Lambda):
            nodes += children(node)
    return results if isinstance(function.body[-1], ast.Return) else []


def _arguments(function: ast.FunctionDef, calls: list[ast.Call]) -> Evidence:
    if any(isinstance(argument, ast.Starred) for call in calls for argument in call.args):
        return {}
    evidence: Evidence = {}
    for place, parameter in enumerate(function.args.args):
        passed = [
            call.args[place : place + 1]
            or [k.value for k in call.keywords if k.arg == parameter.arg]
            for call in calls
        ]
        if all(passed):
            evidence[parameter] = [argument for (argument, *_) in passed]
    return evidence
