"""Catch the best of 50 apples. Dim ones score 1, bright ones 3, and flashing ones are rotten: -3.

Controls: A moves left, B moves right. Step off one edge and you come back on the other.
"""

import random

from controls import A, B
from loop import tick
from scores import game_over
from sound import beep, end_tune
from sprite import Sprite

ICON = "30009:00900:03000:50005:05550"

# What each kind of apple is worth.
PLAIN = 1
GOLDEN = 3
ROTTEN = -3
CROP = (PLAIN, PLAIN, GOLDEN, ROTTEN)  # Each new apple is picked from these.
BRIGHTNESS = {PLAIN: 3, GOLDEN: 9, ROTTEN: 6}

APPLES = 50
FIRST_TICK_MS = 110  # The apples fall a row in eight ticks, and each fall takes 1 ms off this.
LAST_ROW = 3  # From here an apple falls into the bowl, or on the ground.


def fall(apples: tuple) -> tuple:
    """Each apple is (x, y, worth). They all drop a row, and the lowest is gone."""
    fallen = []
    for x, y, worth in apples:
        if y < LAST_ROW:
            fallen.append((x, y + 1, worth))
    return tuple(fallen)


def catch(bowl_x: int, apples: tuple) -> int:
    """The worth of the apple that is just above the bowl, or 0."""
    for x, y, worth in apples:
        if x == bowl_x and y == LAST_ROW:
            return worth
    return 0


def steer(bowl: Sprite, key: int) -> None:
    bowl.vx = (key == B) - (key == A)


def show(bowl: Sprite, apples: tuple, tick_ms: int) -> None:
    """Four ticks, in which the apples hang still and the buttons move the bowl."""
    sprites = [bowl]
    for x, y, worth in apples:
        sprites.append(Sprite(x, y, BRIGHTNESS[worth], blink=2 if worth == ROTTEN else 0))
    for _ in range(4):
        tick(sprites, tick_ms, steer)
        bowl.x %= 5


def harvest(computer=None) -> int:
    """Play until the last apple is down, and return the score.

    If there is a `computer(bowl_x, apples)`, it chooses a move before each fall: -1, 0 or 1.
    """
    bowl = Sprite(2, 4, brightness=5)
    apples = ()  # type: tuple
    score = 0
    for turn in range(APPLES + LAST_ROW):
        if turn < APPLES:
            apples += ((random.randrange(5), 0, random.choice(CROP)),)
        show(bowl, apples, FIRST_TICK_MS - turn)
        bowl.brightness = 5
        if computer:
            # page: decision by computer means move left, stay, move right
            move = computer(int(bowl.x), apples)
            bowl.x = (bowl.x + (move > 0) - (move < 0)) % 5  # One step, however far it asks to go.
        show(bowl, apples, FIRST_TICK_MS - turn)

        worth = catch(int(bowl.x), apples)
        if worth > 0:
            score += worth  # page: point
            bowl.brightness = 9
            beep(660 + 110 * worth)
        if worth < 0:
            score = max(0, score + worth)  # page: miss
            bowl.brightness = 1
            beep(220, 200)
        apples = fall(apples)
    return score


def play() -> None:
    while True:
        game_over("orchard", harvest(), end_tune)


if __name__ == "__main__":
    play()
