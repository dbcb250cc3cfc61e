"""MakeCode layer: loops and handlers take turns, whenever one of them pauses.

A function that can pause is a generator. It yields a number to sleep for that many ms, None to
carry straight on, or another generator to call that one and be sent its result. `run` makes
those calls itself, so they use up none of a V1's six nested calls.

To start a task once the running one pauses: tasks.append([0, generator]).
"""

from mc_state import DIM, SCROLL_ENDS, canvas, state
from microbit import display, running_time, sleep

FOREVER_MS = 20  # The rest after each pass of a `forever` loop.

tasks = []  # Each waiting task: [when it wakes, a generator, the one that it called, ...].


def run(job: object) -> object:
    """Return the result of the generator `job`. Other tasks run while it sleeps.

    With None for a job, run the other tasks for as long as there are any.
    """
    mine = [0, job]
    task = job and mine
    value = None
    while len(mine) > 1:
        if not task:
            if running_time() >= state[SCROLL_ENDS]:
                display.show(canvas * state[DIM] if state[DIM] < 1 else canvas)
            for job in tasks:
                if not task or job[0] < task[0]:
                    task = job
            if not task:
                break
            tasks.remove(task)
            sleep(max(0, task[0] - running_time()))
        try:
            job = (task[-1].throw if isinstance(value, Exception) else task[-1].send)(value)
            value = None
            if type(job) in (int, float):
                task[0] = running_time() + max(1, int(job))
                tasks.append(task)
                task = None
            elif job:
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


def forever(body: object) -> object:
    while True:
        yield body()
        yield FOREVER_MS


def every(ms: int, body: object) -> object:
    while True:
        began = running_time()
        yield body()
        yield began + ms - running_time()


def once(body: object) -> object:
    yield body()


def pause(ms: int) -> object:
    yield ms


def finish(result: object) -> object:
    """The result of calling a function that may, or may not, have been a generator."""
    return (yield result) if type(result) is type(pause(0)) else result


def pause_until(condition: object, ms: int) -> object:
    """Wait for `condition()` to be true, or for `ms` if that is above 0."""
    end = running_time() + ms
    while not (yield finish(condition())) and (ms <= 0 or running_time() < end):
        yield FOREVER_MS
