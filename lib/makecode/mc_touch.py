"""MakeCode layer: events from pins 0, 1 and 2 and from a V2's logo."""

from mc_events import LONG_MS, LOOK_MS, handle
from mc_tasks import tasks
from microbit import running_time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Generator

TOUCHED = 1
RELEASED = 2
CLICKED = 3
LONG_CLICKED = 4

# An entry here goes on: [..., the pin, when the touch began or 0]. A V1 cannot hash a pin, so
# the key is (id(pin), kind of event).
touches = {}


def _watch_touch() -> "Generator":
    while True:
        for key in sorted(touches):
            entry = touches[key]
            since = entry[3]
            entry[3] = entry[2].is_touched() and (since or running_time() + 1)
            events = ()
            if entry[3] and not since:
                events = (TOUCHED,)
            if since and not entry[3]:
                events = RELEASED, CLICKED if running_time() < since + LONG_MS else LONG_CLICKED
            if key[1] in events:
                task = [0, handle(entry)]
                tasks.append(task)
        yield LOOK_MS


tasks.append([0, _watch_touch()])
