"""MakeCode layer: tunes. A note is a letter, then perhaps # or b, an octave, and :length."""

from mc_tones import TEMPO, TUNE, audio, ring, set_tempo


def melody(notes: object, bpm: float = 0) -> object:
    """Play a list of notes, or a string of them. Return whether another tune cut it short."""
    set_tempo(bpm)
    tune = audio[TUNE] = audio[TUNE] + 1
    written = type(notes) is str
    octave = quarters = 4
    for note in notes.split() if written else notes:
        if tune != audio[TUNE]:
            break
        parts = note.lower().split(":")
        note = parts[0] or "r"
        if len(parts) > 1:
            quarters = max(1, int(parts[1]))
        if note[-1].isdigit():
            octave = int(note[-1])
        elif written:
            octave = 4
        step = "c d ef g a b".find(note[0])
        semitones = step + ("#" in note) - ("b" in note[1:]) + 12 * octave - 57
        ms = int(15000 // audio[TEMPO]) * quarters
        # It ends a little early, so that two notes of one pitch are heard as two.
        ring(0 if step < 0 else 440 * 2 ** (semitones / 12) + 0.5, max(1, ms - 5))
        yield ms
    return tune != audio[TUNE]
