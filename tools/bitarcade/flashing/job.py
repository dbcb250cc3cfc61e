"""Everything that happens to one board: save its files, copy the hex, confirm."""

import contextlib
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from bitarcade.errors import BitarcadeError
from bitarcade.flashing import backup, remote, safeguard
from bitarcade.flashing.copying import Copier, Ending, Outcome, Timing
from bitarcade.flashing.discovery import Attached, Scanner, hidden_drives
from bitarcade.flashing.failures import GONE, MAINTENANCE, NO_DRIVE, PRESS_RESET
from bitarcade.flashing.payload import Payload
from bitarcade.flashing.ports import NoAnswer, Port, PortUnavailable, find_ports
from bitarcade.flashing.repl import connect
from bitarcade.program.scores import SCORES

_STAGES = {
    "saving": "saving its files",
    "copying": "copying the hex",
    "confirming": "waiting for the board to confirm",
    "retrying": "that did not work; trying again",
}
_POLLS_PER_TRY = 5
_UNREAD = "unread"  # The code for files that we could not read, and nobody has agreed to lose.
_IF_UNREAD = (
    "A brand-new board, or one with a MakeCode program, cannot be read. If it holds nothing that "
    "you need, say yes when asked, or add --no-backup."
)


class Progress(NamedTuple):
    """One step for one board."""

    board: Attached
    stage: str
    """'saving', 'copying', 'confirming' or 'retrying'; 'note' for something that the user should
    read; and last of all, the outcome."""
    message: str


@dataclass(frozen=True)
class Result:
    """How flashing one board ended."""

    board: Attached
    outcome: Outcome
    """'flashed', 'failed' or 'unconfirmed'."""
    reason: str = ""
    advice: str = ""
    backup: Path | None = None
    notes: tuple[str, ...] = ()
    attempts: int = 0
    """How many copies were begun or tried. With 0, the board was not erased."""
    unread: bool = False
    """True if it failed only because it could not be read, so `erase_unread` would flash it."""

    @property
    def summary(self) -> str:
        return f"{self.outcome}: {self.reason}" if self.reason else self.outcome


@dataclass
class Batch:
    """The settings and state that the jobs of one run share. `flash` describes the settings."""

    payload: Payload
    scanner: Scanner
    timing: Timing
    backups: Path | None
    old_backups: Path | None
    erase_unread: bool
    on_progress: Callable[[Progress], None] | None
    cancelled: threading.Event

    def __post_init__(self) -> None:
        self.saved_ports: set[Port] = set()
        self.no_id_lock = threading.Lock()
        """Two drives with no Unique ID could not be told apart if both went away at once."""
        self.progress_error: Exception | None = None
        self._progress_lock = threading.Lock()

    def report(self, progress: Progress) -> None:
        if self.on_progress:
            with self._progress_lock:
                try:
                    self.on_progress(progress)
                except Exception as error:  # A full disk under a log must not cut a copy short.
                    self.progress_error = self.progress_error or error
                    self.cancelled.set()


class Job:
    """Flashes one board."""

    def __init__(self, board: Attached, batch: Batch) -> None:
        self.board = board
        self._batch = batch
        self._notes: list[str] = []
        self._folder: Path | None = None
        self._copier: Copier | None = None

    def run(self) -> Result:
        try:
            with self._batch.no_id_lock if self.board.has_no_id else contextlib.nullcontext():
                outcome, problem = self._flash()
        except BitarcadeError as error:
            outcome, problem = "failed", error.problem
        reason, advice = (problem.what, problem.advice) if problem else ("", "")
        attempts = self._copier.attempts if self._copier else 0
        notes, unread = tuple(self._notes), problem is not None and problem.code == _UNREAD
        result = Result(self.board, outcome, reason, advice, self._folder, notes, attempts, unread)
        self._batch.report(Progress(self.board, outcome, result.summary))
        return result

    @property
    def last_seen_at(self) -> Path | None:
        drive = self._copier.drive if self._copier else self.board.drive
        return drive.path if drive else None

    def _flash(self) -> Ending:
        board, batch = self.board, self._batch
        if board.drive is None:
            return Ending("failed", hidden_drives() or NO_DRIVE)
        if board.drive.maintenance:
            return Ending("failed", MAINTENANCE)
        batch.payload.check_suits(board.model)
        self._check_not_cancelled()
        self._copier = Copier(board.drive, batch.scanner, batch.timing)
        data = batch.payload.data
        if batch.backups is None:
            self._note("its files are erased with no backup")
            if batch.old_backups and self._needs_old_scores(self._copier, batch.old_backups):
                data = self._with_scores(remote.Inventory(), batch.old_backups) or data
        else:
            found = self._save_when_ready(self._copier, batch.backups)
            data = self._with_scores(found, batch.backups) or data
        self._check_not_cancelled()
        ending = self._copier.flash(data, self._stage)
        if ending.outcome == "flashed" and not self._copier.drive.starts_itself:
            self._note(PRESS_RESET)
        return ending

    def _save_when_ready(self, copier: Copier, root: Path) -> remote.Inventory:
        """A port can come well after its drive, and the system may hold it for a while."""
        self._stage("saving")
        timing = self._batch.timing
        deadline = time.monotonic() + timing.port
        told = False
        while True:
            board = self._refreshed(copier)
            has_port = bool(copier.drive.lists_port or board.port or board.possible_ports)
            try:
                return self._save_or_refuse(board, root, has_port and time.monotonic() < deadline)
            except PortUnavailable as error:
                if not told:
                    self._note(
                        f"waiting up to {timing.port:g} s to save its files before it is erased, "
                        f"as {error.what} {error.advice}".rstrip()
                    )
                told = True
            self._batch.cancelled.wait(timing.poll * _POLLS_PER_TRY)
            self._check_not_cancelled()

    def _refreshed(self, copier: Copier) -> Attached:
        """If it was plugged in again since it was found, its old port may be another board's."""
        board = self.board
        drive = copier.locate()
        if drive is None:
            raise GONE.as_error()
        if not board.unique_id or (board.port and not board.port.unique_id):
            return replace(board, drive=drive)
        ports = (port for port in find_ports() if port.unique_id == board.unique_id)
        return replace(board, drive=drive, port=next(ports, None))

    def _needs_old_scores(self, copier: Copier, root: Path) -> bool:
        """Whether an earlier backup holds this board's scores, and the board cannot be read."""
        if not (self.board.unique_id and backup.newest(root, self.board.unique_id, SCORES)):
            return False
        try:
            with connect(self._refreshed(copier), self._batch.timing.answer) as repl:
                repl.interrupt()
                repl.may_restart = True
        except BitarcadeError as error:
            return isinstance(error, NoAnswer)
        return False

    def _with_scores(self, found: remote.Inventory, root: Path) -> bytes | None:
        board = self.board
        scores, model, source = found.files.get(SCORES), found.model, ""
        # A flash that failed has erased the board, but its backup has the scores.
        silent = not found.release
        if silent and board.unique_id and (old := backup.newest(root, board.unique_id, SCORES)):
            scores, model, source = old[1], board.model or model, f" from {old[0]}"
        if not scores:
            return None
        try:
            data = self._batch.payload.with_scores(scores, model)
        except BitarcadeError as error:
            self._note(f"its high scores are only in the backup: {error.what}")
            return None
        self._note(f"its high scores{source} go into the new hex")
        return data

    def _save_or_refuse(self, board: Attached, root: Path, can_wait: bool) -> remote.Inventory:
        """If `can_wait`, raises PortUnavailable rather than give the files up."""
        try:
            # Any of these could be this board, so save them all before erasing one.
            for port in board.possible_ports:
                if port not in self._batch.saved_ports:
                    self._save(
                        Attached(None, port), root, can_wait, f"the board on {port.address}: "
                    )
                    self._batch.saved_ports.add(port)
            if board.possible_ports:
                self._note("its drive cannot be matched to a port, so no high scores are carried")
                return remote.Inventory()
            return self._save(board, root, can_wait)
        except BitarcadeError as error:
            if isinstance(error, PortUnavailable) or error.code == _UNREAD:
                raise
            raise BitarcadeError(
                f"not erased, because its backup failed: {error.what}",
                f"{error.advice} To flash without a backup, add --no-backup.",
            ) from error

    def _save(
        self, board: Attached, root: Path, can_wait: bool, whose: str = ""
    ) -> remote.Inventory:
        try:
            with connect(board, self._batch.timing.answer) as repl:
                saved = safeguard.save_all(repl, root)
        except NoAnswer as error:
            if can_wait and isinstance(error, PortUnavailable):
                raise
            # Silence is what a new board gives, but a port that will not open can be mended.
            advice = error.advice if isinstance(error, PortUnavailable) else ""
            self._skip_backup_of("files", error.what, advice, whose)
            nothing, log = remote.Inventory(), backup.data_log(board)
            folder = backup.save(root, board, nothing, log) if log else None
            saved = safeguard.Saved(nothing, log, folder)
        if saved.folder:
            self._folder = None if whose else saved.folder
            self._note(f"{whose}saved {saved.summary}")
        elif saved.found.release:
            self._note(f"{whose}it holds no files to save")
        if saved.found.release and saved.log is None:
            self._skip_backup_of("data log", f"{safeguard.HIDDEN_LOG}.", "Plug it in again.", whose)
        return saved.found

    def _skip_backup_of(self, what: str, why: str, advice: str, whose: str) -> None:
        """Go on without saving `what`, but only if the user has agreed."""
        if not self._batch.erase_unread:
            raise BitarcadeError(
                f"not erased, because its {what} could not be read: {why}",
                f"{advice} {_IF_UNREAD}".lstrip(),
                code=_UNREAD,
            )
        verb = "are" if what == "files" else "is"
        self._note(f"{whose}its {what} {verb} erased with no backup, as {why}")

    def _check_not_cancelled(self) -> None:
        if self._batch.cancelled.is_set():
            raise BitarcadeError("stopped before it was erased.")

    def _stage(self, stage: str) -> None:
        self._batch.report(Progress(self.board, stage, _STAGES[stage]))

    def _note(self, text: str) -> None:
        self._notes.append(text)
        self._batch.report(Progress(self.board, "note", text))
