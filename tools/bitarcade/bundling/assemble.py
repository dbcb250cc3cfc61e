"""Turns targets into a Bundle: gather, minify, and count chunks."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from bitarcade.board.trial import try_bundle
from bitarcade.bundling.isolation import isolate
from bitarcade.bundling.levels import choose_level, memory_errors, minified
from bitarcade.bundling.loading import menu
from bitarcade.bundling.loading.plan import (
    Groups,
    Plan,
    alone,
    may_leave_main,
    needs_own_module,
    with_menu,
)
from bitarcade.bundling.minify import Level, minify
from bitarcade.bundling.originals import with_originals, with_sources
from bitarcade.errors import BitarcadeError, Problem
from bitarcade.hexes import storage
from bitarcade.hexes.extract import extract
from bitarcade.hexes.storage import MAIN
from bitarcade.paths import FIRMWARE
from bitarcade.program import catalog
from bitarcade.program.bundle import BoardFile, Bundle
from bitarcade.program.from_target import data_files, entry_module, gather_sources
from bitarcade.program.gather import Gathered, Taken, our_files
from bitarcade.program.record import MENU
from bitarcade.program.targets import Target, is_hex, resolve, targets_in
from bitarcade.source.parsing import Module, load_module, module_name
from bitarcade.source.printing import Text


def bundle_targets(targets: Sequence[str | Path | Target] = (), *, shrink: bool = True) -> Bundle:
    """Bundle games, bundles, .py files and folders. Several programs get the launcher."""
    programs = resolve(with_editor_hexes_opened(targets))
    if len(programs) > 1:
        return _with_menu(programs, shrink)
    bundle, taken = _alone(programs[0], shrink)
    return with_originals(bundle, [(programs[0], taken)])


def with_editor_hexes_opened(targets: Sequence[str | Path | Target]) -> list[str | Path | Target]:
    """A hex that holds our library for the Python Editor stands for the pupil's files in it."""
    opened: list[str | Path | Target] = []
    for one in targets:
        inside: list[Target | str] = []
        if not isinstance(one, Target) and is_hex(one):
            with suppress(BitarcadeError):  # `resolve` says what to do with any other hex.
                found = extract(Path(one))
                inside = targets_in(found, Path(one)) if found.for_editor else []
        opened += inside or [one]
    return opened


def untried(program: Target) -> Bundle:
    """For the stubs alone: minified by the fixed rule, with no trial on a V1."""
    return _alone(program, shrink=True, trials=False)[0]


def _alone(program: Target, shrink: bool, trials: bool = True) -> tuple[Bundle, list[Taken]]:
    module = entry_module(program)
    if shrink and needs_own_module(module, our_files()):
        gathered, plan, taken = _as_own_module(program, module)
        return _bundle(program.hex_name, gathered, plan, shrink, trials), taken
    gathered = Gathered()
    taken = gathered.add_program("main", module, program)
    bundle = _bundle(program.hex_name, gathered, Plan(), shrink, trials)
    if shrink and trials and may_leave_main(module, our_files()) and memory_errors(bundle):
        gathered, plan, moved_files = _as_own_module(program, module)
        with suppress(storage.TooLarge):
            moved = minified(partial(_at_level, program.hex_name, gathered, plan))
            if not try_bundle(moved, "v1", None).error:
                return moved, moved_files
    return bundle, taken


def _as_own_module(program: Target, module: Module) -> tuple[Gathered, Plan, list[Taken]]:
    gathered = Gathered()
    name = _module_name(program, module, gathered)
    taken = gathered.add_program(name, menu.importable(module), program)
    plan, main = alone(name, gathered.modules)
    gathered.add_program("main", main)
    return gathered, plan, taken


def _with_menu(programs: list[Target], shrink: bool) -> Bundle:
    gathered = Gathered()
    names, taken = [], []
    for program in programs:
        module = entry_module(program)
        names.append(_module_name(program, module, gathered))
        taken.append((program, gathered.add_program(names[-1], menu.importable(module), program)))
    gathered.add_program("main", load_module(FIRMWARE / MAIN))
    plan, listing = with_menu(names, gathered.modules)
    gathered.add_file(MENU, "the launcher's menu", listing)
    asked = [program.name for program in programs]
    title = next((name for name, listed in catalog.bundles().items() if listed == asked), "games")
    bundle = _bundle(title, gathered, plan, shrink)
    if shrink and any(module.own for module in gathered.modules.values()):

        def build(groups: Groups) -> Bundle:
            return minified(partial(_at_level, title, gathered, replace(plan, isolated=groups)))

        bundle = isolate(bundle, gathered.modules, plan, build)
    return with_originals(bundle, taken)


def _module_name(program: Target, module: Module, gathered: Gathered) -> str:
    if not module.own:
        return program.name
    beside = (module_name(file.name) or "" for file in program.neighbours)
    return menu.module_for(program.name, {*our_files(), *gathered.modules, *beside})


def bundle_sources(files: Mapping[str, str | bytes], *, shrink: bool = True) -> Bundle:
    """Bundle files held in memory. Text under a .py name is code, and the rest is data."""
    gathered = gather_sources(files)
    plan = Plan([[name] for name, module in gathered.modules.items() if module.own])
    return with_sources(_bundle("main", gathered, plan, shrink), files)


def _bundle(name: str, gathered: Gathered, plan: Plan, shrink: bool, trials: bool = True) -> Bundle:
    build = cache(partial(_at_level, name, gathered, plan))
    try:
        return choose_level(gathered.modules, build, retry=trials) if shrink else build(None)
    except storage.TooLarge:
        if not gathered.guessed:
            raise
    gathered.drop_guessed(name)
    return _bundle(name, gathered, plan, shrink, trials)


def _at_level(name: str, gathered: Gathered, plan: Plan, level: Level | None) -> Bundle:
    """With no level, even our own modules are stored as written."""
    data = data_files(gathered)
    comfortable = storage.ROOM - storage.SPARE_CHUNKS
    if level is not None:
        room = comfortable - storage.chunks_used({file.name: file.stored for file in data})
        texts = minify(gathered.modules, plan, room, level)
    else:
        texts = {key: Text(module.source, None) for key, module in gathered.modules.items()}
    code: list[BoardFile] = []
    folded: list[BoardFile] = []
    for key in sorted({**gathered.modules, **texts}, key=lambda key: key != "main"):
        (code if key in texts else folded).append(_board_file(key, gathered, texts.get(key)))
    stored = {file.name: file.stored for file in code + data}
    storage.check_fits(stored)
    warnings = list(gathered.warnings)
    if (used := storage.chunks_used(stored)) > comfortable:
        left = f"only {storage.ROOM - used} chunks are left on a V2"
        what = f"{left}, so scores and other files may not be saved."
        warnings.append(Problem(what, severity="warning", code="storage-low"))
    return Bundle(name, (*code, *data), tuple(warnings), tuple(folded))


def _board_file(key: str, gathered: Gathered, text: Text | None) -> BoardFile:
    code, lines, renamings, paths = text or Text("", None)
    # A MakeCode program and a private copy of lib/ have new names, which the stubs never import.
    module = gathered.modules.get(key)
    origin = module or next(one for one in gathered.modules.values() if one.path == paths[0])
    source, makecode = (module.source, module.makecode) if module else (None, None)
    file = BoardFile(f"{key}.py", code.encode(), origin.path, source, lines, origin.own, makecode)
    return replace(file, renamings=renamings, joined=paths[1:], relocated=not module)
