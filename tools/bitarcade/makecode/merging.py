"""Joins the layer's modules into as few as a V1 can compile, since each costs it heap.

The figures are rough fits to what V1's firmware does, in bytes of heap.
"""

import ast
from dataclasses import replace

from bitarcade.bundling.shrink.names import imported_modules
from bitarcade.bundling.source import Module

_HEAP = 9300
_MODULE = 150
_COMPILER = 900
_MOST = 330  # Nodes in one module: compiling the program has left the heap in pieces.
# For each node of a module's syntax tree:
_CODE = 4.0
_PARSE_TREE = 4.8


def merge_layer(modules: dict[str, Module]) -> dict[str, Module]:
    """The layer loads after the program, a module at a time, so each has less room than the last."""
    waiting = {name: module for name, module in modules.items() if _in_layer(name, module)}
    merged = {name: module for name, module in modules.items() if name not in waiting}
    free = _HEAP - sum(map(_cost, merged.values())) - _PARSE_TREE * _size(modules["main"])
    hosts: dict[str, str] = {}
    while waiting:
        # The parse tree needs one piece of heap, and moves as it grows.
        group = _take(waiting, min(_MOST, (free - _COMPILER) / (_CODE + 2 * _PARSE_TREE)))
        host = next(iter(group))
        hosts |= dict.fromkeys(group, host)
        body = [statement for module in group.values() for statement in module.tree.body]
        merged[host] = replace(group[host], tree=ast.Module(body, []))
        free -= _cost(merged[host])
    for name, module in merged.items():
        if module.own or _in_layer(name, module):
            _redirect(module.tree, name, hosts)
    return merged


def _in_layer(name: str, module: Module) -> bool:
    return name.startswith("mc_") and not module.own


def _size(module: Module) -> int:
    code = (s for s in module.tree.body if module.own or not isinstance(s, ast.ImportFrom))
    return sum(isinstance(node, ast.expr | ast.stmt | ast.arg) for s in code for node in ast.walk(s))


def _cost(module: Module) -> float:
    return _MODULE + _CODE * _size(module)


def _take(waiting: dict[str, Module], room: float) -> dict[str, Module]:
    """Take out the largest modules that fit in `room`, each after those it imports; one at least."""
    group: dict[str, Module] = {}
    while True:
        ready = [name for name, module in waiting.items() if not _needs(module) & waiting.keys()]
        fitting = [name for name in ready if _size(waiting[name]) <= room]
        if not fitting and (group or not ready):
            return group
        name = max(fitting or ready, key=lambda name: _size(waiting[name]))
        group[name] = waiting.pop(name)
        room -= _size(group[name])


def _needs(module: Module) -> set[str]:
    imports = (s for s in module.tree.body if isinstance(s, ast.Import | ast.ImportFrom))
    return {name for statement in imports for name in imported_modules(statement)}


def _redirect(tree: ast.Module, own_name: str, hosts: dict[str, str]) -> None:
    """Import from the hosts, with one statement for each, in the order that they must load."""
    order = list(dict.fromkeys(hosts.values()))
    for node in ast.walk(tree):
        block = getattr(node, "body", None)
        found = [s for s in block if isinstance(s, ast.ImportFrom)] if isinstance(block, list) else []
        if not block or not found:
            continue
        wanted: dict[str, dict[str, ast.alias]] = {}
        for statement in found:
            module = hosts.get(statement.module or "", statement.module or "")
            wanted.setdefault(module, {}).update({alias.name: alias for alias in statement.names})
        wanted.pop(own_name, None)
        imports = [
            ast.copy_location(ast.ImportFrom(module, list(wanted[module].values()), 0), found[0])
            for module in sorted(wanted, key=lambda m: order.index(m) if m in order else len(order))
        ]
        start = block.index(found[0])
        block[start:] = [*imports, *(s for s in block[start:] if s not in found)]
