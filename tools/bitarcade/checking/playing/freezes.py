"""Finds where a program that has gone silent is, by pressing Ctrl-C as on a real board."""

import re

from bitarcade.board import Board
from bitarcade.board.console import blame
from bitarcade.bundling import Bundle
from bitarcade.checking.playing import loops
from bitarcade.errors import Problem
from bitarcade.source.parsing import parse_module

_SILENT_MS = 2000
_SILENT_INSTRUCTIONS = 20_000_000  # Play is cut short for a program that never sleeps.
_BUSY_INSTRUCTIONS = 40_000_000
_BUSY_PER_MS = {"v1": 7_000, "v2": 25_000}  # A board that sleeps needs under half of this.
_ANSWER_MS = 200
_FRAME = re.compile(r'File "(.*)", line (\d+)')


def find(board: Board, bundle: Bundle, since_ms: float, instructions: int) -> Problem | None:
    """The LEDs and sound last changed at `since_ms`, `instructions` ago. This ends the program."""
    silent_ms = board.now_ms - since_ms
    if silent_ms < _SILENT_MS and instructions < _SILENT_INSTRUCTIONS:
        return None
    busy = instructions >= max(_BUSY_INSTRUCTIONS, silent_ms * _BUSY_PER_MS[board.model])
    board.drain()
    board.write_serial(b"\x03")
    while not board.error and board.now_ms < since_ms + silent_ms + _ANSWER_MS:
        board.run(20)
    if not board.error or board.error.type != "KeyboardInterrupt":
        return None
    files = [file for file in bundle.files + bundle.folded if file.source]
    trees = {f.path: parse_module(f.source or "", f.path, own=False).tree for f in files}
    own = {file.path for file in files if file.own}
    for name, line in reversed(_FRAME.findall(board.printed)):
        at = blame(bundle, "", "", [(name, int(line))], shrunk=True)
        if at.file in own and at.line:
            for loop in loops.around(trees[at.file], at.line):
                if why := loops.why_stuck(loop, list(trees.values()), busy=busy):
                    what = "the program stopped responding, in this loop."
                    return Problem(what, why, at.file, loop.lineno)
    return None
