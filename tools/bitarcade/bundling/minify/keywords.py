"""Tells a keyword that surely names a parameter from one that may become data, or an error."""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterable

from bitarcade.source.scopes import Survey


class Callees:
    """All that each name in a program may stand for, whatever the scope."""

    def __init__(self, surveys: Iterable[Survey], unknown: Collection[str]) -> None:
        """`unknown` are the names that other code may give a meaning to."""
        self._unknown = unknown
        self._meanings: dict[str, list[ast.AST]] = defaultdict(list)
        for survey in surveys:
            for spot in survey.variables + survey.attributes:
                read = isinstance(getattr(spot.node, "ctx", None), ast.Load)
                passed_on = isinstance(spot.node, ast.alias) and not spot.node.asname
                if not (read or passed_on):
                    self._meanings[spot.name].append(spot.node)

    def surely_takes(self, call: ast.Call, keyword: str) -> bool:
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
        if name in self._unknown or name.startswith("__") or not self._meanings[name]:
            return False
        if any(isinstance(argument, ast.Starred) for argument in call.args):
            return False
        return all(
            keyword in _unfilled_parameters(node, len(call.args)) for node in self._meanings[name]
        )


def _unfilled_parameters(node: ast.AST, given: int) -> list[str]:
    """The parameters that are still free when this is called with so many arguments."""
    match node:
        case ast.FunctionDef(args=args, decorator_list=[]):
            names = [parameter.arg for parameter in args.args]
            is_method = names[:1] == ["self"]
            return names[given + is_method :] + [parameter.arg for parameter in args.kwonlyargs]
        case ast.ClassDef(body=body, decorator_list=[]):
            makers = [s for s in body if getattr(s, "name", "") in ("__init__", "__new__")]
            return _unfilled_parameters(makers[0], given) if len(makers) == 1 else []
    return []
