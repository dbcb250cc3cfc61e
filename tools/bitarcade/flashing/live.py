"""`sync --watch`: keeps a board up to date with each save, and relays what it prints."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from bitarcade.board.console import Console
from bitarcade.bundling.bundle import Bundle
from bitarcade.errors import BitarcadeError
from bitarcade.flashing.discovery import Attached, serial_boards
from bitarcade.flashing.repl import ANSWER_SECONDS, PROMPT, LineLost, Repl, connect
from bitarcade.flashing.sync import summary, sync
from bitarcade.flashing.watch import Watcher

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
    answer: float = ANSWER_SECONDS

    def __post_init__(self) -> None:
        self._sent: dict[str, bytes] = {}
        self._reached = False

    def run(self) -> None:
        """Raises BitarcadeError only if the board cannot be reached in the first place."""
        waiting = False
        while not self.stop.is_set():
            try:
                with connect(self.board, self.answer) as repl:
                    repl.interrupt()
                    self._reached, waiting = True, False
                    self._follow(repl)
            except BitarcadeError as error:
                if not self._reached:
                    raise
                if not waiting:
                    self.complain(f"{error.what}\nWaiting for it to come back.")
                waiting = True
                self._find_again()

    def _follow(self, repl: Repl) -> None:
        running = self.watcher.bundle
        self._send(repl, running)
        console = Console(running)
        due, last = 0.0, b""
        while not self.stop.is_set():
            if time.monotonic() >= due:
                due = time.monotonic() + _POLL_SECONDS
                if (saved := self._poll()) and self._send(repl, saved):
                    running, console = saved, Console(saved)
            for line in repl.output().splitlines(keepends=True):
                console.feed(line)
                # Control characters could give orders to the terminal.
                text = "".join(c for c in console.take_text() if c.isprintable() or c in "\n\t")
                if text:
                    self.show(text)
                if console.error:
                    self.complain(str(console.error))
                    console.error = None
                last = (last + line)[-len(PROMPT) :]
                if console.finished and last == PROMPT:
                    console = Console(running)  # The reset button may start it again.

    def _poll(self) -> Bundle | None:
        try:
            return self.watcher.poll()
        except BitarcadeError as error:
            self.complain(str(error))
            return None

    def _send(self, repl: Repl, bundle: Bundle | None) -> bool:
        try:
            if bundle:
                for warning in bundle.warnings:
                    self.say(f"warning: {warning}")
                names = sync(repl, bundle, backups=self.backups, ours=self._sent, say=self.say)
                self._sent = bundle.stored()
                self.say(summary(names, bundle))
                return True
        except LineLost:
            raise
        except BitarcadeError as error:
            self.complain(str(error))
        repl.restart()
        return False

    def _find_again(self) -> None:
        """A board that is plugged in again may get another port, and its old one another board."""
        while not self.stop.wait(_RECONNECT_SECONDS) and self.board.unique_id:
            for board in serial_boards():
                if board.unique_id == self.board.unique_id:
                    self.board = board
                    return
