"""Starts our other Python processes. None imports from a user's folder, or outlives this one.

`multiprocessing` does neither: its processes start with the current folder on their path, where a
hand-in called signal.py would be run in place of Python's own.
"""

import contextlib
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import IO, Any, TypeVar

from bitarcade.errors import BitarcadeError

_T = TypeVar("_T")
_MOST_WORKERS = 32
_START = (
    "import sys; sys.path[:] = [p for p in sys.path if p not in sys.argv] + sys.argv[1:]; "
    "from {module} import {function} as start; start()"
)


def command(module: str, function: str) -> list[str]:
    """The command line of a Python that calls this function of ours, which should `connect`."""
    start = _START.format(module=module, function=function)
    # -I leaves out the current folder and PYTHONPATH, even while Python itself is starting.
    return [sys.executable, "-I", f"-Xutf8={sys.flags.utf8_mode}", "-c", start, *_installed()]


def _installed() -> list[str]:
    """The folders on our path that hold bitarcade or other installed packages."""
    home = Path(__file__).resolve().parents[1]
    here = Path(os.path.realpath(os.curdir))
    folders = [Path(entry).resolve() for entry in sys.path if os.path.isabs(entry)]
    kept = [f for f in folders if f == home or (f != here and any(f.glob("*.*-info")))]
    return list(map(str, dict.fromkeys([*kept, home])))


def connect(read: Callable[[IO[bytes]], _T]) -> tuple["queue.SimpleQueue[_T]", IO[bytes]]:
    """In a worker: what the parent sends, as `read` takes each from a pipe, and the way back.

    The worker ends as soon as the parent's end of the pipe closes, however the parent died.
    """
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to deal with.
    # Move the pipes aside, so that nothing else in this process can read or write them.
    inward, outward = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    messages: queue.SimpleQueue[_T] = queue.SimpleQueue()

    def listen() -> None:
        try:
            while inward.peek(1):
                messages.put(read(inward))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    return messages, outward


def each(function: Callable[..., _T], jobs: Sequence[tuple[Any, ...]]) -> Iterator[_T]:
    """`function(*job)` for each job, in order, using every core. All of it must pickle.

    With a core for each job, the last is done here while the workers start: put the longest last.
    """
    cores = min(os.cpu_count() or 1, _MOST_WORKERS)
    if cores == 1 or len(jobs) < 2:
        yield from (function(*job) for job in jobs)
        return
    ours = jobs[-1:] if len(jobs) <= cores else []
    theirs = jobs[: len(jobs) - len(ours)]
    crew = [_Worker() for _ in theirs[:cores]]
    idle: queue.SimpleQueue[_Worker] = queue.SimpleQueue()
    for worker in crew:
        idle.put(worker)

    def hand_over(job: tuple[Any, ...]) -> Any:
        worker = idle.get()
        try:
            return worker.call(function, job)
        finally:
            idle.put(worker)

    threads = ThreadPoolExecutor(len(crew))
    try:
        results = threads.map(hand_over, theirs)
        last = [function(*job) for job in ours]
        yield from results
        yield from last
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        for worker in crew:
            worker.end()
        threads.shutdown()


class _Worker:
    def __init__(self) -> None:
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(command(__name__, "_serve"), stdin=pipe, stdout=pipe)

    def call(self, function: Callable[..., Any], job: tuple[Any, ...]) -> Any:
        assert self._process.stdin and self._process.stdout
        try:
            pickle.dump(pickle.dumps((function, job)), self._process.stdin)
            self._process.stdin.flush()
            result, error = pickle.load(self._process.stdout)
        except (OSError, EOFError) as lost:
            raise BitarcadeError(
                "one of bitarcade's own processes was stopped in the middle of its work.",
                "The computer may be short of memory. Close other programs, and try again.",
            ) from lost
        if error:
            raise error
        return result

    def end(self) -> None:
        assert self._process.stdin and self._process.stdout
        self._process.kill()
        # In a Windows virtual environment, python.exe starts the real Python as its child.
        with contextlib.suppress(OSError):
            self._process.stdin.close()
        self._process.stdout.close()
        self._process.wait()


def _serve() -> None:
    jobs, outward = connect(pickle.load)
    while True:
        answer: tuple[Any, Exception | None]
        try:
            function, job = pickle.loads(jobs.get())
            answer = function(*job), None
        except BitarcadeError as error:
            answer = None, error
        except Exception:
            answer = None, RuntimeError(f"in a worker:\n{traceback.format_exc()}")
        try:
            outward.write(pickle.dumps(answer))
            outward.flush()
        except OSError:
            os._exit(0)
