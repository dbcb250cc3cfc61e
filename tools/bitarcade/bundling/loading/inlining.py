"""Inlines each function of ours that is called once, since each costs a V1 about 80 bytes.

So a game can be written as small named rules. A function that another file mentions stays.
"""

import ast
import copy
from collections.abc import Collection, Mapping

from bitarcade.source.names import imported_by, names_in, walk
from bitarcade.source.parsing import Module

_SCOPES = (ast.FunctionDef, ast.Lambda, ast.ClassDef, ast.comprehension)
_NOT_INLINABLE = (*_SCOPES, ast.Yield, ast.YieldFrom, ast.Global, ast.alias, ast.Try)


def inline_rules(modules: Mapping[str, Module], games: Collection[str], pinned: set[str]) -> None:
    """Change those that are ours of `games` and their imports. Untouched code may use `pinned`."""
    ours = {name: module for name, module in modules.items() if not module.own}
    games = modules.keys() & games
    imports = {name: imported_by([module.tree]) for name, module in modules.items()}
    words = {name: names_in([module.tree]).everything() for name, module in modules.items()}
    # Sorted, because what one module loses decides what the next must keep.
    for name in sorted(ours.keys() & games.union(*(imports[game] for game in games))):
        used = (word for user in modules if name in imports[user] for word in words[user])
        inline(ours[name].tree, {"play", *pinned, *used})
        words[name] = names_in([ours[name].tree]).everything()


def inline(tree: ast.Module, keep: Collection[str]) -> None:
    functions = [s for s in tree.body if isinstance(s, ast.FunctionDef)]
    names = names_in([tree])
    for rule in list(functions):
        if rule.name in keep or (names.bound[rule.name], names.read[rule.name]) != (1, 1):
            continue
        if _is_plain(rule) and any(_inline_call(rule, one) for one in functions if one is not rule):
            tree.body.remove(rule)
            functions.remove(rule)


def _is_plain(rule: ast.FunctionDef) -> bool:
    """Whether it has only ordinary parameters and variables. A default must be a constant."""
    parts = (part for part in ast.iter_child_nodes(rule.args) if not isinstance(part, ast.Constant))
    return (
        not rule.decorator_list
        and list(parts) == list(rule.args.args)
        and not _has(rule.body, _NOT_INLINABLE)
    )


def _has(block: list[ast.stmt], kinds: tuple[type, ...]) -> bool:
    return any(isinstance(node, kinds) for node in walk(*block))


def _inline_call(rule: ast.FunctionDef, caller: ast.FunctionDef) -> bool:
    """Replace the caller's call of the rule, if it has one that can be. Was it done?"""
    calls = (node for node in walk(caller) if isinstance(node, ast.Call))
    call = next((one for one in calls if getattr(one.func, "id", "") == rule.name), None)
    if not call or call.keywords or len(call.args) != len(rule.args.args):
        return False
    inside, around = names_in([rule]), names_in([caller])
    if (
        any(around.bound[name] for name in inside.read if not inside.bound[name])
        or _has(caller.body, (ast.Global, ast.Nonlocal, ast.FunctionDef))
        or not all(_is_invariant(argument, around.bound) for argument in call.args)
    ):
        return False

    # A parameter that the rule never assigns to needs no variable of its own.
    body, given = ast.Module(copy.deepcopy(rule.body), []), []
    variables = [node for node in walk(body) if isinstance(node, ast.Name)]
    for variable in variables:
        if inside.bound[variable.id]:
            variable.id = f"{rule.name}__{variable.id}"
    for parameter, argument in zip(rule.args.args, call.args, strict=True):
        name = f"{rule.name}__{parameter.arg}"
        if inside.bound[parameter.arg] == 1:
            uses = (one for one in variables if one.id == name)
            Replace({one: ast.copy_location(copy.copy(argument), one) for one in uses}).visit(body)
        else:
            given.append(_assign(ast.Name(name), argument, call))
    steps = given + body.body

    match steps:
        case [ast.Return(value=ast.expr() as value)]:
            Replace({call: value}).visit(caller)
            return True
    for statement in walk(caller):
        block = None
        match statement:
            case ast.Expr(value=value) if value is call and not _has(steps, (ast.Return,)):
                block = steps
            case ast.Assign(targets=[target], value=value) if value is call:
                block = _returns_as_assignments(target, steps)
            case ast.If(test=value) if value is call:
                answer = ast.copy_location(ast.Name(f"{rule.name}__", ast.Load()), call)
                if block := _returns_as_assignments(answer, steps):
                    statement.test = answer
                    block.append(statement)
        if block:
            Replace({statement: block}).visit(caller)
            return True
    return False


def _returns_as_assignments(target: ast.expr, block: list[ast.stmt]) -> list[ast.stmt] | None:
    """The block with each `return` as an assignment, unless one is in a loop or is missing."""
    for at, statement in enumerate(block):
        match statement:
            case ast.Return(value=ast.expr() as value):
                return [*block[:at], _assign(target, value, statement)]
            case ast.If(test, body, orelse) if _has([statement], (ast.Return,)):
                then = _returns_as_assignments(target, body)
                otherwise = _returns_as_assignments(target, orelse + block[at + 1 :])
                if not (then and otherwise):
                    return None
                return [*block[:at], ast.copy_location(ast.If(test, then, otherwise), statement)]
            case _ if _has([statement], (ast.Return,)):
                return None
    return None


def _assign(target: ast.expr, value: ast.expr, place: ast.AST) -> ast.stmt:
    target = ast.Name(target.id, ast.Store()) if isinstance(target, ast.Name) else target
    statement = ast.Assign([copy.deepcopy(target)], value)
    return ast.fix_missing_locations(ast.copy_location(statement, place))


def _is_invariant(argument: ast.expr, variables: Collection[str]) -> bool:
    """Whether it is the same however late, and however often, it is worked out."""
    return isinstance(argument, ast.Constant) or getattr(argument, "id", "") in variables


class Replace(ast.NodeTransformer):
    """Puts something else, such as several statements, in place of each of some nodes."""

    def __init__(self, new: Mapping[ast.AST, ast.AST | list[ast.stmt]]) -> None:
        self._new = new

    def visit(self, node: ast.AST) -> ast.AST | list[ast.stmt]:
        return self._new.get(node) or self.generic_visit(node)
