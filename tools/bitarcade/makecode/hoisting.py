"""Hoists functions and variables: in MakeCode they exist before their line is reached."""

import ast
from collections.abc import Iterable

from bitarcade.makecode.inference import ProgramInfo
from bitarcade.makecode.markers import AWAIT, CALL, SLEEP, call, marker_of, number_in
from bitarcade.makecode.templates import empty
from bitarcade.source.import_graph import load_order
from bitarcade.source.names import names_in

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)


def declare_globals(tree: ast.Module) -> None:
    """`score += 1` in a function means the program's score, even with no `global` line."""
    tree.body = [statement for statement in tree.body if not isinstance(statement, ast.Global)]
    top = _variables(tree.body)
    for function in [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]:
        inside = list(ast.walk(function))
        changed = [n.target for n in inside if isinstance(n, ast.AugAssign)]
        names = [target.id for target in changed if isinstance(target, ast.Name)]
        declared = {n for s in inside if isinstance(s, ast.Global | ast.Nonlocal) for n in s.names}
        bound = names_in([function]).bound
        missing = {n for n in names if n in top and bound[n] == names.count(n)} - declared
        if missing and not any(isinstance(node, _DEFINITIONS) for node in inside[1:]):
            _declare(missing, function.body)


def _variables(statements: Iterable[ast.stmt]) -> set[str]:
    return set(names_in(s for s in statements if not isinstance(s, _DEFINITIONS)).bound)


def _declare(names: set[str], block: list[ast.stmt]) -> None:
    """Open `block` with a `global`: on its first line, or just above a compound statement."""
    statement = ast.copy_location(ast.Global(sorted(names)), block[0])
    statement.lineno -= hasattr(block[0], "body")
    block.insert(0, statement)


def _runs_other_code(statement: ast.stmt) -> bool:
    return not isinstance(statement, _DEFINITIONS) and any(
        marker_of(node) in (SLEEP, AWAIT, CALL) for node in ast.walk(statement)
    )


def early_values(tree: ast.Module, program: ProgramInfo) -> list[ast.stmt]:
    """First values for the variables that a function may read before the top level sets them."""
    start = next((i for i, s in enumerate(tree.body) if _runs_other_code(s)), len(tree.body))
    read = names_in(s for s in tree.body if isinstance(s, _DEFINITIONS)).read
    shared = {n for s in ast.walk(tree) if isinstance(s, ast.Global) for n in s.names}
    late = (_variables(tree.body[start:]) | shared) - _variables(tree.body[:start])
    values: dict[str, ast.expr] = {}
    for statement in reversed(tree.body[start:]):
        match statement:
            case ast.Assign([ast.Name(name)], value):
                literal = number_in(value) is not None or isinstance(value, ast.Constant)
                values[name] = value if literal else _default_value(program, name)
    return [
        ast.Assign([ast.Name(name, ast.Store())], values.get(name) or _default_value(program, name))
        for name in sorted(late & set(read))
    ]


def _default_value(program: ProgramInfo, name: str) -> ast.expr:
    kind = program.kind(ast.Name(name))
    return ast.List([], ast.Load()) if (kind or "").startswith("list") else empty(kind)


def hoist_definitions(tree: ast.Module, program: ProgramInfo) -> None:
    """If the top level needs a function that is further down, put off the lines between.

    Each becomes a function on its own line, and they are called after the last definition.
    """
    body = tree.body
    places = {s.name: i for i, s in reversed(list(enumerate(body))) if isinstance(s, _DEFINITIONS)}
    first = _first_too_early(body, places)
    if first is None:
        return
    last = max(places.values())
    calls: list[ast.stmt] = []
    for index in range(first, last):
        statement = body[index]
        if isinstance(statement, (*_DEFINITIONS, ast.Pass)):
            continue
        name = f"line_{statement.lineno}_{index}"
        [function] = ast.parse(f"def {name}(): pass").body
        assert isinstance(function, ast.FunctionDef)
        function.body = [statement]
        if variables := _variables([statement]):
            _declare(variables, function.body)
        body[index] = ast.copy_location(function, statement)
        function.lineno = function.body[0].lineno - hasattr(statement, "body")
        program.names.bound[name] = 1
        use = ast.Expr(call(CALL, ast.Call(ast.Name(name, ast.Load()), [], [])))
        use.lineno = use.end_lineno = (body[last].end_lineno or 0) + 1
        calls.append(use)
    body[last + 1 : last + 1] = calls


def _first_too_early(body: list[ast.stmt], places: dict[str, int]) -> int | None:
    def named_in(statement: ast.stmt) -> set[str]:
        return places.keys() & names_in([statement]).read

    live: set[str] = set()
    for index, statement in enumerate(body):
        if not isinstance(statement, _DEFINITIONS):
            named = named_in(statement)
            live.update(load_order(named, lambda name: named_in(body[places[name]]), live))
            if any(places[n] > index for n in (live if _runs_other_code(statement) else named)):
                return index
    return None
