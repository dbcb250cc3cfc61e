"""Decides what main.py imports by name, and rearranges minified code to match."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from bitarcade.bundling.loading import makecode, menu
from bitarcade.bundling.loading.borrowing import borrow_small
from bitarcade.bundling.loading.late import defer_imports
from bitarcade.bundling.loading.order import Movable, largest_first
from bitarcade.bundling.loading.scripts import REST, wrap_script
from bitarcade.bundling.loading.sharing import merge_small
from bitarcade.hexes.storage import MAIN
from bitarcade.program.gather import our_files
from bitarcade.source.import_graph import needs_among
from bitarcade.source.names import imported_by
from bitarcade.source.parsing import Module, parse_module
from bitarcade.source.stripping import strip_source

CROWDED_BYTES = 1200
"""Above this much stripped code, a user's program and lib/ compete for V1's heap."""

Groups = tuple[frozenset[int], ...]
"""Sets of places in a menu."""


@dataclass(frozen=True)
class Plan:
    runs: Sequence[Sequence[str]] = ((),)
    """Each way that a start can go: the modules that are then imported by name, in order."""
    games: Collection[str] = ()
    """Those of them that are started by a call to `play()`."""
    scripts: Collection[str] = ()
    """Those that the launcher starts by importing them, and that nothing else imports."""
    isolated: Groups = ()
    """The runs that have their own copy of lib/."""


def may_leave_main(program: Module) -> bool:
    """Whether it uses lib/, and may be stored under its own name. MakeCode has its own plan."""
    return program.makecode is None and not imported_by([program.tree]).isdisjoint(our_files())


def needs_own_module(program: Module) -> bool:
    """A V1 never frees main.py's parse tree, so a big game does better as a module of its own."""
    return (
        menu.has_play(program)
        and may_leave_main(program)
        and len(strip_source(program.source, program.tree)) > CROWDED_BYTES
    )


def alone(game: str, modules: Mapping[str, Module]) -> tuple[Plan, Module]:
    """The plan for a program that is stored under its own name, and the main.py that starts it."""
    order = [*_ours(["controls", "scores"], modules), *_parents(game, modules), game]
    if menu.has_play(modules[game]):
        plan, start = Plan([order], games=[game]), f"{game}.play()\n"
    else:
        # A script that could not be wrapped in a function has run by now, and `int` does nothing.
        plan, start = Plan([order], scripts=[game]), f"getattr({game}, {REST!r}, int)()\n"
    imports = "".join(f"import {name}\n" for name in order)
    return plan, parse_module(imports + start, MAIN, own=False)


def with_menu(programs: Sequence[str], modules: Mapping[str, Module]) -> tuple[Plan, bytes]:
    """The plan for the launcher, and the `menu` file that tells it."""
    games = [name for name in programs if menu.has_play(modules[name])]
    first = _ours(["scores"], modules)
    # A module can never be unloaded, so a plain script is given none.
    ahead, later = (first, []) if len(games) == len(programs) else ([], first)
    chosen = [
        [*(later if name in games else ()), *_parents(name, modules), name] for name in programs
    ]
    imported = imported_by(module.tree for module in modules.values())
    scripts = [name for name in programs if name not in games and name not in imported]
    return Plan([ahead + run for run in chosen], games, scripts), menu.menu_file(
        ahead, chosen, modules
    )


def arrange(
    modules: dict[str, Module], plan: Plan, untouched: Collection[Module]
) -> dict[str, Module]:
    """Goes between shaking and renaming. `untouched` is the code that is not minified."""
    fixed = imported_by(module.tree for module in untouched)
    if "main" in modules and modules["main"].makecode is not None:
        modules = makecode.arrange(modules)
    else:
        modules = borrow_small(modules, plan.runs, fixed)
        modules = merge_small(modules, plan.runs, fixed)
    movable = Movable(modules)
    largest_first(modules, movable)
    defer_imports(modules, plan.games, untouched)
    for name in modules.keys() & plan.scripts:
        wrap_script(modules[name], movable)
    return modules


def _ours(names: Sequence[str], modules: Mapping[str, Module]) -> list[str]:
    return [name for name in names if name in modules and not modules[name].own]


def _parents(name: str, modules: Mapping[str, Module]) -> list[str]:
    """The shipped games that this one builds on. Loading them first keeps imports shallow."""
    return [one for one in needs_among(modules)(name) if modules[one].path == f"games/{one}.py"]
