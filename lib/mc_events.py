"""MakeCode layer: one handler for each event. Events queue up while their handler is busy."""

from mc_tasks import start

LOOK_MS = 20  # How often each watcher looks at its input.
LONG_MS = 1000  # A press this long is not a click.
QUEUE = 10  # Events beyond this many waiting are lost.

handlers = {}  # For each event, [its handler, calls owed]. Watchers that run are keys too.


def on(watcher: object, event: object, handler: object) -> None:
    """Call `handler` at each `event`. `watcher` is the generator function that spots them."""
    if watcher not in handlers:
        handlers[watcher] = start(watcher())
    handlers[event] = [handler, 0]


def handle(event: object) -> object:
    """What a watcher starts as a task when it spots an event."""
    entry = handlers.get(event)
    if entry and entry[1] <= QUEUE:
        entry[1] += 1
        if entry[1] == 1:
            while entry[1] and handlers.get(event) is entry:
                yield entry[0]()
                entry[1] -= 1
