"""Orders modules so that each follows what it needs, and large ones compile in an empty heap."""

import ast
from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import takewhile

from bitarcade.source.names import imported_by, names_in
from bitarcade.source.parsing import Module


def load_order(
    names: Iterable[str], needs: Callable[[str], Iterable[str]], loaded: Collection[str] = ()
) -> list[str]:
    """`names` and all that they need, each after its own needs, but for those `loaded`."""
    order: list[str] = []
    seen, stack = set(loaded), [("", iter(names))]
    while stack:
        name = next(stack[-1][1], None)
        if name is None:
            order.append(stack.pop()[0])
        elif name not in seen:
            seen.add(name)
            stack.append((name, iter(needs(name))))
    return order[:-1]


def needs_among(modules: Mapping[str, Module]) -> Callable[[str], list[str]]:
    """Gives those of `modules` that one of them imports, wherever in its code."""
    return lambda name: sorted(imported_by([modules[name].tree]) & modules.keys())


def largest_first(modules: Mapping[str, Module]) -> None:
    """Put each module's opening imports of our modules in order of size."""
    inside = {name: names_in([module.tree]) for name, module in modules.items() if not module.own}
    size = {name: names.read.total() + names.bound.total() for name, names in inside.items()}

    def cannot_fail(statement: ast.stmt) -> bool:
        return (
            isinstance(statement, ast.ImportFrom)
            and statement.module in inside
            and all(alias.name in inside[statement.module].bound for alias in statement.names)
        )

    for module in modules.values():
        body = module.tree.body
        opening = list(takewhile(lambda s: isinstance(s, ast.Import | ast.ImportFrom), body))
        if max(names_in(opening).bound.values(), default=1) > 1:
            continue  # A name is imported twice, so the order decides what it means.
        slots = [index for index, statement in enumerate(opening) if cannot_fail(statement)]
        lines = [body[index].lineno for index in slots]
        ordered = sorted((body[i] for i in slots), key=lambda s: -size[getattr(s, "module", "")])
        for index, line, statement in zip(slots, lines, ordered, strict=True):
            body[index] = statement
            if module.own:  # The user's file is stored on its own line numbers.
                statement.lineno = line
