"""MakeCode layer: events from shaking and tilting."""

from mc_events import LOOK_MS, handle
from mc_tasks import tasks
from microbit import accelerometer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Generator

gestures = {}  # The entry for each gesture, by its MicroPython name.


def _watch_gestures() -> "Generator":
    while True:
        for name in accelerometer.get_gestures():
            job = handle(gestures.get(name))
            tasks.append([0, job])
        yield LOOK_MS


tasks.append([0, _watch_gestures()])
