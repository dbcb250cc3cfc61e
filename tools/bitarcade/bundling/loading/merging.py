"""Joins the layer's modules into as few as a V1 can compile, since each costs it heap.

The figures are rough fits to what V1's firmware does, in bytes of heap. The modules that are
joined define no name twice, which a test sees to.
"""

import ast
from dataclasses import replace

from bitarcade.bundling.loading.order import load_order, needs_among
from bitarcade.source.parsing import Module

_HEAP = 9300
_MODULE = 150
_COMPILER = 900
# For each node of a module's syntax tree: what it keeps, and what compiling it needs.
_CODE = 4.0
_COMPILING = 14.0
_MOST_NODES = 330  # Compiling the program has left the heap in pieces.


def merge_layer(modules: dict[str, Module]) -> dict[str, Module]:
    """The user's modules, then ours in the order to load them. Each has less room than the last."""
    merged = {name: module for name, module in modules.items() if module.own}
    ours = {name: module for name, module in modules.items() if not module.own}
    nodes = {name: _nodes(module) for name, module in modules.items()}
    rank, needs = sorted(ours, key=lambda name: (-nodes[name], name)), needs_among(ours)
    free = _HEAP - sum(_MODULE + _CODE * nodes[name] for name in merged)
    hosts: dict[str, str] = {}
    host, room = "", 0.0
    for name in load_order(rank, lambda one: sorted(needs(one), key=rank.index)):
        if nodes[name] > room:
            host, room = name, min(_MOST_NODES, (free - _COMPILER) / _COMPILING)
            merged[host] = replace(ours[host], tree=ast.Module([], []))
            free -= _MODULE
        hosts[name] = host
        merged[host].tree.body += ours[name].tree.body
        room -= nodes[name]
        free -= _CODE * nodes[name]
    for name, module in merged.items():
        _redirect(module.tree, name, hosts)
    return merged


def _nodes(module: Module) -> int:
    code = (s for s in module.tree.body if module.own or not isinstance(s, ast.ImportFrom))
    return sum(
        isinstance(node, ast.expr | ast.stmt | ast.arg) for s in code for node in ast.walk(s)
    )


def _redirect(tree: ast.Module, own_name: str, hosts: dict[str, str]) -> None:
    """Import from the hosts, with one statement for each, in the order that they must load."""
    order = list(dict.fromkeys(hosts.values()))
    for node in ast.walk(tree):
        block = getattr(node, "body", None)
        found = (
            [s for s in block if isinstance(s, ast.ImportFrom)] if isinstance(block, list) else []
        )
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
