"""Reads a hex's files as a Bundle, so that it can be checked like any other program."""

import os
from dataclasses import replace
from pathlib import Path

from bitarcade.bundling import BoardFile, Bundle, bundle_targets
from bitarcade.errors import BitarcadeError
from bitarcade.hexes import hexfile
from bitarcade.hexes.extract import extract
from bitarcade.hexes.storage import MAIN
from bitarcade.models import Model
from bitarcade.program.from_hex import program_in_hex
from bitarcade.program.targets import targets_in
from bitarcade.source.decoding import decode
from bitarcade.source.parsing import parse_module


def bundle_in(path: Path, model: Model) -> Bundle:
    if hexfile.is_makecode(hexfile.load_image(path, model)):
        return Bundle(path.stem, (), compiled=True)
    bundle = Bundle(path.stem, program_in_hex(path, model).files)
    if not bundle.get(MAIN):
        raise BitarcadeError(
            "this hex has no main.py, so a board would do nothing.",
            "Call the program main.py, and save the hex again.",
            file=str(path),
        )
    if rebuilt := _built_again(path, bundle.stored()):
        return rebuilt
    for file in bundle.files:
        if file.own and file.name.endswith(".py"):  # Raises for one that no board would accept.
            parse_module(decode(file.stored, file.path), file.path, own=True)
    return bundle


def _built_again(path: Path, stored: dict[str, bytes]) -> Bundle | None:
    """If the files that the hex carries still build to the same, errors can have their lines."""
    if not hexfile.other_data(hexfile.read_hex(path)):
        return None
    targets = targets_in(extract(path), path)
    try:
        bundle = bundle_targets(targets) if targets else None
    except BitarcadeError:
        return None
    if not bundle or bundle.stored() != stored:
        return None

    def named(file: BoardFile) -> BoardFile:
        inside = file.path.removeprefix(f"{path}{os.sep}")
        return replace(file, path=f"{inside} in {path}") if inside != file.path else file

    files, folded = (tuple(map(named, some)) for some in (bundle.files, bundle.folded))
    return replace(bundle, files=files, folded=folded, warnings=())
