"""Lists a function's branches and returns as written, and works out which of them fired."""

import ast
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

_LONGEST_RULE = 100


@dataclass(frozen=True)
class Function:
    node: ast.FunctionDef

    @cached_property
    def returns_value(self) -> bool:
        return any(isinstance(one, ast.Return) and one.value for one in ast.walk(self.node))

    @cached_property
    def tested(self) -> set[str]:
        """The names in its conditions."""
        tests = (one.test for one in ast.walk(self.node) if isinstance(one, ast.If | ast.IfExp))
        nodes = (one for test in tests for one in ast.walk(test))
        return {one.id for one in nodes if isinstance(one, ast.Name)}

    def rules(self, ran: Collection[int], last: int) -> list[tuple[str, bool]]:
        """Each rule, and whether it fired, given the lines that `ran` and the `last` of them."""
        return [
            (code, last == line if by_returning else line in ran and instead not in ran)
            for code, line, by_returning, instead in self._rules
        ]

    @cached_property
    def _rules(self) -> list["_Rule"]:
        return list(_rules_of(self.node.body, ""))


_Rule = tuple[str, int, bool, int | None]
"""The code; its line; whether it fires only by returning there; a line that runs if it does not."""


def functions_in(tree: ast.Module) -> dict[int, Function]:
    """By first line, as a frame's code gives it: that of the first decorator, if there is one."""
    nodes = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
    return {
        (node.decorator_list[0] if node.decorator_list else node).lineno: Function(node)
        for node in nodes
    }


def _rules_of(body: Sequence[ast.stmt], indent: str) -> Iterator[_Rule]:
    for node in body:
        if isinstance(node, ast.If):
            yield from _branches(node, "if", indent)
        elif isinstance(node, ast.For | ast.While | ast.With):
            yield from _rules_of(node.body, indent)
        elif isinstance(node, ast.Try):
            handling = (one for handler in node.handlers for one in handler.body)
            yield from _rules_of([*node.body, *handling, *node.orelse, *node.finalbody], indent)
        elif isinstance(node, ast.Return):
            yield indent + _one_line([node]), node.lineno, False, None


def _branches(node: ast.If, word: str, indent: str) -> Iterator[_Rule]:
    heading = f"{indent}{word} {ast.unparse(node.test)}:"
    # `if x: y` on one line runs that line either way, so the line after it has to tell.
    instead = None
    if node.body[0].lineno == node.lineno:
        instead = node.orelse[0].lineno if node.orelse else node.lineno
    yield from _branch(heading, node.body, indent, instead)
    match node.orelse:
        case [ast.If() as following] if following.col_offset == node.col_offset:
            yield from _branches(following, "elif", indent)
        case [_, *_]:
            yield from _branch(f"{indent}else:", node.orelse, indent, None)


def _branch(
    heading: str, body: Sequence[ast.stmt], indent: str, instead: int | None
) -> Iterator[_Rule]:
    line = body[0].lineno
    if any(isinstance(node, ast.If | ast.For | ast.While | ast.With | ast.Try) for node in body):
        yield heading, line, False, None
        yield from _rules_of(body, indent + "  ")
    else:
        returns = instead is not None and isinstance(body[-1], ast.Return)
        yield f"{heading} {_one_line(body)}", line, returns, instead


def _one_line(body: Sequence[ast.stmt]) -> str:
    code = "; ".join(" ".join(ast.unparse(node).split()) for node in body)
    return code[:_LONGEST_RULE] + "…" * (len(code) > _LONGEST_RULE)
