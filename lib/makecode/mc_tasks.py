"""MakeCode layer: loops and handlers take turns, whenever one of them pauses.

A function that can pause is a generator. It yields a number to sleep for that many ms, None to
carry straight on, or another generator to call that one and be sent its result. `run` makes
those calls itself, so they use up none of a V1's six nested calls.

To start a task once the running one pauses: tasks.append([0, generator]).

All through the layer, brackets nest no more than two or three deep. Any deeper, and a V1's parser
grows its stack halfway through a module, which splits the one gap that the module fits in.
"""

from mc_state import DIM, canvas, state
from microbit import display, running_time, sleep

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Generator

FOREVER_MS = 20  # The rest after each pass of a `forever` loop.
LONGEST_MS = 1000000000  # Eleven days. `sleep` refuses much more.

tasks = []  # Each waiting task: [when it wakes, a generator, the one that it called, ...].


def run(job: "Any") -> "Any":
    """Return the result of the generator `job`. Other tasks run while it sleeps.

    With None for a job, run the other tasks for as long as there are any.
    """
    mine = [0, job]  # type: list
    task = job and mine  # type: Any
    value = None
    while len(mine) > 1:
        if not task:
            display.show(canvas * state[DIM] if state[DIM] < 1 else canvas)
            for job in tasks:
                if not task or job[0] < task[0]:
                    task = job
            if not task:
                break
            tasks.remove(task)
            ms = task[0] - running_time()
            sleep(max(0, ms))
        try:
            job = (task[-1].throw if isinstance(value, Exception) else task[-1].send)(value)
            value = None
            if type(job) in (int, float):
                # Infinity and NaN do not wait.
                job = int(min(job, LONGEST_MS)) if job * 0 == 0 else 0
                task[0] = running_time() + max(1, job)
                tasks.append(task)
                task = None
            elif type(job) is type(task[1]):
                task.append(job)
        except Exception as end:
            # An error goes back through each caller, so that it names the program's own line.
            task.pop()
            value = end.value if type(end) is StopIteration else end
            if len(task) < 2:
                if value is end:
                    raise
                task[0] = value
                task = value = None
    return mine[0]


def forever(body: "Callable") -> "Generator":
    while True:
        yield body()
        yield FOREVER_MS


def every(ms: int, body: "Callable") -> "Generator":
    while True:
        began = running_time()
        yield body()
        yield began + ms - running_time()


def once(body: "Callable") -> "Generator":
    yield body()


def pause(ms: int) -> "Generator":
    yield ms


def finish(result: "Any") -> "Generator[Any, Any, Any]":
    """The result of calling a function that may, or may not, have been a generator."""
    return (yield result) if type(result) is type(pause(0)) else result


def keep(function: "Callable") -> "Generator[Any, Any, Any]":
    """Return what `function` appends to its list. MicroPython drops a generator lambda's value."""
    box = []
    yield function(box)
    return box[0]


def pause_until(condition: "Callable", ms: int) -> "Generator[Any, Any, Any]":
    """Wait for `condition()` to be true, or for `ms` if that is above 0."""
    end = running_time() + ms
    while not (yield finish(condition())) and (ms <= 0 or running_time() < end):
        yield FOREVER_MS
