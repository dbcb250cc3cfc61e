"""Turns targets into a Bundle: gather, shrink, and count chunks."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from bitarcade.bundling import catalog, menu
from bitarcade.bundling.bundle import MAIN, BoardFile, Bundle
from bitarcade.bundling.gather import Gathered, our_files
from bitarcade.bundling.shrink import CROWDED_BYTES
from bitarcade.bundling.shrink import shrink as shrink_modules
from bitarcade.bundling.shrink.tidy import tidy
from bitarcade.bundling.targets import Target, resolve
from bitarcade.hexes import storage
from bitarcade.paths import FIRMWARE
from bitarcade.source.names import imported_by
from bitarcade.source.parsing import Module, SourceError, load_module, module_name, parse_module
from bitarcade.source.printing import Text


def bundle_targets(targets: Sequence[str | Path] = (), *, shrink: bool = True) -> Bundle:
    """Bundle games, bundles, .py files and folders. Several programs get the launcher."""
    programs = resolve(targets)
    return _alone(programs[0], shrink) if len(programs) == 1 else _with_menu(programs, shrink)


def _alone(program: Target, shrink: bool) -> Bundle:
    gathered = Gathered()
    module = _entry(program)
    if not (shrink and _needs_room(module)):
        gathered.add_program("main", module, program)
        return _bundle(program.name, gathered, ["main"], [], shrink)
    name = _module_name(program, module, gathered)
    gathered.add_program(name, module, program)
    # As under the launcher, the big shared modules compile while a V1's heap is in one piece.
    first = [shared for shared in ("controls", "scores") if _uses_our(shared, gathered)]
    order = [*first, *menu.parents(name, gathered.modules), name]
    starter = "".join(f"import {one}\n" for one in order)
    gathered.add_program("main", parse_module(f"{starter}{name}.play()\n", MAIN, own=False))
    return _bundle(program.name, gathered, ["main"], [name], shrink)


def _uses_our(name: str, gathered: Gathered) -> bool:
    return name in gathered.modules and not gathered.modules[name].own


def _needs_room(module: Module) -> bool:
    """A V1 never frees main.py's parse tree, so a big game does better as a module of its own."""
    return (
        menu.has_play(module)
        and not imported_by([module.tree]).isdisjoint(our_files())
        and len(tidy(module.source, module.tree)) > CROWDED_BYTES
    )


def _with_menu(programs: list[Target], shrink: bool) -> Bundle:
    gathered = Gathered()
    roots, games, lines = ["main"], [], []
    for position, program in enumerate(programs):
        module = _entry(program)
        name = _module_name(program, module, gathered)
        if menu.has_play(module):
            games.append(name)
        else:
            module = menu.as_script(module)
        gathered.add_program(name, module, program)
        roots += [*menu.parents(name, gathered.modules), name]
        lines.append(menu.menu_line(name, gathered.modules, position))
    gathered.add_program("main", load_module(FIRMWARE / MAIN))
    gathered.add_file(menu.MENU, "the launcher's menu", "".join(lines).encode())
    asked = [program.name for program in programs]
    title = next((name for name, listed in catalog.bundles().items() if listed == asked), "games")
    return _bundle(title, gathered, roots, games, shrink)


def _module_name(program: Target, module: Module, gathered: Gathered) -> str:
    if not module.own:
        return program.name
    beside = (module_name(file.name) or "" for file in program.neighbours)
    return menu.module_for(program.name, {*our_files(), *gathered.modules, *beside})


def bundle_sources(files: Mapping[str, str | bytes], *, shrink: bool = True) -> Bundle:
    """Bundle files held in memory. Text under a .py name is code, and the rest is data."""
    gathered = Gathered()
    code = {}
    for name, content in files.items():
        if name.endswith(".py") and isinstance(content, str):
            code[name[:-3]] = parse_module(content + "\n", name, own=True)
        else:
            gathered.add_file(name, name, content.encode() if isinstance(content, str) else content)
    if "main" in code:
        code["main"] = _translated(code["main"])
    for name in code:
        gathered.modules.update(code)  # So that the user's modules win over ours.
        del gathered.modules[name]
        gathered.add_program(name, code[name])
    return _bundle("main", gathered, list(code), [], shrink)


def _entry(program: Target) -> Module:
    module = load_module(program.entry)
    if not module.source.strip():
        raise SourceError(
            "this file is empty.", "Write the program in it, and save it.", file=module.path
        )
    return _translated(module)


def _translated(module: Module) -> Module:
    if not module.own:
        return module
    from bitarcade.makecode import adapt  # It builds on this package, so it is imported late.

    return adapt(module)


def _bundle(
    name: str, gathered: Gathered, roots: list[str], games: list[str], shrink: bool
) -> Bundle:
    data = [BoardFile(n, content, path, own=True) for n, (path, content) in gathered.data.items()]
    comfortable = storage.ROOM - storage.SPARE_CHUNKS
    if shrink:
        room = comfortable - storage.chunks_used({file.name: file.stored for file in data})
        texts = shrink_modules(gathered.modules, roots, games, room)
    else:
        texts = {key: Text(module.source, None) for key, module in gathered.modules.items()}
    code: list[BoardFile] = []
    folded: list[BoardFile] = []
    for key in sorted({**gathered.modules, **texts}, key=lambda key: key != "main"):
        (code if key in texts else folded).append(_board_file(key, gathered, texts.get(key)))
    stored = {file.name: file.stored for file in code + data}
    storage.check_fits(stored)
    if (used := storage.chunks_used(stored)) > comfortable:
        gathered.warnings.append(
            f"only {storage.ROOM - used} chunks are left on a V2, so scores and other "
            "files may not be saved."
        )
    return Bundle(name, (*code, *data), tuple(gathered.warnings), tuple(folded))


def _board_file(key: str, gathered: Gathered, text: Text | None) -> BoardFile:
    code, lines, renamings = text or Text("", None)
    # A MakeCode program may be stored beside a tiny main.py. The stubs run main.py's source.
    module = gathered.modules.get(key)
    origin = module or gathered.modules["main"]
    source, makecode = (module.source, module.makecode) if module else (None, None)
    stored = code.encode()
    return BoardFile(
        f"{key}.py", stored, origin.path, source, lines, origin.own, makecode, renamings
    )
