"""MakeCode layer: events from a V2's microphone."""

from mc_events import LOOK_MS, handle
from mc_tasks import tasks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Generator

noises = {}  # The entry for loud and for quiet, by the id of its SoundEvent.


def on_noise(microphone: "Any", event: object, body: "Callable") -> None:
    """The program's own line names the microphone, so that is the line which fails on a V1."""
    if not noises:
        tasks.append([0, _watch_noise(microphone)])
    noises[id(event)] = [body, 0]


def _watch_noise(microphone: "Any") -> "Generator":
    while True:
        for event in microphone.get_events():
            entry = noises.get(id(event))
            tasks.append([0, handle(entry)])
        yield LOOK_MS
