"""Reads a board's serial output: what the program printed, and the error that ended it."""

import ast
import codecs
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import NamedTuple

from bitarcade.board.events import ProgramError, StackFrame
from bitarcade.hexes.storage import MAIN
from bitarcade.program.bundle import BoardFile, Bundle

_HEADER = "Traceback (most recent call last):\n"
_FRAME = re.compile(r'  File "(.*)"(?:, line (\d+))?(?:, in (.*))?\n')
_TRACEBACK = re.compile(r"(?:Traceback .*\n)?((?:  File .*\n)*)(\w+)(?:: ?((?s:.*)))?\n")
_NO_MEMORY = re.compile(r"MemoryError: ?(memory allocation failed.*)?\n")
_NAME = re.compile(r"(^name '|has no attribute '| import name )(\w+)")
_BANNER = re.compile(r"MicroPython v.* on \d{4}-\d\d-\d\d; micro:bit (v|with ).*\n")
_GREETING = ('Type "help()" for more information.\n', ">>> ")
_LONGEST_PIN_LINE = 500  # Data for a device on the pins need never end its line.
_MAIN_ALIASES = ("__main__", "<stdin>")


class Traceback(NamedTuple):
    """An exception as MicroPython prints it."""

    type: str
    message: str
    frames: list[tuple[str, int | None, str]]
    """Each one's file on the board, line and function, outermost first."""


def parse_traceback(text: str) -> Traceback | None:
    if not (found := _TRACEBACK.fullmatch(text)):
        return None
    frames = [(file, int(n) if n else None, name) for file, n, name in _FRAME.findall(found[1])]
    return Traceback(found[2], found[3] or "", frames)


def scan_line(pending: str, line: str) -> tuple[str, Traceback | None]:
    """Follow output line by line. Gives a traceback's lines so far, or the one that just ended."""
    if line.endswith(_HEADER):
        return _HEADER, None
    if pending and _FRAME.fullmatch(line):
        return pending + line, None
    # With no heap left for a traceback, the firmware prints the last line alone.
    return "", parse_traceback(pending + line) if pending or _NO_MEMORY.fullmatch(line) else None


class Console:
    """Turns serial bytes into text, and a traceback into a ProgramError."""

    _decode_errors = "replace"

    def __init__(self, bundle: Bundle | None) -> None:
        self.error: ProgramError | None = None
        self.finished = False
        self.tracebacks_are_crashes = True
        """A back end that can tell clears this while any traceback is the program's own doing."""
        self.other_runtime = False
        self._in_repl = False
        self._bundle = bundle
        self._decoder = codecs.getincrementaldecoder("utf-8")(self._decode_errors)
        self._parts: list[str] = []
        self._line = ""
        self._taken = 0  # How much of the unfinished line `take_text` has handed over.
        self._traceback = ""  # Its lines so far, while one is being printed.
        self._crash_at = 0  # How much of the unfinished line came before a crash.
        self._pin_console: Console | None = None

    def feed(self, data: bytes) -> None:
        text = self._decoder.decode(data).replace("\r", "").replace("\0", "")
        *whole, rest = text.split("\n")
        for piece in whole:
            self._end_line(self._line + piece + "\n")
        self._line += rest
        self.finished |= self._in_repl and self._line.startswith(">>> ")

    def feed_from_pins(self, data: bytes) -> None:
        """Bytes that went to the edge pins: not printed, but a traceback would go there too."""
        other = self._pin_console = self._pin_console or Console(self._bundle)
        other.tracebacks_are_crashes = self.tracebacks_are_crashes
        other.feed(data)
        other._parts.clear()
        other._line = other._line[-_LONGEST_PIN_LINE:]
        self.error = self.error or other.error
        self.finished |= other.finished

    def expect_crash(self) -> None:
        """The firmware is about to print an uncaught exception, perhaps in mid-line."""
        self.tracebacks_are_crashes = True
        self._crash_at = len(self._line)
        if self._pin_console:
            self._pin_console.restart()

    @property
    def text(self) -> str:
        return "".join(self._parts) + self._unfinished()

    def take_text(self) -> str:
        text = self.text
        self._taken += len(self._unfinished())
        self._parts.clear()
        return text

    def restart(self) -> None:
        """The board was reset, so its program is running again."""
        if self._unfinished():
            self._parts.append(self._unfinished())
        self._line, self._taken, self._traceback = "", 0, ""
        self._crash_at, self._pin_console = 0, None
        self.finished = self._in_repl = False

    def fail(self, error: ProgramError) -> None:
        """Record an error that left no traceback. The first one stands."""
        self.error = self.error or replace(error, other_runtime=self.other_runtime)

    def _unfinished(self) -> str:
        """The line so far, unless it may yet turn out to be the REPL's."""
        starts = _GREETING if self._in_repl else ("MicroPython v",)
        line = self._line
        if self._traceback:  # Its lines are put in the source's terms when they are whole.
            return ""
        if any(start.startswith(line) for start in starts) or line.startswith("MicroPython v"):
            return ""
        return line[self._taken :]

    def _end_line(self, line: str) -> None:
        taken, self._line, self._taken = self._taken, "", 0
        crash_at, self._crash_at = self._crash_at, 0
        if banner := _BANNER.search(line):
            self._in_repl = True
            line = line[: banner.start()]
        elif self._in_repl and line in _GREETING:
            return
        else:  # With no prompt after it, the banner was only something that the program printed.
            self._in_repl = self.finished = self.finished or (self._in_repl and line[:4] == ">>> ")
        if self.tracebacks_are_crashes and not self._in_repl:
            under_way = bool(self._traceback)
            self._traceback, ended = scan_line(self._traceback, line[crash_at:])
            if ended and ended.type != "SystemExit":
                stack = [(file, number) for file, number, _ in ended.frames]
                error = blame(self._bundle, ended.type, ended.message, stack, shrunk=True)
                self.fail(error)
                line = line if error.message == ended.message else f"{error.summary}\n"
            elif under_way and self._bundle:
                line = _frame_in_source(self._bundle, line)
        self._parts.append(line[taken:])


def _frame_in_source(bundle: Bundle, text: str) -> str:
    """A line of a traceback, with the file, line and function that were shrunk to make it."""
    if not (found := _FRAME.fullmatch(text)) or not found[2]:
        return text
    file = _stored_file(bundle, found[1])
    if not file or not (file.lines or file.renamings):
        return text
    path, line = file.place(file.source_line(int(found[2])))
    name = found[3]
    if name not in ("<lambda>", "<listcomp>", "<genexpr>", "<dictcomp>", "<setcomp>"):
        name = "<module>"
        for node in ast.walk(bundle.program.trees.get(path, ast.Module([], []))):  # Outer first.
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                name = node.name if node.lineno <= line <= (node.end_lineno or 0) else name
    return f'  File "{PurePath(path).name}", line {line}, in {name}\n'


def _stored_file(bundle: Bundle, name: str) -> BoardFile | None:
    return bundle.get(MAIN if name in _MAIN_ALIASES else name) or bundle.get(f"{name}.py")


def blame(
    bundle: Bundle | None,
    kind: str,
    message: str,
    stack: Sequence[tuple[str, int | None]],
    *,
    shrunk: bool,
) -> ProgramError:
    """Place an exception at the deepest line that the user wrote, or else the deepest of all.

    `stack` is (name on the board, line), outermost first. `shrunk` says that the lines count
    the stored file, as the firmware's do, and not the source, as the stubs' do.
    """
    places: list[StackFrame] = []
    for name, line in stack or [(MAIN, None)]:
        name = MAIN if name in _MAIN_ALIASES else name
        file = bundle and _stored_file(bundle, name)
        if file:
            place = file.place(file.source_line(line)) if line and shrunk else (file.path, line)
            places.append(StackFrame(*place, file.own))
        else:
            places.append(StackFrame(name, line, False))
    if shrunk and file and line:
        deepest = file.source_line(line)
        message = _NAME.sub(
            lambda found: (
                found[1] + file.source_name(found[2], deepest, attribute=found[1] != "name '")
            ),
            message,
        )
    path, line, _ = next((spot for spot in reversed(places) if spot.own), places[-1])
    return ProgramError(kind, message, path, line, tuple(places))
