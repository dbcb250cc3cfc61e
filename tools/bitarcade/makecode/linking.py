"""Works out the imports for the names that the translation put in."""

import ast
from collections import defaultdict
from collections.abc import Collection
from functools import cache

from bitarcade.makecode.markers import OURS
from bitarcade.paths import MAKECODE

_ELSEWHERE = {
    "microbit": """accelerometer button_a button_b compass display running_time sleep temperature"""
    + "".join(f" pin{number}" for number in range(21)),
    "math": "acos asin atan atan2 ceil cos e exp floor log pi sin sqrt tan",
    "random": "randint random",
    "vector": "clamp",
}
_MODULES = ("microbit", "music", "radio")


@cache
def homes() -> dict[str, str | int]:
    """For each name that a template may use, its module; or its value, if it is a constant."""
    found: dict[str, str | int] = {n: m for m, names in _ELSEWHERE.items() for n in names.split()}
    for file in sorted(MAKECODE.glob("*.py")):
        for statement in ast.parse(file.read_text(encoding="utf-8")).body:
            match statement:
                case ast.Assign([ast.Name(name)], ast.Constant(int(value))) if name.isupper():
                    found[name] = value
                case ast.Assign([ast.Name(name)]) | ast.FunctionDef(name) | ast.ClassDef(name):
                    found[name] = file.stem
    return found


def link(nodes: list[ast.AST], taken: Collection[str]) -> list[ast.stmt]:
    """Give each of our names a spelling that is not `taken`, and return the imports for them."""
    wanted: dict[str, dict[str, ast.alias]] = defaultdict(dict)
    for node in (part for whole in nodes for part in ast.walk(whole)):
        if isinstance(node, ast.Name) and node.id.startswith(OURS):
            name = node.id = node.id.removeprefix(OURS)
            while node.id in taken:
                node.id += "_"
            module = "" if name in _MODULES else str(homes().get(name, "builtins"))
            if module != "builtins" or node.id != name:
                wanted[module][name] = ast.alias(name, node.id if node.id != name else None)
    imports: list[ast.stmt] = []
    for module in sorted(wanted):
        aliases = [alias for _, alias in sorted(wanted[module].items())]
        imports.append(ast.ImportFrom(module, aliases, 0) if module else ast.Import(aliases))
    return imports
