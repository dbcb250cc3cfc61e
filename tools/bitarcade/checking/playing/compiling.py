"""Compiles a program's modules on the real firmware, without running them."""

from collections.abc import Iterator
from dataclasses import replace

from bitarcade.board import ProgramError, power_on
from bitarcade.board.play import Budget, play
from bitarcade.bundling import BoardFile, Bundle
from bitarcade.hexes.storage import MAIN
from bitarcade.models import Model

_BUDGET = Budget(60_000, step_ms=50)

# Import compiles a whole file before it runs any, so a first line that fails stops it right there.
_STOP = b"1//0\n"
_COMPILER = b"""import os
for n in os.listdir():
 try:n=='main.py' or __import__(n[:-3])
 except ZeroDivisionError:pass
"""


def compile_errors(bundle: Bundle, model: Model) -> Iterator[ProgramError]:
    """Compile every module but main.py, which play compiles, without running any of them."""
    modules = [
        replace(file, stored=_STOP + file.stored, lines=(1, *_line_numbers(file)), own=True)
        for file in bundle.files
        if file.is_code and file.name != MAIN
    ]
    # A few at a time, so that they fit the storage, and leave each other the heap.
    while batch := modules[:6]:
        with power_on(Bundle("compile", (BoardFile(MAIN, _COMPILER), *batch)), model) as board:
            error = play(board, [], _BUDGET).error
        done = [file for file in batch if error and file.path == error.file]
        if error and done:
            yield error
        modules = [file for file in modules if file not in (done or batch)]


def _line_numbers(file: BoardFile) -> list[int]:
    return [file.source_line(line) for line in range(1, file.stored.count(b"\n") + 2)]
