"""Reads a hex's files as a Bundle, so that it can be checked like any other program."""

import re
from pathlib import Path

from bitarcade.board import power_on
from bitarcade.bundling import BoardFile, Bundle
from bitarcade.bundling.gather import our_files
from bitarcade.bundling.loading.menu import MENU
from bitarcade.errors import BitarcadeError
from bitarcade.hexes.extract import files_in_hex
from bitarcade.hexes.storage import MAIN
from bitarcade.models import Model
from bitarcade.source.decoding import decode
from bitarcade.source.parsing import parse_module

_MENU_FILE = re.compile(rb".*\n(\S+ [\d:]{29,30}( script)?\n)+")


def bundle_in(path: Path, model: Model) -> Bundle:
    with power_on(path, model) as board:
        files = board.files() or files_in_hex(path)
    if MAIN not in files:
        raise BitarcadeError(
            "this hex has no main.py, so a board would do nothing.",
            "Call the program main.py, and save the hex again.",
            file=str(path),
        )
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
