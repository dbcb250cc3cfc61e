"""MakeCode layer: tones and the tempo."""

import microbit
import music
from sound import beep
from vector import clamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Generator

SWEEP_STEP_MS = 20
HIGHEST_HZ = 3900  # A V1 refuses any higher.

# Places in `audio`.
TEMPO = 0
VOLUME = 1
TUNE = 2  # Counts the tunes started. One that is not the latest stops.
STOPS = 3  # Counts the calls of `stop_sounds`.

audio = [120, 255, 0, 0]  # type: list


def tone(hz: float, ms: float) -> "Generator":
    """With no length it goes on until the next tone, and does not wait. 0 Hz is silence."""
    ms = max(0, int(ms))
    if hz >= 1 and audio[VOLUME]:
        beep(min(int(hz), HIGHEST_HZ), ms or -1)
    else:
        music.stop()
    yield ms or None


def sweep(first_hz: float, last_hz: float, ms: float) -> "Generator":
    """Stands in for a sound effect: a tone that slides."""
    stops = audio[STOPS]
    for elapsed in range(0, int(ms), SWEEP_STEP_MS):
        hz = first_hz + (last_hz - first_hz) * elapsed / ms
        yield tone(max(hz, 50), 0)
        yield SWEEP_STEP_MS
        if stops != audio[STOPS]:
            return
    music.stop()


def set_tempo(bpm: float) -> None:
    if bpm > 0:
        audio[TEMPO] = max(1, bpm)


def beat(fraction: int) -> int:
    """The ms in a BeatFraction: 1 to 16 divide a beat, 32 is two beats and 64 is four."""
    ms = int(60000 // audio[TEMPO])
    return ms // fraction if fraction < 32 else ms * fraction // 16


def set_volume(volume: float) -> None:
    audio[VOLUME] = int(clamp(volume, 0, 255))
    try:
        microbit.set_volume(audio[VOLUME])
    except AttributeError:
        pass  # A V1 is either silent or not.


def stop_sounds() -> None:
    audio[TUNE] += 1
    audio[STOPS] += 1
    music.stop()


def play(sound: tuple, again: bool = False) -> "Generator[Any, Any, Any]":
    """Play a generator function with its arguments; with `again`, until another tune starts."""
    while True:
        tune = audio[TUNE]
        stopped = yield sound[0](*sound[1:])
        if not again or (tune != audio[TUNE] if stopped is None else stopped):
            return
        yield 1
