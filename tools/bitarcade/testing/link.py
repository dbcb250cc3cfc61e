r"""The laptop's end of `board.load`: puts a program on a board, and has calls made there.

A request is one line of Python, `slot, function, args, named`, sent in parts that fit the board's
serial buffer. Each part but the last ends in \0, which the board answers with \x06. A reply is
`\x02=type[value]\x03`, or `\x02!traceback\x03`; `\x02+\x03` says that the board has started.
Every byte is slow to emulate, so the type of an int or a bool is left out.
firmware/calls/ is the board's end.

Nothing that comes back is ever run: a program on the firmware stays inside the emulator.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from bitarcade.board import Board, ProgramError, Room, Snapshot, power_on
from bitarcade.board.console import blame, parse_traceback
from bitarcade.bundling import BoardFile, Bundle
from bitarcade.hexes import storage
from bitarcade.paths import FIRMWARE
from bitarcade.program.from_target import code_file
from bitarcade.source.names import imported_by
from bitarcade.source.parsing import load_module
from bitarcade.testing.failures import BoardError, Timeout, failure
from bitarcade.testing.patches import refuse_patched_random
from bitarcade.testing.pieces import LazyLoader, Lines
from bitarcade.testing.playing import without_playing
from bitarcade.testing.program import Loadable, stripped

_PART_BYTES = 48
_STEP_MS = 4
_START_MS = 5000
_INTERRUPT_MS = 300
_CTRL_C = b"\x03"
_MESSAGES = re.compile("\x02[=!+][^\x03]*\x03?|\x06")
_VALUE = re.compile(r"\x02=(?:<class '([^']*)'>)?\[([^\x02]*)\]\x03\Z")
_RAISED = re.compile(r"\x02!([^\x02]*)\x03\Z")
_NO_ROOM = """
board.load puts code on a V1 as it is written, so a function that needs the whole game may not fit.
Test its smaller rules, or play it with board.start, which packs it."""

SCRATCH = 0
"""The slot for a result that nothing will name again."""


def without_messages(printed: str) -> str:
    """What the program itself printed."""
    return _MESSAGES.sub("", printed)


@dataclass(frozen=True, eq=False)
class _LinkSnapshot(Snapshot):
    board: Snapshot
    broken: str | None
    pieces: LazyLoader | None
    kept: dict[int, object]


class Link:
    def __init__(self, program: Loadable, on: str, seed: int, within_ms: float) -> None:
        program = without_playing(program, on, within_ms)
        self.program, self.on = program, on
        self.room: Room | None = None
        """The boards whose clock this one shares."""
        self.kept: dict[int, object] = {}
        """A token for the result that is in each of the board's slots."""
        self._within_ms = within_ms
        self._broken: str | None = None
        self._running = program.name
        self.is_loaded = False
        self._pieces = LazyLoader(program) if on == "v1" else None
        self._bundle = _bundle(program, in_pieces=on == "v1")
        self.device: Board = power_on(self._bundle, on, seed=seed)

    def load(self) -> None:
        __tracebackhide__ = True
        what = f"loading {self.program.entry.path}"
        if self._wait("\x03", 0, _START_MS) is None:
            raise self._stopped(what)
        if self._pieces:
            # A V1's allocator goes wrong if one of these is the fourth module that it loads.
            used = imported_by(self.program.trees.values())
            for name in sorted(used & {"music", "radio"}):
                self.call(what, SCRATCH, "__import__", f"{name!r},")
            self._run(what, self._pieces.open(self.program.name))
        else:
            self.call(what, SCRATCH, "__import__", f"{self.program.name!r},")
        # Until a game's first tick, lib/ has a board collect garbage at every call. A V1 needs to.
        if self.device.model == "v2" and "controls" in self.program.modules:
            self.call(what, SCRATCH, "gc.threshold", "-1,")
        self.is_loaded = True

    def snapshot(self) -> Snapshot | None:
        """Includes this end's record of what the board has loaded."""
        if not (board := self.device.snapshot()):
            return None
        pieces = self._pieces and self._pieces.copy()
        return _LinkSnapshot(
            board.ms, board.bytes_held, board, self._broken, pieces, dict(self.kept)
        )

    def restore(self, snapshot: Snapshot | None) -> None:
        if not isinstance(snapshot, _LinkSnapshot):
            self.device.restore(snapshot)
            return
        self.device.restore(snapshot.board)
        self._broken, self.kept = snapshot.broken, dict(snapshot.kept)
        self._pieces = snapshot.pieces and snapshot.pieces.copy()

    def reach(self, name: str) -> None:
        """Make one of the program's names ready for use."""
        __tracebackhide__ = True
        if self._pieces:
            self._run(f"loading {name}", self._pieces.reach(self.program.name, [name]))

    def _run(self, what: str, pieces: Iterable[Lines]) -> None:
        __tracebackhide__ = True
        try:
            for self._running, first, last in pieces:
                self.call(what, SCRATCH, "run_lines", f"{self._running!r},{first},{last}")
        except BoardError as error:
            self._broken = f"{what} failed: {error}"
            error.no_room_to_load = isinstance(error, MemoryError)
            raise

    def call(
        self, what: str, slot: int, function: str, args: str, named: str = "{}"
    ) -> tuple[str, str]:
        """Keep a call's result in `slot`, and return its type's name and its repr.

        The call's parts are Python for the board to read. `what` is how a failure names it.
        """
        __tracebackhide__ = True
        refuse_patched_random()
        if self._broken:
            raise AssertionError(f"the board is out of use, since {self._broken}")
        line = f"{slot},{function},({args}),{named}\n".encode()
        reply: str | None = ""
        while line and reply is not None and not reply.endswith("\x03"):
            part, line = line[:_PART_BYTES], line[_PART_BYTES:]
            seen = len(self.device.printed)
            self.device.write_serial(part + b"\0" if line else part)
            limit_ms = self._within_ms + (0 if self.is_loaded else self.program.opening_ms)
            reply = self._wait("\x06\x03" if line else "\x03", seen, limit_ms)
        if reply is None:
            raise self._stopped(what)
        if reply.endswith("\x02+\x03"):
            self._broken = f"{what} restarted the board on {self.on}."
            raise AssertionError(self._broken)
        if value := _VALUE.search(reply):
            return value[1] or ("bool" if value[2].isalpha() else "int"), value[2]
        if error := self._error_in(reply):
            advice = _NO_ROOM if self._pieces and error.type == "MemoryError" else ""
            raise failure(error, f"(from {what} on {self.on}){advice}")
        raise AssertionError(f"{what} on {self.on} gave a reply that cannot be read: {reply!r}")

    def _wait(self, endings: str, seen: int, ms: float) -> str | None:
        """What the board prints up to one of these characters. None if it fails to."""
        device, end_ms = self.device, self.device.now_ms + ms
        while not (device.error or device.finished) and device.now_ms < end_ms:
            (self.room if self.room and len(self.room.boards) > 1 else device).run(_STEP_MS)
            text = device.printed[seen:]
            for message in _MESSAGES.finditer(text):
                if message[0][-1] in endings:
                    return text[: message.end()]
        return None

    def _stopped(self, what: str) -> AssertionError:
        """Why there was no reply. Ctrl-C tells where a call is stuck, and frees the board."""
        if error := self.device.error:
            self._broken = f"{what} crashed on {self.on}: {error}"
            return AssertionError(self._broken)
        message = f"{what} had not finished after {self._within_ms:g} ms on {self.on}."
        seen = len(self.device.printed)
        self.device.write_serial(_CTRL_C)
        error = self._error_in(self._wait("\x03", seen, _INTERRUPT_MS) or "")
        if not error:
            self._broken = message
        elif error.file:
            message += f" It was at {error.file}, line {error.line}."
        if what.startswith("loading"):
            message += '\nPut the lines that play the game under `if __name__ == "__main__":`.'
        else:
            message += "\nLook for a loop that never ends."
        return Timeout(message, "If it only needs longer, give board.load a larger within_ms.")

    def _error_in(self, reply: str) -> ProgramError | None:
        raised = _RAISED.search(reply)
        if not raised or not (found := parse_traceback(raised[1])):
            return None
        stack = []
        for depth, (file, line, function) in enumerate(found.frames):
            if depth and (file, function) == found.frames[0][::2]:
                break  # A board has one KeyboardInterrupt, which keeps its earlier tracebacks.
            module = file.removesuffix(".py")
            if self._pieces and line and file == "<string>":
                inside = function not in ("", "<module>")
                module = (self._pieces.module_of(function, line) or "") if inside else self._running
            if module in self.program.modules:
                stack.append((f"{module}.py", line))
        if not stack:
            return ProgramError(found.type, found.message, None, None)
        return blame(self._bundle, found.type, found.message, stack, shrunk=False)


def _bundle(program: Loadable, *, in_pieces: bool) -> Bundle:
    files = []
    for name, source in (("main", "calls_main.py"), ("_calls", "_calls.py")):
        file = code_file(name, load_module(FIRMWARE / "calls" / source))
        files.append(stripped(replace(file, path="board.load", own=False)))
    for file in map(stripped, program.files):
        if in_pieces and file.is_code:
            files.append(replace(file, stored=b"_globals=globals()\n"))
            files.append(BoardFile(f"{file.name[:-3]}.src", file.stored))
        else:
            files.append(file)
    bundle = Bundle(program.name, tuple(files))
    storage.check_fits(bundle.stored())
    return bundle
