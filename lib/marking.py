"""Tells a pupil whether an answer was right."""

from controls import wait
from microbit import Image, display
from sound import beep

MARK_MS = 900  # How long the tick or the cross stays.


def mark(correct: bool) -> int:
    """Show a tick or a cross, and return the points earned: 1 or 0."""
    display.show(Image.YES if correct else Image.NO)
    print("right" if correct else "wrong")
    beep(880 if correct else 220, 150)
    wait(MARK_MS)
    while wait(0):
        pass  # A press made meanwhile must not answer the next question.
    return int(correct)
