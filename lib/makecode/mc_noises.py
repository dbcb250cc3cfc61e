"""MakeCode layer: loud and quiet, from a V2's microphone.

The firmware has such events too, but its `set_threshold` does not move them.
"""

import microbit
from mc_events import LOOK_MS, handle
from mc_tasks import tasks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Generator

QUIET = 1
LOUD = 2
WARM_UP_MS = 50

noises = [0, 0, 0]  # type: list  # The entries for QUIET and LOUD.
_thresholds = [0, 69, 175]  # Those of a V2 running MakeCode.
_measuring = False


def noise_level(microphone: "Any") -> int:
    """The firmware's first reading only starts the measuring, and is 0."""
    global _measuring
    if not _measuring:
        _measuring = True
        microphone.sound_level()
        microbit.sleep(WARM_UP_MS)
    return microphone.sound_level()


def set_noise_threshold(event: int, level: float) -> None:
    """The other threshold gives way, so that quiet stays below loud."""
    _thresholds[event] = level = int(level)
    if _thresholds[QUIET] >= _thresholds[LOUD]:
        _thresholds[QUIET] = level - (event == LOUD)
        _thresholds[LOUD] = _thresholds[QUIET] + 1


def on_noise(event: int, body: "Callable") -> None:
    if not any(noises):
        tasks.append([0, _watch_noise()])
    noises[event] = [body, 0]


def _watch_noise() -> "Generator":
    last = 0
    while True:
        level = noise_level(microbit.microphone)
        now = LOUD if level >= _thresholds[LOUD] else QUIET if level <= _thresholds[QUIET] else last
        if now != last:
            tasks.append([0, handle(noises[now])])
        last = now
        yield LOOK_MS
