"""MakeCode layer: events from a V2's microphone."""

import microbit
from mc_events import LOOK_MS, handle
from mc_tasks import tasks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable, Generator

noises = {}  # The entry for loud and for quiet, by the id of its SoundEvent.


def on_noise(event: object, body: "Callable") -> None:
    if not noises:
        tasks.append([0, _watch_noise()])
    noises[id(event)] = [body, 0]


def _watch_noise() -> "Generator":
    while True:
        for event in microbit.microphone.get_events():
            entry = noises.get(id(event))
            tasks.append([0, handle(entry)])
        yield LOOK_MS
