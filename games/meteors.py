"""Blast each meteor to bits, or get out of its way. Every one falls faster than the last.

Controls: hold A or B to fly, and tap the other one to fire. A+B fires too.
"""

import random

from collision import hits, touching
from combos import A_WHILE_B, B_WHILE_A, use_combos
from controls import AB, A, B, held
from loop import tick
from picture import Picture
from scores import game_over
from sound import beep, end_tune
from sprite import Sprite

ICON = "03330:00300:00000:00600:00900"

# Redraw these. Each hit turns a meteor into the next one.
SHAPES = ("333:030", "33:30", "3")
TICK_MS = 80
FLY = 0.3  # In LEDs a tick.
SLOWEST = 0.04
SPEED_UP = 0.003  # For each meteor.
GONE = -9  # The bullet waits up here, far off the screen.


def fly(ship: Sprite, buttons: int) -> None:
    """With both buttons down, or neither, the ship stays still."""
    ship.vx = FLY * ((buttons == B) - (buttons == A))


def fire(bullet: Sprite, ship: Sprite, key: int) -> None:
    if key in (A_WHILE_B, B_WHILE_A, AB):
        bullet.x = int(ship.x + 0.5)  # The column where the ship is drawn.
        bullet.y = ship.y


def play() -> None:
    use_combos()
    while True:
        ship = Sprite(2, 4)
        bullet = Sprite(0, GONE, brightness=6, vy=-1)
        meteor = Picture(1, 0, SHAPES[0], vy=SLOWEST)
        score = damage = 0
        while not touching(ship, meteor):
            if damage == len(SHAPES) or meteor.y > 5:
                meteor = Picture(random.randrange(3), 0, SHAPES[0], vy=meteor.vy + SPEED_UP)
                damage = 0
            meteor.show(SHAPES[damage])
            buttons = held()
            fly(ship, buttons)
            key = tick([ship, bullet, meteor], TICK_MS)
            ship.x = max(0, min(ship.x, 4))  # Stay on the screen.
            if hits(bullet, meteor):
                bullet.y = GONE
                damage += 1
                score += damage == len(SHAPES)  # page: point
                beep(440 * damage)
            fire(bullet, ship, key)
        game_over("meteors", score, end_tune)


if __name__ == "__main__":
    play()
