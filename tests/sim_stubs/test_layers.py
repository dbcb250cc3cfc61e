"""microbit_sim's files import each other one way only, under TYPE_CHECKING too."""

import ast
from graphlib import TopologicalSorter
from importlib.util import resolve_name

from bitarcade.paths import SIM_STUBS

LAYERS = ["interface", "core", "parts", "device", "running", "standalone", "__init__"]
FILES = {
    ".".join(path.relative_to(SIM_STUBS).with_suffix("").parts): path
    for path in (SIM_STUBS / "microbit_sim").rglob("*.py")
}


def imported_by(module):
    names = set()
    for node in ast.walk(ast.parse(FILES[module].read_bytes())):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
            inside = {f"{base}.{alias.name}" for alias in node.names}
            names |= {name if name in FILES else base for name in inside}
    return (names | {f"{name}.__init__" for name in names}) & FILES.keys()


def test_no_files_import_each_other_in_a_circle():
    order = list(TopologicalSorter({name: imported_by(name) for name in FILES}).static_order())
    assert order.index("microbit_sim.parts.pins") < order.index("microbit_sim.device")


def test_each_layer_imports_only_those_before_it():
    layer = {name: LAYERS.index(name.split(".")[1]) for name in FILES}
    assert not [(a, b) for a in FILES for b in imported_by(a) if layer[b] > layer[a]]
