"""Questions with two answers, one on each button."""

import random

from controls import AB, A, B, wait
from microbit import Image, display
from sound import beep
from text import say

MARK_MS = 900  # How long the tick or the cross stays.


def prompt(message: str) -> int:
    """Print a message, and scroll it until A or B is pressed. Return that key.

    A+B starts the scroll again, for a reader who missed the beginning.
    """
    print(message)
    key = 0
    while key in (0, AB):
        key = say(message)
    return key


def ask(question: str, right: object, wrong: object) -> bool:
    """Offer both answers, on buttons picked at random. Was the right one chosen?"""
    key = random.randint(A, B)
    order = (question, right, wrong) if key == A else (question, wrong, right)
    return prompt("%s A:%s B:%s" % order) == key


def mark(correct: bool) -> int:
    """Show a tick or a cross, and return the points earned: 1 or 0."""
    print("right" if correct else "wrong")
    display.show(Image.YES if correct else Image.NO)
    beep(880 if correct else 220, 150)
    wait(MARK_MS)
    while wait(0):
        pass  # A press made meanwhile must not answer the next question.
    return int(correct)
