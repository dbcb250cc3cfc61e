"""Turns a .py or .hex file that the user picked into programs for the editor."""

import base64
from collections.abc import Callable, Mapping
from pathlib import Path

from bitarcade import disk
from bitarcade.bundling import bundle_targets
from bitarcade.errors import BitarcadeError
from bitarcade.frontends.classroom.editing.drafts import check_length
from bitarcade.frontends.classroom.messages import Json
from bitarcade.hexes import hexfile
from bitarcade.hexes.extract import Extracted, extract_bytes
from bitarcade.hexes.storage import MAIN
from bitarcade.program import catalog
from bitarcade.program.from_hex import stored_program
from bitarcade.program.targets import Target, find_module, has_hex_name, targets_in
from bitarcade.source.decoding import decode
from bitarcade.source.parsing import module_name


def opened(name: str, data: bytes, keep: Callable[[str, bytes], str]) -> Json:
    """`programs`, each a draft or an `id`, and perhaps a `warning`.

    A MakeCode hex runs as it is, so `keep` must store it, and give it an id.
    """
    name = disk.allowed_name(name).lstrip(".")
    if has_hex_name(name):
        images = hexfile.parse_images(hexfile.normalise(data), name)
        if any(map(hexfile.is_makecode, images.values())):
            return {"programs": [{"id": keep(name, data)}], "warning": ""}
        return _from_hex(name, data)
    if not (module := module_name(name)):
        raise BitarcadeError(
            "this is not a program.", "Choose a file whose name ends in .py or .hex.", file=name
        )
    return {"programs": [_program(f"{module}.py", data, {})], "warning": ""}


def _from_hex(name: str, data: bytes) -> Json:
    found = extract_bytes(data, name)
    targets = targets_in(_without_ours(found), Path(name))
    entries = {target.entry for target in targets if isinstance(target, Target)}
    programs: list[Json] = []
    for target in targets:
        if isinstance(target, str):
            programs.append({"id": target})
            continue
        others = [file for file in target.neighbours if file not in entries]
        # A program's own name must not hide a module that it imports.
        entry = MAIN if find_module(target.name, others) else f"{target.name}.py"
        beside = {file.name: target.read(file) for file in others}
        programs.append(_program(entry, target.read(target.entry), beside))
        if not target.is_folder and target.entry.parent != Path(name):
            programs[-1]["title"] = f"{target.entry.parent.name}/{target.entry.name}"
    if not programs:
        raise BitarcadeError(
            "this hex has no main.py.", "Check that it is the right one.", file=name
        )
    return {"programs": programs, "warning": found.warning}


def _without_ours(found: Extracted) -> Extracted:
    """A hex of only our games carries no originals, so they are told from what is stored."""
    code = {str(path): data for path, data in found.files.items() if path.suffix == ".py"}
    program = stored_program({str(path): data for path, data in found.files.items()})
    if program.menu:
        files = {Path(file.name): file.stored for file in program.files if file.own}
        menu = [Path(f"{one.name}.py") if one.own else one.name for one in program.menu]
        return Extracted(files, menu, found.warning)
    if any(file.is_library for file in program.code):
        for game in catalog.games():
            if bundle_targets([game.path]).stored() == code:
                return Extracted({}, [game.name])
    return found


def _program(entry: str, code: bytes, beside: Mapping[str, bytes]) -> Json:
    files = {entry: code, **beside}
    for name, data in files.items():
        check_length(data, name)
    texts = {name: decode(data, name) for name, data in files.items() if module_name(name)}
    # Code keeps its bytes too, so that saving it changes no line that was not edited.
    encoded = {
        name: base64.b64encode(data).decode()
        for name, data in files.items()
        if name not in texts or texts[name].encode() != data
    }
    return {"entry": entry, "files": texts, "data": encoded}
