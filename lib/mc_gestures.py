"""MakeCode layer: events from shaking and tilting."""

from mc_events import LOOK_MS, handle
from mc_tasks import tasks
from microbit import accelerometer

gestures = {}  # The entry for each gesture, by its MicroPython name.


def _watch_gestures() -> object:
    while True:
        for name in accelerometer.get_gestures():
            tasks.append([0, handle(gestures.get(name))])
        yield LOOK_MS


tasks.append([0, _watch_gestures()])
