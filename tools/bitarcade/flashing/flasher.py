"""Flashes many boards at once: those attached now, or each as it is plugged in."""

import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from pathlib import Path
from typing import Any

from bitarcade.flashing.backup import BACKUPS
from bitarcade.flashing.copying import Timing, in_background
from bitarcade.flashing.discovery import Attached, Scanner, match
from bitarcade.flashing.job import Batch, Job, Progress, Result
from bitarcade.flashing.payload import Payload
from bitarcade.program.bundle import Bundle

_POLLS_PER_SCAN = 3


def flash(
    program: Bundle | Path | Payload,
    boards: Sequence[Attached] | None,
    *,
    drives: Sequence[Path] = (),
    backups: Path | None = BACKUPS,
    old_backups: Path | None = None,
    erase_unread: bool = False,
    on_progress: Callable[[Progress], None] | None = None,
    timing: Timing | None = None,
    stop: threading.Event | None = None,
) -> list[Result]:
    """Flash a bundle or a .hex file to `boards` in parallel; a Result for each, in their order.

    Each board's files are first saved under `backups`, unless that is None. A board that cannot be
    read, as a brand-new one cannot, is left as it is unless `erase_unread`. It then gets its scores
    from `backups`, or with none from `old_backups`. `on_progress` is called from other threads,
    one call at a time. Once `stop` is set no more boards are erased, and copies that have begun
    are seen through. Only a bad `program` raises BitarcadeError. If `on_progress` raises, that
    sets `stop`, and is raised here once every copy has ended. No `boards` (None) and `drives` are
    for `flash_as_plugged`.
    """
    payload = program if isinstance(program, Payload) else Payload(program)
    timing, stop = timing or Timing(), stop or threading.Event()
    paths = [*drives, *(board.drive.path for board in boards or () if board.drive)]
    scanner = Scanner(paths, timing.poll * _POLLS_PER_SCAN)
    batch = Batch(payload, scanner, timing, backups, old_backups, erase_unread, on_progress, stop)
    if boards is None:
        arrivals = _Arrivals(batch, drives)
        while not stop.is_set():
            arrivals.look()
            time.sleep(timing.poll * _POLLS_PER_SCAN)
        results = arrivals.results()
    else:
        results = _results([in_background(Job(board, batch).run) for board in boards])
    if batch.progress_error:
        raise batch.progress_error
    return results


def flash_as_plugged(
    program: Bundle | Path | Payload, stop: threading.Event, **options: Any
) -> list[Result]:
    """Like `flash`, for each board that is or gets plugged in, until `stop` is set.

    A board is flashed once. One that fails is tried again when it is plugged in again, and only
    its last Result is kept. With `drives`, only boards that appear at those paths are flashed.
    """
    return flash(program, None, stop=stop, **options)


def _results(jobs: Sequence[Future[Result]]) -> list[Result]:
    while wait(jobs, 0.2).not_done:  # On Windows, Ctrl-C cannot interrupt an endless wait.
        pass
    return [job.result() for job in jobs]


class _Arrivals:
    """Tracks which boards have been flashed, as they are plugged in and out."""

    def __init__(self, batch: Batch, drives: Sequence[Path]) -> None:
        self._batch = batch
        self._only = set(drives)
        self._running: dict[Job, Future[Result]] = {}
        self._results: dict[object, Result] = {}
        self._seen: set[object] = set()
        """The `_key` of each board that has been dealt with since it was last plugged in."""
        self._first_seen: dict[object, float] = {}

    def look(self) -> None:
        self._collect()
        busy = [job.board for job in self._running]
        drives, ports = self._batch.scanner.scan()
        boards = match(drives, ports, {board.unique_id for board in busy if board.unique_id})
        here = {_key(board) for board in (*boards, *busy)} | {port.unique_id for port in ports}
        self._seen &= here
        self._first_seen = {k: t for k, t in self._first_seen.items() if k in here}
        for board in boards:
            if _key(board) not in self._seen and self._is_ready(board):
                self._seen.add(_key(board))
                earlier = self._results.get(board.unique_id)
                if not (earlier and earlier.outcome == "flashed"):
                    job = Job(board, self._batch)
                    self._running[job] = in_background(job.run)
                elif board.drive:
                    self._batch.report(Progress(board, "note", "already flashed, so left alone"))

    def results(self) -> list[Result]:
        _results(list(self._running.values()))
        self._collect()
        return list(self._results.values())

    def _is_ready(self, board: Attached) -> bool:
        # A drive and its port show up one after the other, and a backup needs the port.
        timing = self._batch.timing
        waited = time.monotonic() - self._first_seen.setdefault(_key(board), time.monotonic())
        if board.drive is None:
            overdue = waited > timing.remount / 3
            return overdue and not self._only and board.unique_id not in self._results
        if self._only and board.drive.path not in self._only:
            return False
        if not (board.port or board.possible_ports) and waited < timing.answer / 2:
            return False
        return not (board.has_no_id and any(job.board.has_no_id for job in self._running))

    def _collect(self) -> None:
        for job in [job for job, future in self._running.items() if future.done()]:
            self._results[job.board.unique_id or job] = self._running.pop(job).result()
            if job.board.has_no_id:
                self._seen.discard(_key(job.board))
                self._seen.add(job.last_seen_at)


def _key(board: Attached) -> object:
    """What stays the same while a board is plugged in, and not in the middle of a flash."""
    if board.drive is None:
        return board.port
    if board.drive.maintenance or not board.drive.unique_id:
        return board.drive.path
    return board.drive.unique_id
