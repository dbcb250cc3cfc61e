"""Finds the variable name of each of a game's objects, to label its sprites."""

import ast
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from types import FrameType

from bitarcade.frontends.classroom.inspecting.listing import Listing
from bitarcade.frontends.classroom.inspecting.variables import attributes

_MOST_ITEMS = 100


def names_in(frames: Sequence[FrameType], listing: Listing) -> dict[int, str]:
    """By `id`. `frames` are the game's, innermost first, and the outermost's name wins.

    A variable of its own beats a place in a list, `balls[2]`, and that beats the variable of a
    `for` loop, which only happened to end on it.
    """
    scopes = [(one, one.f_code.co_name, one.f_locals) for one in reversed(frames)]
    scopes += [(one, "<module>", one.f_globals) for one in frames]
    own: list[tuple[str, object]] = []
    passing: list[tuple[str, object]] = []
    for frame, function, scope in scopes:
        source = listing.of(frame)
        loops = _loop_variables(source.file.tree, function) if source else frozenset()
        for name, value in scope.items():
            if not name.startswith("__"):
                (passing if name in loops else own).append((name, value))
    # The shortest list is the most specific: `rocks`, rather than all the `sprites`.
    held = sorted((list(_parts(name, value)) for name, value in own), key=len)
    names: dict[int, str] = {}
    for name, value in (*own, *(part for parts in held for part in parts), *passing):
        names.setdefault(id(value), name)
    return names


def _parts(name: str, value: object) -> Iterator[tuple[str, object]]:
    if type(value) is list or type(value) is tuple:
        yield from ((f"{name}[{n}]", item) for n, item in enumerate(value[:_MOST_ITEMS]))
    elif type(value) is dict:
        items = islice(value.items(), _MOST_ITEMS)
        yield from ((f"{name}[{key!r}]", item) for key, item in items if type(key) in (str, int))
    elif type(value).__name__ not in ("module", "function", "type"):
        for field, item in islice(attributes(value).items(), _MOST_ITEMS):
            yield f"{name}.{field}", item
            if type(item) is list:
                yield from _parts(f"{name}.{field}", item)


@lru_cache(maxsize=64)
def _loop_variables(tree: ast.Module, function: str) -> frozenset[str]:
    body: list[ast.stmt] = [one for one in tree.body if not isinstance(one, ast.FunctionDef)]
    if function != "<module>":
        functions = (one for one in ast.walk(tree) if isinstance(one, ast.FunctionDef))
        body = [one for one in functions if one.name == function]
    loops = (one for part in body for one in ast.walk(part) if isinstance(one, ast.For))
    targets = (one for loop in loops for one in ast.walk(loop.target))
    return frozenset(one.id for one in targets if isinstance(one, ast.Name))
