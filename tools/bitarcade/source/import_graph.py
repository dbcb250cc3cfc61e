"""Which modules import which, and an order to load them in."""

from collections.abc import Callable, Collection, Iterable, Mapping

from bitarcade.source.names import imported_by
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
