"""Reads a hex's files as a Bundle, so that it can be checked like any other program."""

import os
import re
import tempfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from bitarcade import disk
from bitarcade.board import power_on
from bitarcade.bundling import BoardFile, Bundle, bundle_targets
from bitarcade.bundling.loading.menu import MENU
from bitarcade.errors import BitarcadeError
from bitarcade.hexes import hexfile
from bitarcade.hexes.extract import extract, files_in_hex
from bitarcade.hexes.storage import MAIN
from bitarcade.models import Model
from bitarcade.program.gather import our_files
from bitarcade.source.decoding import decode
from bitarcade.source.parsing import parse_module

_MENU_FILE = re.compile(rb".*\n(\S+ [\d:]{29,30}( script)?\n)+")


def bundle_in(path: Path, model: Model) -> Bundle:
    files = {}
    with power_on(path, model) as board, suppress(BitarcadeError):  # 0.9 has only a script.
        files = board.files()
    files = files or files_in_hex(path)
    if MAIN not in files:
        raise BitarcadeError(
            "this hex has no main.py, so a board would do nothing.",
            "Call the program main.py, and save the hex again.",
            file=str(path),
        )
    return _built_again(path, files) or _as_stored(path, files)


def _built_again(path: Path, stored: dict[str, bytes]) -> Bundle | None:
    """If the files that the hex carries still build to the same, errors can have their lines."""
    if not hexfile.other_data(hexfile.read_hex(path)):
        return None
    found = extract(path)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        disk.write_new({folder / file: data for file, data in found.files.items()}, "")
        targets = [folder / one if isinstance(one, Path) else one for one in found.menu]
        try:
            bundle = bundle_targets(targets or [folder])
        except BitarcadeError:
            return None

    def named(file: BoardFile) -> BoardFile:
        inside = file.path.removeprefix(name + os.sep)
        return replace(file, path=f"{inside} in {path}") if inside != file.path else file

    files, folded = (tuple(map(named, some)) for some in (bundle.files, bundle.folded))
    if bundle.stored() != stored:
        return None
    return replace(bundle, files=files, folded=folded, warnings=())


def _as_stored(path: Path, files: dict[str, bytes]) -> Bundle:
    ours = {f"{name}.py" for name in our_files()} - {MAIN}
    if _MENU_FILE.fullmatch(files.get(MENU, b"")):
        ours.add(MAIN)
    stored = []
    for name in sorted(files, key=lambda name: name != MAIN):
        shown, source = f"{name} in {path}", None
        if name.endswith(".py"):
            source = parse_module(decode(files[name], shown), shown, own=name not in ours).source
        stored.append(BoardFile(name, files[name], shown, source, own=name not in ours))
    return Bundle(path.stem, tuple(stored))
