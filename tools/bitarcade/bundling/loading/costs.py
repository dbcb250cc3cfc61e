"""What code costs a V1, in bytes of heap. The figures are rough fits to what its firmware does."""

import ast
from collections.abc import Iterable, Mapping

from bitarcade.source.names import walk
from bitarcade.source.parsing import Module

HEAP = 9300
LATE_NODES = 200
"""The largest module that we make of those that load last, when the heap is nearly full."""
_MODULE = 150
_COMPILER = 900
# For each node of a module's syntax tree: what it keeps, and what compiling it needs.
_CODE = 4.0
_COMPILING = 14.0
_COUNTED = (ast.expr, ast.stmt, ast.arg)


def nodes(module: Module) -> int:
    counted = (s for s in module.tree.body if module.own or not isinstance(s, ast.ImportFrom))
    return sum(isinstance(node, _COUNTED) for node in walk(*counted))


def sizes(modules: Mapping[str, Module]) -> dict[str, int]:
    return {name: nodes(module) for name, module in modules.items()}


def kept(sizes: Iterable[int]) -> float:
    """What modules with these numbers of nodes keep, once loaded."""
    return sum(_MODULE + _CODE * size for size in sizes)


def most_nodes(free: float) -> float:
    """The largest module that compiles in this much heap."""
    return (free - _COMPILER) / _COMPILING
