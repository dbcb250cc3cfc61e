"""Turns targets into a Bundle: gather, minify, and count chunks."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from bitarcade.board.trial import try_bundle
from bitarcade.bundling.isolation import isolate
from bitarcade.bundling.levels import choose_level, minified, retry_on_memory_error
from bitarcade.bundling.loading import menu
from bitarcade.bundling.loading.plan import Plan, alone, may_leave_main, needs_own_module, with_menu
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
from bitarcade.program.gather import Gathered, our_files
from bitarcade.program.record import MENU
from bitarcade.program.targets import Target, is_hex, resolve, targets_in
from bitarcade.source.parsing import Module, load_module, module_name
from bitarcade.source.printing import Text


def bundle_targets(
    targets: Sequence[str | Path | Target] = (), *, shrink: bool = True, trials: bool = True
) -> Bundle:
    """Bundle games, bundles, .py files and folders. Several programs get the launcher.

    Without `trials` on a V1, a lone program is shrunk by the fixed rule, and may not fit one.
    """
    programs = resolve(with_editor_hexes_opened(targets))
    if len(programs) > 1:
        return _with_menu(programs, shrink)
    return _alone(programs[0], shrink, trials)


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


def _alone(program: Target, shrink: bool, trials: bool) -> Bundle:
    name, module = program.hex_name, entry_module(program)
    if shrink and needs_own_module(module):
        return _bundle(name, *_as_own_module(program, module), shrink, trials)
    gathered = Gathered()
    gathered.add_program("main", module, program)
    bundle = _bundle(name, gathered, Plan(), shrink, trials)

    def moved() -> Bundle:
        other = minified(partial(_at_level, name, *_as_own_module(program, module)))
        # The move itself may cause any other error, and would then break a V2 as well.
        return bundle if try_bundle(other, "v1", None).error else other

    may_move = shrink and trials and may_leave_main(module)
    return retry_on_memory_error(bundle, [moved]) if may_move else bundle


def _as_own_module(program: Target, module: Module) -> tuple[Gathered, Plan]:
    gathered = Gathered()
    plan, main = alone(_add_importable(program, module, gathered), gathered.modules)
    gathered.add_program("main", main)
    return gathered, plan


def _with_menu(programs: list[Target], shrink: bool) -> Bundle:
    gathered = Gathered()
    names = [_add_importable(program, entry_module(program), gathered) for program in programs]
    gathered.add_program("main", load_module(FIRMWARE / MAIN))
    plan, listing = with_menu(names, gathered.modules)
    gathered.add_file(MENU, "the launcher's menu", listing)
    asked = [program.name for program in programs]
    title = next((name for name, listed in catalog.bundles().items() if listed == asked), "games")
    bundle = _bundle(title, gathered, plan, shrink)
    if shrink and any(module.own for module in gathered.modules.values()):
        return isolate(bundle, gathered.modules, plan, partial(_at_level, title, gathered))
    return bundle


def _add_importable(program: Target, module: Module, gathered: Gathered) -> str:
    """Add the program under a name of its own, and return that."""
    beside = (module_name(file.name) or "" for file in program.neighbours)
    taken = {*our_files(), *gathered.modules, *beside}
    name = menu.module_for(program.name, taken) if module.own else program.name
    gathered.add_program(name, menu.importable(module), program)
    return name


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
    bundle = Bundle(name, (*code, *data), tuple(warnings), tuple(folded))
    return with_originals(bundle, gathered.taken)


def _board_file(key: str, gathered: Gathered, text: Text | None) -> BoardFile:
    code, lines, renamings, paths = text or Text("", None)
    # A MakeCode program and a private copy of lib/ have new names, which the stubs never import.
    module = gathered.modules.get(key)
    origin = module or next(one for one in gathered.modules.values() if one.path == paths[0])
    source, makecode = (module.source, module.makecode) if module else (None, None)
    file = BoardFile(f"{key}.py", code.encode(), origin.path, source, lines, origin.own, makecode)
    return replace(file, renamings=renamings, joined=paths[1:], relocated=not module)
