"""MakeCode layer: tunes."""

from mc_tones import TEMPO, TUNE, audio, tone

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Generator

GAP_MS = 6  # A note ends this early, so that two of one pitch are heard as two.


def melody(read: "Callable", notes: "Any", bpm: float = 0) -> "Generator[Any, Any, Any]":
    """Play each (Hz, quarter beats) of `read(notes)`. Return whether another tune cut it short."""
    if bpm > 0:
        audio[TEMPO] = bpm
    tune = audio[TUNE] = audio[TUNE] + 1
    for hz, quarters in read(notes):
        if tune != audio[TUNE]:
            return True
        ms = 15000 // audio[TEMPO] * quarters
        yield tone(hz, max(1, ms - GAP_MS))
        yield GAP_MS
    return tune != audio[TUNE]


def read_beats(pitches: tuple) -> "Any":
    """For a tune from the melody editor, whose pitches were worked out on the laptop."""
    return zip(pitches, [4] * len(pitches))


def read_notes(notes: "Any") -> "Generator":
    """For a list of notes, or a string of them: a letter, then perhaps # or b, octave, :length."""
    written = type(notes) is str
    octave = quarters = 4
    for note in notes.split() if written else notes:
        parts = note.lower().split(":")
        note = parts[0] or "r"
        if len(parts) > 1:
            quarters = int(parts[1]) or 1
        if note[-1].isdigit():
            octave = int(note[-1])
        elif written:
            octave = 4
        step = "c d ef g a b".find(note[0])
        semitones = step + ("#" in note) - ("b" in note[1:]) + 12 * octave - 57
        yield 0 if step < 0 else int(440 * 2 ** (semitones / 12) + 0.5), quarters
