"""Finds the variable name of each of a game's objects, to label its sprites."""

from collections.abc import Iterator, Sequence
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
    scopes = [(one, one.f_locals) for one in reversed(frames)]
    scopes += [(one, one.f_globals) for one in frames]
    own: list[tuple[str, object]] = []
    looped: list[tuple[str, object]] = []
    for frame, scope in scopes:
        source = listing.of(frame)
        loops = source.loop_variables if source else frozenset()
        for name, value in scope.items():
            if not name.startswith("__"):
                (looped if name in loops else own).append((name, value))
    # The shortest list is the most specific: `rocks`, rather than all the `sprites`.
    held = sorted((list(_parts(name, value)) for name, value in own), key=len)
    names: dict[int, str] = {}
    for name, value in (*own, *(part for parts in held for part in parts), *looped):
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
