"""Defers a game's imports of our modules until it has been imported itself.

A V1 keeps a module's parse tree, half as big again as its text, until the module's top level
ends. Imports up there would have to compile in what heap is left beside it. So they move to the
start of its `play()`.

That may never be called in a game that other code imports, as `pong_ai` does `pong`. There they
go in a loader function, which whatever imports the game calls straight afterwards.
"""

import ast
from collections.abc import Collection, Mapping

from bitarcade.bundling.loading import costs
from bitarcade.bundling.loading.order import Movable
from bitarcade.source.names import bound_name, imported_by, imported_modules, names_in
from bitarcade.source.parsing import Module

LOAD = "__load__"
"""The loader's name, which firmware/main.py knows. The minifier leaves such a name alone."""
_IMPORTS = (ast.Import, ast.ImportFrom)


def defer_imports(
    modules: Mapping[str, Module], games: Collection[str], untouched: Collection[Module]
) -> None:
    """`games` are started by a call to play(). `untouched` is the code that is not minified."""
    importers = [*untouched, *(one for name, one in modules.items() if name != "main" or one.own)]
    imported = imported_by(module.tree for module in importers)
    theirs = names_in(module.tree for module in importers if module.own)
    # If any line may be an import, there is no knowing where to call a loader.
    can_call_loader = not (theirs.dynamic or theirs.read["__import__"])
    movable = Movable(modules)
    for name, game in modules.items():
        if name in games and name not in imported:
            _defer(game, movable)
        elif name in imported and can_call_loader and _is_large_game(name, game):
            _add_loader(game.tree, _take_imports(game, movable))


def _is_large_game(name: str, game: Module) -> bool:
    return not game.own and game.path == f"games/{name}.py" and costs.nodes(game) > costs.LATE_NODES


def _add_loader(tree: ast.Module, imports: list[ast.stmt]) -> None:
    if not imports:
        return
    # After the first call its code is freed, and calling `int` in its place does nothing.
    [loader] = ast.parse(f"def {LOAD}():\n global {LOAD}\n {LOAD} = int").body
    assert isinstance(loader, ast.FunctionDef)
    loader.body += imports
    for statement in (loader, *loader.body):
        statement.lineno = imports[0].lineno
    tree.body.insert(0, loader)


def loaders_in(modules: Mapping[str, Module]) -> dict[str, list[str]]:
    """The modules that each game's loader imports, if it has one."""
    return {
        name: [one for s in loader.body if isinstance(s, _IMPORTS) for one in imported_modules(s)]
        for name, module in modules.items()
        for loader in module.tree.body
        if not module.own and isinstance(loader, ast.FunctionDef) and loader.name == LOAD
    }


def _defer(game: Module, movable: Movable) -> None:
    body = game.tree.body
    plays = [s for s in body if isinstance(s, ast.FunctionDef) and s.name == "play"]
    if len(plays) != 1:
        return
    play = plays[0]
    above = body[body.index(play) - 1].end_lineno or 0
    # The user's file keeps its line numbers, so it needs a blank line for `def` to move up to.
    if game.own and (above >= play.lineno - 1 or _may_run_early(body) or _spans_lines(play)):
        return
    moved = _take_imports(game, movable, names_in([play.args, *play.body]).bound)
    if moved and game.own:
        for statement in moved:
            statement.lineno = play.lineno
        play.lineno -= 1
        ast.increment_lineno(play.args, -1)
    play.body[:0] = moved


def _take_imports(game: Module, movable: Movable, local: Collection[str] = ()) -> list[ast.stmt]:
    """Take out the imports that can wait, and return them as the start of a function's body.

    `local` are that function's own names.
    """
    body = game.tree.body
    at_import = names_in(part for statement in body for part in _run_at_import(statement))
    defined = {s.name for s in body if isinstance(s, ast.FunctionDef | ast.ClassDef)}
    # A function that is only a parameter's default is not called yet.
    defaults = [d for s in body if isinstance(s, ast.FunctionDef) for d in s.args.defaults]
    named = names_in(default for default in defaults if isinstance(default, ast.Name))
    if not defined.isdisjoint(at_import.read - named.read):
        return []
    bound = names_in(s for s in body if not isinstance(s, ast.FunctionDef | ast.ClassDef)).bound
    bound.update(n for s in ast.walk(game.tree) if isinstance(s, ast.Global) for n in s.names)

    def can_wait(statement: ast.Import | ast.ImportFrom) -> bool:
        names = [bound_name(alias) for alias in statement.names]
        busy = (at_import.read[n] or n in local or n in defined or bound[n] > 1 for n in names)
        return movable(statement, game) and not any(busy)

    late = [s for s in body if isinstance(s, _IMPORTS) and can_wait(s)]
    if not late:
        return []
    moved: list[ast.stmt] = [ast.Global([bound_name(a) for s in late for a in s.names])]
    moved[0].lineno = late[0].lineno
    for statement in late:
        statement.lineno = late[0].lineno
        match moved[-1], statement:
            case ast.ImportFrom(one, names), ast.ImportFrom(other, more) if one == other:
                names += more  # Both modules were merged into this one.
            case _:
                moved.append(statement)
    body[:] = [statement for statement in body if statement not in late]
    return moved


def _may_run_early(body: list[ast.stmt]) -> bool:
    """A decorator, such as `run_every`, may call its function before `play()` starts."""
    return any(getattr(statement, "decorator_list", None) for statement in body)


def _spans_lines(play: ast.FunctionDef) -> bool:
    return any(getattr(node, "lineno", 0) > play.lineno for node in ast.walk(play.args))


def _run_at_import(statement: ast.stmt) -> list[ast.AST]:
    if isinstance(statement, ast.FunctionDef):
        return [statement.args, *statement.decorator_list]
    if isinstance(statement, ast.ClassDef):
        members = (part for member in statement.body for part in _run_at_import(member))
        return [*statement.bases, *statement.decorator_list, *members]
    return [statement]
