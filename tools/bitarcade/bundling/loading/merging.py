"""Joins several of our modules into one, since each costs a V1 heap."""

import ast
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bitarcade.bundling.loading import costs
from bitarcade.source.import_graph import load_order, needs_among
from bitarcade.source.parsing import LINES_APART, Module

_MOST_NODES = 330  # Compiling a MakeCode program has left the heap in pieces.


def merge(modules: Mapping[str, Module], groups: Sequence[Sequence[str]]) -> dict[str, Module]:
    """Join each group under its first name. The groups come last, in the order given."""
    hosts = {name: group[0] for group in groups for name in group}
    merged = {name: module for name, module in modules.items() if name not in hosts}
    for host, *guests in groups:
        joined = modules[host].joined  # Any of them may hold borrowed functions already.
        for guest in (modules[name] for name in guests):
            ast.increment_lineno(guest.tree, (1 + len(joined)) * LINES_APART)
            modules[host].tree.body += guest.tree.body
            joined += (guest.path, *guest.joined)
        merged[host] = replace(modules[host], joined=joined)
    for name, module in merged.items():
        if module.own and not module.makecode:  # Its imports keep their order and their lines.
            for statement in ast.walk(module.tree):
                if isinstance(statement, ast.ImportFrom) and statement.module in hosts:
                    statement.module = hosts[statement.module]
        else:
            _redirect(module.tree, name, hosts)
    return merged


def merge_layer(modules: dict[str, Module]) -> dict[str, Module]:
    """Join all that a MakeCode program uses into as few modules as a V1 can compile.

    Each has less room than the last. They define no name twice, which a test sees to.
    """
    ours = {name: module for name, module in modules.items() if not module.own}
    nodes = {name: costs.nodes(module) for name, module in modules.items()}
    rank, needs = sorted(ours, key=lambda name: (-nodes[name], name)), needs_among(ours)
    sizes = [nodes[name] for name in modules if name not in ours]
    groups: list[list[str]] = []
    room = 0.0
    for name in load_order(rank, lambda one: sorted(needs(one), key=rank.index)):
        if nodes[name] > room:
            room = min(_MOST_NODES, costs.most_nodes(costs.HEAP - costs.kept(sizes)))
            groups.append([])
            sizes.append(0)
        groups[-1].append(name)
        room -= nodes[name]
        sizes[-1] += nodes[name]
    return merge(modules, groups)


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
