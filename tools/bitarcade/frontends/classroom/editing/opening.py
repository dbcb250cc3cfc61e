"""Turns a .py or .hex file that the user picked into programs for the editor."""

import base64
import tempfile
from collections.abc import Mapping
from pathlib import Path

from bitarcade import disk
from bitarcade.errors import BitarcadeError
from bitarcade.frontends.classroom.editing.drafts import check_length
from bitarcade.frontends.classroom.messages import Json
from bitarcade.hexes import manifest
from bitarcade.hexes.extract import Extracted, extract
from bitarcade.hexes.storage import MAIN
from bitarcade.program.targets import find_module
from bitarcade.source.decoding import decode
from bitarcade.source.parsing import module_name


def opened(name: str, data: bytes) -> Json:
    """`programs`, each in the form of a draft, and perhaps a `warning`."""
    name = disk.allowed_name(name).lstrip(".")
    if name.lower().endswith(".hex"):
        return _from_hex(name, data)
    if not (module := module_name(name)):
        raise BitarcadeError(
            "this is not a program.", "Choose a file whose name ends in .py or .hex.", file=name
        )
    return {"programs": [_program(f"{module}.py", data, {})], "warning": ""}


def _from_hex(name: str, data: bytes) -> Json:
    found = _extract(name, data)
    entries = [one for one in found.menu if isinstance(one, Path)] if found.menu else [Path()]
    programs = []
    for place in entries:
        folder = place.parent if place in found.files else place
        files = {path: content for path, content in found.files.items() if path.parent == folder}
        files.pop(folder / manifest.EXTRACTED, None)
        entry = place if place in files else folder / MAIN
        if entry in files:
            beside = {p.name: data for p, data in files.items() if p != entry and p not in entries}
            stem = module_name(place.name) or place.name or name[: -len(".hex")]
            # A program's own name must not hide a module that it imports.
            taken = find_module(stem, [Path(other) for other in beside])
            programs.append(_program(MAIN if taken else f"{stem}.py", files[entry], beside))
    if not programs:
        raise BitarcadeError(
            "this hex has no main.py.", "Check that it is the right one.", file=name
        )
    return {"programs": programs, "warning": found.warning}


def _extract(name: str, data: bytes) -> Extracted:
    with tempfile.TemporaryDirectory(prefix="bitarcade-") as folder:
        path = Path(folder, "opened.hex")
        disk.write_bytes(path, data)
        try:
            return extract(path)
        except BitarcadeError as error:
            raise error.problem.at(name, error.line).as_error() from error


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
