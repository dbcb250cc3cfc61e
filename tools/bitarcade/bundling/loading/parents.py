"""Defers the imports of a large game of ours that other code imports, as `pong_ai` does `pong`.

They cannot wait for its `play()`, which may never be called. So they go in a function of their
own, and whatever imports the game calls that straight afterwards, once the parse tree is freed.
"""

import ast
from collections.abc import Collection, Mapping

from bitarcade.bundling.loading import costs
from bitarcade.bundling.loading.late import take_imports
from bitarcade.bundling.loading.order import Movable
from bitarcade.source.names import imported_by, imported_modules, imports_in
from bitarcade.source.parsing import Module

LOAD = "__load__"
"""The function's name, which firmware/main.py knows. The minifier leaves such a name alone."""


def defer_parents(modules: Mapping[str, Module], others: Collection[str]) -> None:
    """`others` are imported by untouched code."""
    imported = imported_by(module.tree for name, module in modules.items() if name != "main")
    if "main" in modules and modules["main"].own:
        imported |= imported_by([modules["main"].tree])
    for name in sorted(modules.keys() & {*imported, *others}):
        game = modules[name]
        if game.own or game.path != f"games/{name}.py" or costs.nodes(game) <= costs.LATE_NODES:
            continue
        if taken := take_imports(game, Movable(modules)):
            _add_loader(game.tree, taken)


def _add_loader(tree: ast.Module, imports: list[ast.stmt]) -> None:
    # After the first call its code is freed, and calling `int` in its place does nothing.
    [loader] = ast.parse(f"def {LOAD}():\n global {LOAD}\n {LOAD} = int").body
    assert isinstance(loader, ast.FunctionDef)
    loader.body += imports
    for statement in (loader, *loader.body):
        statement.lineno = imports[0].lineno
    tree.body.insert(0, loader)


def loaders_in(modules: Mapping[str, Module]) -> dict[str, ast.FunctionDef]:
    """The function that `defer_parents` made, for each game that has one."""
    return {
        name: statement
        for name, module in modules.items()
        for statement in module.tree.body
        if not module.own and isinstance(statement, ast.FunctionDef) and statement.name == LOAD
    }


def load_code(game: str, loader: ast.FunctionDef, spare: str, *, deep: bool) -> str:
    """The code to put before an import of the game. It binds only the name `spare`.

    From `deep` down, the loader has no room left to compile, so its modules are loaded for it.
    """
    needs = [
        name for one in imports_in([ast.Module(loader.body, [])]) for name in imported_modules(one)
    ]
    order = [game, *needs, game] if deep else [game]
    return "import " + ",".join(f"{name} as {spare}" for name in order) + f";{spare}.{LOAD}()"
