"""Hop over the road, ride the log, and land on the lily pad. Get home as often as time allows.

Controls: A hops left, B hops right, A+B hops forward.
"""

import random

from collision import first_touching, touching
from controls import AB, A, B
from loop import tick
from scores import game_over
from sound import beep, end_tune
from sprite import Sprite
from timers import Countdown, Every
from wrap import wrap_round

ICON = "00500:33300:00000:00064:00900"

READY_MS = 800
TICK_MS = 80
SECONDS = 40
BONUS = 3  # Seconds won for getting home...
PENALTY = 8  # ...and lost for an accident.
CAR_WIDTH = 2
RIVER = 1  # This row and the one above it are water.
ROAD = 3


def steer(frog: Sprite, key: int) -> None:
    """In a sum, True counts as 1 and False as 0."""
    frog.vx = (key == B) - (key == A)
    frog.vy = -(key == AB)


def drift(log: Sprite, frog: Sprite) -> None:
    """The river moves the log one step, and the frog too if it is on board."""
    if touching(frog, log):
        frog.x += 1
    log.x += 1


def is_safe(frog: Sprite, car: Sprite, log: Sprite, pad: Sprite) -> bool:
    """On the road you must touch nothing. On the water you must touch something."""
    if frog.y <= RIVER:
        return first_touching(frog, [log, pad]) is not None
    return not touching(frog, car)


def cross() -> int:
    """Play until the time is up, and return how many frogs got home."""
    frog = Sprite(2, 4)
    car = Sprite(3, ROAD, brightness=6, vx=-0.08, width=CAR_WIDTH)
    log = Sprite(0, RIVER, brightness=3, width=3)
    pad = Sprite(random.randrange(5), 0, brightness=5)
    clock = Countdown(SECONDS, brightness=1, row=4)
    current = Every(12)
    sprites = [frog, car, log, pad, clock]
    score = 0
    while clock.seconds_left():
        tick(sprites, READY_MS)
        safe = True
        while safe and frog.y > 0:
            if not clock.seconds_left():
                return score
            tick(sprites, TICK_MS, steer)
            if current.due():
                drift(log, frog)
            for sprite in frog, car, log:
                wrap_round(sprite)
            safe = is_safe(frog, car, log, pad)
        frog.vx = frog.vy = 0
        tick(sprites, READY_MS)  # Time to see where the frog ended up.
        if safe:
            score += 1  # page: point
            clock.seconds += BONUS
            car.vx -= 0.01  # The road and the river both speed up.
            current.ticks -= 1
            beep(880, 200)
        else:
            clock.seconds -= PENALTY  # page: miss
            beep(220, 300)
        frog.x, frog.y = 2, 4
        pad.x = random.randrange(5)
    return score


def play() -> None:
    while True:
        game_over("crossing", cross(), end_tune)


if __name__ == "__main__":
    play()
