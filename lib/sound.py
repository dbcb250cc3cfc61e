"""Short sounds: on a V2's speaker, and on a buzzer wired from pin 0 to GND."""

import music

SOUND = True  # False silences every game for good.
MUTE_FILE = "mute"  # A+B in the menu makes or removes this file.

try:
    open(MUTE_FILE).close()
    _muted = True
except OSError:
    _muted = False


def beep(hz: int, ms: int = 40) -> None:
    """Start a note, and carry on with the game while it plays."""
    if SOUND and not _muted:
        music.pitch(hz, ms, wait=False)


def tune(notes: "str | list | tuple") -> None:
    """Start a tune, and carry on with the game while it plays. The next sound cuts it short.

    The notes are `music`'s, in a list or with spaces between: "C5:1 E G:2", or music.POWER_UP.
    """
    if SOUND and not _muted:
        music.play(notes.split() if isinstance(notes, str) else notes, wait=False)


def end_tune(new_best: bool) -> None:
    """A rising tune for a new best, and otherwise a falling one. Give it to `game_over`."""
    if SOUND and not _muted:  # Going through `tune` would cost a V1 the memory for both.
        notes = "C6:1 E G C7:3" if new_best else "G5:2 E C:3"
        music.play(notes.split(), wait=False)
