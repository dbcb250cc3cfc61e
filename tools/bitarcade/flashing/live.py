"""`sync --watch`: keeps a board up to date with each save, and relays what it prints."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from bitarcade.board.console import Console
from bitarcade.bundling.watch import Watcher
from bitarcade.checking.advice import diagnose
from bitarcade.errors import BitarcadeError, printable
from bitarcade.flashing.discovery import Attached, serial_boards
from bitarcade.flashing.repl import LEFT_STOPPED, LineLost, Repl, connect
from bitarcade.flashing.sync import Synced, back_up_first, sync
from bitarcade.program.bundle import Bundle

_PROMPT = b">>> "
_POLL_SECONDS = 0.15
_RECONNECT_SECONDS = 1.0


@dataclass
class LiveSync:
    """Runs until `stop` is set. No mistake in the program, nor a pulled cable, ends it."""

    board: Attached
    watcher: Watcher
    backups: Path | None
    say: Callable[[str], None]
    """Given a line of our own."""
    complain: Callable[[str], None]
    """Given an error: ours, or the program's at its own file and line."""
    show: Callable[[str], None]
    """Given the board's output, as it comes."""
    stop: threading.Event = field(default_factory=threading.Event)
    confirm: Callable[[str], bool] = field(default=lambda question: False)
    """Asked at most once, before a data log that cannot be saved is erased."""

    def __post_init__(self) -> None:
        self._synced: Synced | None = None
        self._confirm_once = cache(self.confirm)
        self._console = Console(None)
        self._last = b""
        """The end of the output so far."""

    def run(self) -> None:
        """Raises BitarcadeError only if the board cannot be reached in the first place."""
        reached = waiting = False
        while not self.stop.is_set():
            try:
                with connect(self.board) as repl:
                    repl.interrupt()
                    reached, waiting = True, False
                    self._follow(repl)
            except BitarcadeError as error:
                if not reached:
                    raise
                if not waiting:
                    self.complain(f"{error.what}\nWaiting for it to come back.")
                waiting = True
                self._find_again()

    def _follow(self, repl: Repl) -> None:
        self._send(repl, self.watcher.bundle)
        due = 0.0
        while not self.stop.is_set():
            if time.monotonic() >= due:
                due = time.monotonic() + _POLL_SECONDS
                if saved := self._poll():
                    self._send(repl, saved)
            for line in repl.output().splitlines(keepends=True):
                self._relay(line)

    def _relay(self, line: bytes) -> None:
        console, synced = self._console, self._synced
        console.feed(line)
        if text := console.take_text():
            self.show(printable(text))
        if error := console.error:
            problem = diagnose(error, synced.model, synced.bundle).as_error() if synced else error
            self.complain(printable(str(problem)))
            console.error = None
        self._last = (self._last + line)[-len(_PROMPT) :]
        if console.finished and self._last == _PROMPT:
            self._listen_afresh()  # The reset button may start the program again.

    def _listen_afresh(self) -> None:
        self._console = Console(self._synced.bundle if self._synced else None)
        self._last = b""

    def _poll(self) -> Bundle | None:
        try:
            return self.watcher.poll()
        except BitarcadeError as error:
            self.complain(str(error))
            return None

    def _send(self, repl: Repl, bundle: Bundle | None) -> None:
        ours = self._synced.bundle.stored() if self._synced else {}
        try:
            if bundle:
                self._synced = sync(
                    repl,
                    bundle,
                    backups=self.backups,
                    ours=ours,
                    say=self.say,
                    confirm=self._confirm_once,
                )
                self.say(self._synced.summary)
            else:
                back_up_first(repl, self.backups, {}, ours, self.say)
        except LineLost:
            raise
        except BitarcadeError as error:
            self.complain(str(error))
        repl.restart()
        if repl.left_stopped:
            self.say(LEFT_STOPPED)
        self._listen_afresh()

    def _find_again(self) -> None:
        """A board that is plugged in again may get another port, and its old one another board."""
        while not self.stop.wait(_RECONNECT_SECONDS) and self.board.unique_id:
            for board in serial_boards():
                if board.unique_id == self.board.unique_id:
                    self.board = board
                    return
