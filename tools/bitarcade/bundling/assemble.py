"""Turns targets into a Bundle: gather, shrink, and count chunks."""

import ast
from collections.abc import Mapping, Sequence
from pathlib import Path

from bitarcade.bundling import catalog, storage
from bitarcade.bundling.bundle import MAIN, BoardFile, Bundle
from bitarcade.bundling.gather import Gathered, our_files
from bitarcade.bundling.menu import MENU, menu_entry, module_for
from bitarcade.bundling.shrink import shrink as shrink_modules
from bitarcade.bundling.shrink.layout import Text
from bitarcade.bundling.shrink.names import imported_modules
from bitarcade.bundling.source import Module, SourceError, load_module, parse_module
from bitarcade.bundling.targets import Target, resolve
from bitarcade.paths import FIRMWARE, GAMES


def bundle_targets(targets: Sequence[str | Path] = (), *, shrink: bool = True) -> Bundle:
    """Bundle games, bundles, .py files and folders. Several programs get the launcher."""
    programs = resolve(targets)
    gathered = Gathered()
    roots = ["main"]
    if len(programs) == 1:
        gathered.add_program("main", _entry(programs[0]), programs[0])
        return _bundle(programs[0].name, gathered, roots, shrink)

    menu = ""
    ours = our_files()
    for position, program in enumerate(programs):
        module = _entry(program)
        name = module_for(program.name, {*ours, *gathered.modules}) if module.own else program.name
        line, module = menu_entry(name, module, position)
        gathered.add_program(name, module, program)
        parents = [
            parent
            for statement in module.tree.body
            if isinstance(statement, ast.Import | ast.ImportFrom)
            for parent in imported_modules(statement)
            if parent in ours and ours[parent].parent == GAMES and not gathered.modules[parent].own
        ]
        roots += [*parents, name]
        menu += ",".join([*dict.fromkeys(parents), line])
    gathered.add_program("main", load_module(FIRMWARE / MAIN))
    gathered.add_file(MENU, "the launcher's menu", menu.encode())
    named = [
        name for name, games in catalog.bundles().items() if games == [p.name for p in programs]
    ]
    return _bundle(named[0] if named else "games", gathered, roots, shrink)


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
    return _bundle("main", gathered, list(code), shrink)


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


def _bundle(name: str, gathered: Gathered, roots: list[str], shrink: bool) -> Bundle:
    data = [BoardFile(n, content, path, own=True) for n, (path, content) in gathered.data.items()]
    comfortable = storage.CHUNKS["v2"] - storage.SPARE_CHUNKS
    if shrink:
        room = comfortable - storage.chunks_used({file.name: file.stored for file in data})
        texts = shrink_modules(gathered.modules, roots, room)
    else:
        texts = {key: Text(module.source, None) for key, module in gathered.modules.items()}
    code: list[BoardFile] = []
    folded: list[BoardFile] = []
    for key, module in sorted(gathered.modules.items(), key=lambda item: item[0] != "main"):
        text = texts.get(key, Text("", None))
        file = BoardFile(
            f"{key}.py",
            text.code.encode(),
            module.path,
            module.source,
            text.lines,
            module.own,
            module.makecode,
        )
        (code if key in texts else folded).append(file)
    stored = {file.name: file.stored for file in code + data}
    storage.check_fits(stored)
    if (used := storage.chunks_used(stored)) > comfortable:
        gathered.warnings.append(
            f"only {storage.CHUNKS['v2'] - used} chunks are left on a V2, so scores and other "
            "files may not be saved."
        )
    return Bundle(name, (*code, *data), tuple(gathered.warnings), tuple(folded))
