"""Starts our other Python processes. None imports from a user's folder, or outlives this one.

`multiprocessing` does neither: its processes start with the current folder on their path, where a
hand-in called signal.py would be run in place of Python's own.
"""

import contextlib
import gc
import os
import pickle
import queue
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import IO, Any, TypeVar

from bitarcade.errors import BitarcadeError
from bitarcade.faults import Fault, fault_from, temporary_folder_error

_T = TypeVar("_T")
_MOST_WORKERS = 32
_DIED = Fault(
    "the process that was working on it was stopped. The computer may be short of memory: "
    "close other programs, and try again."
)
# In a Windows virtual environment, python.exe only launches the real Python. Killed as it does so,
# it strands that child, which holds our pipes for ever. So go round it, as multiprocessing does.
_PYTHON: str = vars(sys)["_base_executable"] if os.name == "nt" else sys.executable
_START = (
    "import sys; sys.path[:] = [p for p in sys.path if p not in sys.argv] + sys.argv[1:]; "
    "from {module} import {function} as start; start()"
)


def command(module: str, function: str) -> list[str]:
    """A Python that calls this function of ours, which should `connect`. Use `environment` too."""
    start = _START.format(module=module, function=function)
    # -I leaves out the current folder and PYTHONPATH, even while Python itself is starting.
    return [_PYTHON, "-I", f"-Xutf8={sys.flags.utf8_mode}", "-c", start, *_installed()]


def environment() -> dict[str, str]:
    """Ours, with what the launcher would have told Python about the virtual environment."""
    return os.environ | ({"__PYVENV_LAUNCHER__": sys.executable} if os.name == "nt" else {})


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
    from_parent, to_parent = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    messages: queue.SimpleQueue[_T] = queue.SimpleQueue()

    def listen() -> None:
        try:
            while from_parent.peek(1):
                messages.put(read(from_parent))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    return messages, to_parent


@contextlib.contextmanager
def interrupt_on_terminate() -> Iterator[None]:
    """SIGTERM and SIGHUP act as Ctrl-C does, so that workers and temporary files are cleaned up."""
    known = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    fatal = [number for number in known if signal.getsignal(number) == signal.SIG_DFL]

    def handle_with(handler: Any) -> None:
        for number in fatal:
            signal.signal(number, handler)

    def interrupt(*_: object) -> None:
        handle_with(signal.SIG_IGN)  # A second one must not cut the cleaning short.
        raise KeyboardInterrupt

    handle_with(interrupt)
    try:
        yield
    finally:
        handle_with(signal.SIG_DFL)


@contextlib.contextmanager
def temporary_folder() -> Iterator[Path]:
    try:
        folder = tempfile.TemporaryDirectory(prefix="bitarcade-", ignore_cleanup_errors=True)
    except OSError as error:
        raise temporary_folder_error(error) from error
    with folder as name:
        yield Path(name)


def each(
    function: Callable[..., _T], jobs: Sequence[tuple[Any, ...]], *, isolate: bool = False
) -> Generator[_T | Fault, None, None]:
    """`function(*job)` for each job, in order, using every core. All of it must pickle.

    A job that raises a BitarcadeError, or fills the disk, stops them all. Any other failure gives
    a Fault in place of that job's result. Unless `isolate` is set, jobs are done in this process
    where that is quicker, and one that kills its process then ends the others too.
    """
    cores = min(os.cpu_count() or 1, _MOST_WORKERS)
    if not jobs or (not isolate and (cores == 1 or len(jobs) == 1)):
        yield from (_attempt(function, job) for job in jobs)
        return
    # With a core for each job, the last is done here while the workers start.
    local_jobs = jobs[-1:] if len(jobs) <= cores and not isolate else []
    worker_jobs = jobs[: len(jobs) - len(local_jobs)]
    own = threading.local()  # Each thread keeps one worker busy.
    with temporary_folder() as scratch:
        pool = [Worker(scratch) for _ in worker_jobs[:cores]]
        free = iter(pool)
        threads = ThreadPoolExecutor(
            len(pool), initializer=lambda: setattr(own, "worker", next(free))
        )
        try:
            results = threads.map(lambda job: own.worker.call(function, job), worker_jobs)
            last = [_attempt(function, job) for job in local_jobs]
            yield from results
            yield from last
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
            for worker in pool:
                worker.end()
            threads.shutdown()


def _attempt(function: Callable[..., _T], job: tuple[Any, ...]) -> _T | Fault:
    try:
        return function(*job)
    except BitarcadeError:
        raise
    except Exception as error:
        return fault_from(error)


class Worker:
    """A process that is started on first use, and again after each Fault."""

    def __init__(self, scratch: Path) -> None:
        """Its temporary files go in `scratch`, since a killed process cannot remove them."""
        self._environment = environment() | {"TMPDIR": str(scratch)}
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        self._ended = False

    def call(self, function: Callable[..., Any], job: tuple[Any, ...]) -> Any:
        with self._lock:
            if self._ended:
                return _DIED
            pipe, serve = subprocess.PIPE, command(__name__, "_serve")
            try:
                process = self._process = self._process or subprocess.Popen(
                    serve, stdin=pipe, stdout=pipe, env=self._environment
                )
            except OSError as error:
                return fault_from(error)
        assert process.stdin and process.stdout
        try:
            pickle.dump(pickle.dumps((function, job)), process.stdin)
            process.stdin.flush()
            answer = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            answer = _DIED
        if isinstance(answer, BitarcadeError):
            raise answer
        if isinstance(answer, Fault):
            self._kill()  # The next job must not inherit whatever state the fault left.
        return answer

    def end(self) -> None:
        self._ended = True
        self._kill()

    def _kill(self) -> None:
        with self._lock:
            process, self._process = self._process, None
            if process:
                assert process.stdin and process.stdout
                process.kill()
                with contextlib.suppress(OSError):
                    process.stdin.close()
                process.stdout.close()
                process.wait()


def _serve() -> None:
    jobs, to_parent = connect(pickle.load)
    while True:
        try:
            function, job = pickle.loads(jobs.get())
            if not gc.get_freeze_count():  # Or every collection would go through all the imports.
                gc.freeze()
            answer = _attempt(function, job)
        except BitarcadeError as error:
            answer = error
        try:
            to_parent.write(pickle.dumps(answer))
            to_parent.flush()
        except OSError:
            os._exit(0)
