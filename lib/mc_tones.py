"""MakeCode layer: tones and the tempo."""

import microbit
import music
from sound import beep
from vector import clamp

SWEEP_STEP_MS = 20

# Places in `audio`.
TEMPO = 0
VOLUME = 1
TUNE = 2  # Counts the tunes started. One that is not the latest stops.

audio = [120, 255, 0]


def ring(hz: float, ms: int = -1) -> None:
    """Start a tone, which goes on until the next unless it has a length. 0 Hz is silence."""
    if hz >= 1 and audio[VOLUME]:
        beep(int(hz), ms)
    else:
        music.stop()


def tone(hz: float, ms: float) -> object:
    ring(hz, int(ms) if ms >= 1 else -1)
    if ms >= 1:
        yield ms


def sweep(first_hz: float, last_hz: float, ms: float) -> object:
    """Stands in for a sound effect: a tone that slides."""
    for elapsed in range(0, int(ms), SWEEP_STEP_MS):
        ring(max(50, min(first_hz + (last_hz - first_hz) * elapsed / ms, 3900)))
        yield SWEEP_STEP_MS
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
    music.stop()


def play(sound: tuple, again: bool = False) -> object:
    """Play a generator function with its arguments; with `again`, until another tune starts."""
    while True:
        tune = audio[TUNE]
        stopped = yield sound[0](*sound[1:])
        if not again or (tune != audio[TUNE] if stopped is None else stopped):
            return
        yield 1
