"""Reads the files that a hex or a board holds as a Program."""

import contextlib
import io
import tokenize
from collections.abc import Collection, Mapping
from itertools import pairwise
from pathlib import Path

from bitarcade.errors import BitarcadeError
from bitarcade.hexes import hexfile, originals
from bitarcade.hexes.extract import files_in_hex
from bitarcade.hexes.library_mark import marked_modules
from bitarcade.hexes.storage import MAIN
from bitarcade.models import Model
from bitarcade.paths import ROOT
from bitarcade.program.files import BoardFile
from bitarcade.program.gather import our_files
from bitarcade.program.record import Program
from bitarcade.source.decoding import decode
from bitarcade.source.names import imported_by
from bitarcade.source.parsing import module_name, parse_module, tree_of


def program_in_hex(path: Path, model: Model | None = None) -> Program:
    """What this model would run. Errors name each of its files as 'main.py in game.hex'."""
    return stored_program(files_in_hex(path, model), path.stem, f" in {path}", users_modules(path))


def users_modules(path: Path) -> set[str]:
    """The modules that the hex's originals show to be the user's, under their stored names."""
    with contextlib.suppress(originals.Unreadable):
        if carried := originals.decode(hexfile.other_data(hexfile.read_hex(path))):
            # A program in a menu is never stored under a name of ours, but its helpers may be.
            helpers = (file for file in carried.files if file[:2] not in carried.menu)
            return {f"{name}.py" for file in helpers if (name := module_name(file.name))} - {MAIN}
    return set()


def stored_program(
    stored: Mapping[str, bytes], name: str = "main", where: str = "", theirs: Collection[str] = ()
) -> Program:
    """The stored text stands for the source, if it parses. `where` ends the path of each file.

    `theirs` are files that are known to be the user's, however like ours they look.
    """
    sources = {}
    for file in stored:
        with contextlib.suppress(BitarcadeError, ValueError):  # The board will say what is wrong.
            if file.endswith(".py"):
                sources[file] = parse_module(decode(stored[file], file), file, own=False).source
    # A hex for the Python Editor says which files are ours. Any other has no room to.
    ours = marked_modules(stored) or {f for f, source in sources.items() if _is_ours(f, source)}
    ours.difference_update(theirs)
    # Any program may be main.py, and be minified. Only the launcher imports our menu.
    main = tree_of(sources.get(MAIN, ""), MAIN)
    if "chooser.py" not in ours or "chooser" not in imported_by([main]):
        ours.discard(MAIN)
    files = []
    for file in sorted(stored, key=lambda file: file != MAIN):
        own = file not in ours
        path = file if own else our_files()[file[:-3].lstrip("_")].relative_to(ROOT).as_posix()
        files.append(BoardFile(file, stored[file], path + where, sources.get(file), own=own))
    return Program(name, tuple(files))


def _is_ours(name: str, source: str) -> bool:
    """A file with the name of one of ours must also have its text, or be a minifier's output."""
    shipped = our_files().get(name[:-3].lstrip("_"))  # A private copy of lib/ starts with these.
    if not shipped or not source.strip():
        return False
    return source == shipped.read_text("utf-8") or _is_minified(source)


def _is_minified(source: str) -> bool:
    """True with no comment, no blank line, no space beside an operator, and indents of one."""
    tokens = list(tokenize.generate_tokens(io.StringIO(source).readline))
    indents = [len(token.string) for token in tokens if token.type == tokenize.INDENT]
    if any(token.type == tokenize.COMMENT for token in tokens) or min(indents, default=1) > 1:
        return False
    return "\n\n" not in source and not any(
        left.end[0] == right.start[0] and left.end[1] < right.start[1]
        for left, right in pairwise(tokens)
        if tokenize.OP in (left.type, right.type)
    )
