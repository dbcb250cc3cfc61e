"""Questions with two answers, one on each button."""

import random

from controls import AB, A, B, wait
from text import say

GAP_MS = 120  # A pause between one message and the next.


def prompt(message: str) -> int:
    """Print a message, and scroll it until A or B is pressed. Return that key.

    A+B starts the scroll again, for a reader who missed the beginning.
    """
    print(message)
    key = 0
    while key in (0, AB):
        key = wait(GAP_MS)
        if not key:
            key = say(message)
    return key


def ask(question: str, right: object, wrong: object) -> bool:
    """Offer both answers, on buttons picked at random. Was the right one chosen?"""
    if random.randint(A, B) == A:
        return prompt("%s A:%s B:%s" % (question, right, wrong)) == A
    return prompt("%s A:%s B:%s" % (question, wrong, right)) == B
