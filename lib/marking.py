"""Tells a pupil whether an answer was right."""

from controls import wait
from microbit import Image, display
from sound import beep

MARK_MS = 900  # How long the tick or the cross stays.


def mark(correct: bool) -> int:
    """Show a tick or a cross, and return the points earned: 1 or 0."""
    if correct:
        display.show(Image.YES)
        print("right")  # page: point
        beep(880, 150)
    else:
        display.show(Image.NO)
        print("wrong")  # page: miss
        beep(220, 150)
    wait(MARK_MS)
    while wait(0):
        pass  # A press made meanwhile must not answer the next question.
    return int(correct)
