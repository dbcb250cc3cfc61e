"""What the library's modules import, and which of their functions are used."""

import ast
import re
from collections import Counter

import pytest

from bitarcade.bundling.minify.shake import shake
from bitarcade.paths import GAMES, LIB
from bitarcade.source.import_graph import load_order
from bitarcade.source.names import imported_by
from bitarcade.source.parsing import parse_module
from tests.pages import DOCS

TREES = {file.stem: ast.parse(file.read_text("utf-8")) for file in LIB.glob("*.py")}
FILES = {file.stem: file for file in (*LIB.glob("*.py"), *GAMES.glob("*.py"))}


def imports(module):
    """Its statements that import from the library when it runs."""
    body = TREES[module].body
    return [node for node in body if isinstance(node, ast.ImportFrom) and node.module in TREES]


def names_run(node):
    if isinstance(node, ast.Name):
        yield node.id
    for child in ast.iter_child_nodes(node):
        if child not in (getattr(node, "annotation", None), getattr(node, "returns", None)):
            yield from names_run(child)


def test_no_module_imports_another_only_for_an_annotation():
    unused = {
        (module, node.module)
        for module, tree in TREES.items()
        for node in imports(module)
        if {alias.name for alias in node.names}.isdisjoint(names_run(tree))
    }
    assert unused == {("collision", "edges"), ("collision", "bouncing")}  # It hands their names on.


def test_any_module_can_be_a_v1_programs_first_import():
    def chain(module, loaded):
        loaded.add(module)
        below = [chain(one.module, loaded) for one in imports(module) if one.module not in loaded]
        return 1 + max(below, default=0)

    assert [module for module in TREES if chain(module, set()) > 2] == []


@pytest.mark.boards("v1")
def test_a_program_that_works_out_names_does_not_pay_for_functions_out_of_its_reach(board):
    code = """import gc
from collision import same_cell
from loop import tick
from sprite import Sprite
dot = Sprite(1, 2, vx=2)
getattr(dot, "mo" + "ve")()
tick([dot], 10)
gc.collect()
print(getattr(dot, chr(120)), eval("same" + "_cell")(dot, dot), gc.mem_free() > 5000)
"""
    board.start({"main.py": code})
    board.run_until(lambda: "\n" in board.printed)
    assert board.printed == "5 True True\n"


def public(tree):
    """Its public functions, classes and methods."""
    classes = [node for node in tree.body if isinstance(node, ast.ClassDef)]
    members = [("", tree.body), *((f"{node.name}.", node.body) for node in classes)]
    return {
        owner + node.name
        for owner, body in members
        for node in body
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name[0] != "_"
    }


def reached(game):
    """The public names of each module that stay in a build of this game alone."""
    modules = {}

    def needs(name):
        modules[name] = parse_module(FILES[name].read_text("utf-8"), FILES[name].name, own=False)
        return imported_by([modules[name].tree]) & FILES.keys()

    load_order([game], needs)
    loaded = shake(modules, [game], {"play"})
    trees = {name: modules[name].tree for name in loaded}
    mentions = attributes(*trees.values())
    for tree in trees.values():
        for owner in (node for node in tree.body if isinstance(node, ast.ClassDef)):
            # `Tiles.find` calls a string's `find`, which is no use of itself.
            owner.body = [
                node
                for node in owner.body
                if isinstance(node, ast.FunctionDef)
                and mentions[node.name] > attributes(node)[node.name]
            ]
    return {(name, one) for name, tree in trees.items() for one in public(tree)}


def attributes(*trees):
    nodes = (node for tree in trees for node in ast.walk(tree))
    return Counter(node.attr for node in nodes if isinstance(node, ast.Attribute))


def test_every_public_function_of_the_core_is_used_by_some_game():
    table = (DOCS / "lib/README.md").read_text("utf-8").partition("## The core")[2]
    core = {*re.findall(r"`(\w+)`", table.partition("## ")[0]), "bouncing", "walls"}
    used = set().union(*(reached(file.stem) for file in GAMES.glob("*.py")))
    assert {(name, one) for name in core for one in public(TREES[name])} - used == set()
