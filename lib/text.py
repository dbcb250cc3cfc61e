"""Scrolling text that still listens to the buttons."""

from controls import wait
from microbit import Image, display

STEP_MS = 90  # For each column of the scroll.


def say(message: object) -> int:
    """Scroll a message or a number once. A press cuts it short: return that key, or 0."""
    message = str(message)
    display.scroll(message, STEP_MS, wait=False)
    # A letter and its gap are at most six columns, and the last one has to leave the screen.
    for _ in range(6 * len(message) + 6):
        key = wait(STEP_MS)
        if key:
            break
    display.show(Image(5, 5))  # On a V2, clear() would not stop the scroll.
    return key
