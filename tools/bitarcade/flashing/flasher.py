"""Flashes many boards at once: those attached now, or each as it is plugged in."""

import contextlib
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from bitarcade.flashing.backup import BACKUPS
from bitarcade.flashing.copying import Timing
from bitarcade.flashing.discovery import Attached, Scanner, match
from bitarcade.flashing.job import Job, Order, Progress, Result
from bitarcade.flashing.payload import Payload
from bitarcade.flashing.ports import Port
from bitarcade.program.bundle import Bundle

_POLLS_PER_SCAN = 3


def flash(
    program: Bundle | Path | Payload,
    boards: Sequence[Attached],
    *,
    backups: Path | None = BACKUPS,
    erase_unread: bool = False,
    on_progress: Callable[[Progress], None] | None = None,
    timing: Timing | None = None,
    stop: threading.Event | None = None,
) -> list[Result]:
    """Flash a bundle or a .hex file to `boards` in parallel; a Result for each, in their order.

    Each board's files are first saved under `backups`, unless that is None. A board that cannot be
    read, as a brand-new one cannot, is left as it is unless `erase_unread`. `on_progress` is
    called from other threads, one call at a time. Once `stop` is set no more boards are erased,
    and copies that have begun are seen through. Only a bad `program` raises BitarcadeError.
    If `on_progress` raises, that sets `stop`, and is raised here once every copy has ended.
    """
    paths = [board.drive.path for board in boards if board.drive]
    batch = _Batch(program, paths, backups, erase_unread, on_progress, timing, stop)
    workers = [batch.start(board) for board in boards]
    return batch.finish([worker.result() for worker in workers])


def flash_as_plugged(
    program: Bundle | Path | Payload,
    stop: threading.Event,
    *,
    drives: Sequence[Path] = (),
    backups: Path | None = BACKUPS,
    erase_unread: bool = False,
    on_progress: Callable[[Progress], None] | None = None,
    timing: Timing | None = None,
) -> list[Result]:
    """Like `flash`, for each board that is or gets plugged in, until `stop` is set.

    A board is flashed once. One that fails is tried again when it is plugged in again, and only
    its last Result is kept. With `drives`, only boards that appear at those paths are flashed.
    """
    batch = _Batch(program, drives, backups, erase_unread, on_progress, timing, stop)
    arrivals = _Arrivals(batch, drives)
    while not stop.is_set():
        arrivals.look()
        time.sleep(batch.order.timing.poll * _POLLS_PER_SCAN)
    return batch.finish(arrivals.results())


class _Worker(threading.Thread):
    """A daemon, unlike a pool's threads, so that a stuck drive cannot keep the process alive."""

    def __init__(
        self, board: Attached, job: Job, turn: contextlib.AbstractContextManager[object]
    ) -> None:
        super().__init__(daemon=True)
        self.board = board
        self.job = job
        self._turn = turn
        self._result: Result | Exception = RuntimeError("the job has not run")

    def run(self) -> None:
        with self._turn:
            try:
                self._result = self.job.run()
            except Exception as bug:
                self._result = bug

    def result(self) -> Result:
        while self.is_alive():
            self.join(0.2)  # On Windows, Ctrl-C cannot interrupt an endless wait.
        if isinstance(self._result, Exception):
            raise self._result
        return self._result


class _Batch:
    """Starts a worker for each board."""

    def __init__(
        self,
        program: Bundle | Path | Payload,
        paths: Sequence[Path],
        backups: Path | None,
        erase_unread: bool,
        on_progress: Callable[[Progress], None] | None,
        timing: Timing | None,
        stop: threading.Event | None,
    ) -> None:
        payload = program if isinstance(program, Payload) else Payload(program)
        timing = timing or Timing()
        scanner = Scanner(paths, timing.poll * _POLLS_PER_SCAN)
        stop = stop or threading.Event()
        self.order = Order(payload, backups, erase_unread, timing, scanner, self.tell, stop)
        self._on_progress = on_progress
        self._telling = threading.Lock()
        self._untold: Exception | None = None
        self._nameless_turn = threading.Lock()
        self._saved_ports: set[Port] = set()

    def start(self, board: Attached) -> _Worker:
        # Two drives with no Unique ID could not be told apart if both went away at once.
        turn = self._nameless_turn if _nameless(board) else contextlib.nullcontext()
        worker = _Worker(board, Job(board, self.order, self._saved_ports), turn)
        worker.start()
        return worker

    def tell(self, progress: Progress) -> None:
        if self._on_progress:
            with self._telling:
                try:
                    self._on_progress(progress)
                except Exception as error:  # A full disk under a log must not cut a copy short.
                    self._untold = self._untold or error
                    self.order.cancelled.set()

    def finish(self, results: list[Result]) -> list[Result]:
        if self._untold:
            raise self._untold
        return results


class _Arrivals:
    """Remembers which boards have had their turn, as they come and go."""

    def __init__(self, batch: _Batch, drives: Sequence[Path]) -> None:
        self._batch = batch
        self._only = set(drives)
        self._running: list[_Worker] = []
        self._results: dict[object, Result] = {}
        self._seen: set[object] = set()
        """The `_key` of each board that has been dealt with since it was last plugged in."""
        self._first_seen: dict[object, float] = {}

    def look(self) -> None:
        for worker in [worker for worker in self._running if not worker.is_alive()]:
            self._collect(worker)
        busy = [worker.board for worker in self._running]
        drives, ports = self._batch.order.scanner.scan()
        boards = match(drives, ports, {board.unique_id for board in busy if board.unique_id})
        here = {_key(board) for board in (*boards, *busy)} | {port.unique_id for port in ports}
        self._seen &= here
        self._first_seen = {k: t for k, t in self._first_seen.items() if k in here}
        for board in boards:
            if _key(board) not in self._seen and self._is_ready(board):
                self._seen.add(_key(board))
                earlier = self._results.get(board.unique_id)
                if not (earlier and earlier.outcome == "flashed"):
                    self._running.append(self._batch.start(board))
                elif board.drive:
                    self._batch.tell(Progress(board, "note", "already flashed, so left alone"))

    def results(self) -> list[Result]:
        for worker in list(self._running):
            self._collect(worker)
        return list(self._results.values())

    def _is_ready(self, board: Attached) -> bool:
        # A drive and its port show up one after the other, and a backup needs the port.
        timing = self._batch.order.timing
        waited = time.monotonic() - self._first_seen.setdefault(_key(board), time.monotonic())
        if board.drive is None:
            overdue = waited > timing.remount / 3
            return overdue and not self._only and board.unique_id not in self._results
        if self._only and board.drive.path not in self._only:
            return False
        if not (board.port or board.possible_ports) and waited < timing.answer / 2:
            return False
        return not (_nameless(board) and any(_nameless(other.board) for other in self._running))

    def _collect(self, worker: _Worker) -> None:
        result = worker.result()
        self._running.remove(worker)
        self._results[worker.board.unique_id or worker] = result
        if _nameless(worker.board):
            self._seen.discard(_key(worker.board))
            self._seen.add(worker.job.last_seen_at)


def _nameless(board: Attached) -> bool:
    return board.drive is not None and board.drive.unique_id is None


def _key(board: Attached) -> object:
    """What stays the same while a board is plugged in, and not in the middle of a flash."""
    if board.drive is None:
        return board.port
    if board.drive.maintenance or not board.drive.unique_id:
        return board.drive.path
    return board.drive.unique_id
