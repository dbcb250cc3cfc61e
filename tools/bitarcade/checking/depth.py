"""Finds chains of calls that are longer than a board's stack allows."""

import ast
from collections.abc import Mapping
from typing import NamedTuple

from bitarcade.models import FACTS, Model
from bitarcade.source.names import bound_name, children

FLATTEN = "Make the chain shorter: let the main loop call each function in turn."

Function = tuple[str, str]
"""A module, and a function at its top level ('' for the module's own code)."""


class Call(NamedTuple):
    module: str
    node: ast.Call
    callee: Function


def too_deep(trees: Mapping[str, ast.Module], model: Model) -> list[Call]:
    """A chain of plain calls from main.py with one call too many, or an empty list.

    Methods and functions passed as values are not followed, and nor is recursion.
    """
    graph = {
        (module, name): _calls(module, body, targets)
        for module, tree in trees.items()
        for targets in [_targets(module, tree)]
        for name, body in _bodies(tree).items()
    }
    chains: dict[Function, list[Call]] = {("main", ""): []}
    for _ in range(FACTS[model].nested_calls + 1):
        chains = {
            call.callee: [*chain, call]
            for caller, chain in chains.items()
            for call in graph.get(caller, ())
            if call.callee in graph and all(call.callee != step.callee for step in chain)
        }
    return next(iter(chains.values()), [])


def _bodies(tree: ast.Module) -> dict[str, list[ast.stmt]]:
    functions = {s.name: s.body for s in tree.body if isinstance(s, ast.FunctionDef)}
    return {"": tree.body, **functions}


def _targets(module: str, tree: ast.Module) -> dict[str, Function]:
    """What each plain or dotted name in a module would call."""
    targets = {name: (module, name) for name in _bodies(tree) if name}
    for statement in tree.body:
        if isinstance(statement, ast.ImportFrom) and statement.module:
            targets |= {bound_name(a): (statement.module, a.name) for a in statement.names}
        elif isinstance(statement, ast.Import):
            targets |= {f"{bound_name(a)}.": (a.name, "") for a in statement.names}
    return targets


def _calls(module: str, body: list[ast.stmt], targets: Mapping[str, Function]) -> list[Call]:
    calls = []
    nodes: list[ast.AST] = list(body)
    for node in nodes:
        match node:
            case ast.FunctionDef() | ast.Lambda() | ast.ClassDef():
                continue
            case ast.Yield() | ast.YieldFrom():
                return []  # Calling a generator runs none of it.
            case ast.Call(func=ast.Name(id=name)) if name in targets:
                calls.append(Call(module, node, targets[name]))
            case ast.Call(func=ast.Attribute(ast.Name(id=name), attr)) if f"{name}." in targets:
                calls.append(Call(module, node, (targets[f"{name}."][0], attr)))
        nodes += children(node)
    return calls
