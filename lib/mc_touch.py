"""MakeCode layer: events from pins 0, 1 and 2 and from a V2's logo. Each is (pin, kind)."""

from mc_events import LONG_MS, LOOK_MS, handle, handlers
from mc_tasks import start
from microbit import running_time

TOUCHED = 1
RELEASED = 2
CLICKED = 3
LONG_CLICKED = 4


def watch_touch() -> object:
    since = {}  # When each pin that is being touched was first touched.
    while True:
        for pin in {event[0] for event in handlers if type(event) is tuple}:
            if pin.is_touched():
                if pin not in since:
                    since[pin] = running_time()
                    start(handle((pin, TOUCHED)))
            elif pin in since:
                short = running_time() - since.pop(pin) < LONG_MS
                start(handle((pin, RELEASED)))
                start(handle((pin, CLICKED if short else LONG_CLICKED)))
        yield LOOK_MS
