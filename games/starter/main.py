# Dodge the falling rocks. Every rock that misses you scores 1, and they get faster.
# Controls: A moves left, B moves right.

import random

from collision import touching
from controls import A, B
from edges import stop
from loop import draw, tick
from scores import game_over
from sound import beep, end_tune
from sprite import Sprite

NAME = "starter"  # Your best score is saved under this name.
ICON = "09900:00000:00000:00000:00050"  # The picture in the menu.

TICK_MS = 50
READY_TICKS = 40  # The first rock hangs still for this long, so that you can get ready.
SLOWEST_TICKS = 8  # At first a rock falls one row in this many ticks...
FASTEST_TICKS = 2  # ...and in the end, in this many.
POINTS_PER_SPEED_UP = 3
BOTTOM_ROW = 4


# The higher the score, the less time a rock spends in each row.
def ticks_per_row(score: int) -> int:
    speed_ups = score // POINTS_PER_SPEED_UP
    return max(FASTEST_TICKS, SLOWEST_TICKS - speed_ups)


# A rock that has gone off the bottom of the screen has missed.
def is_dodged(rock_y: float) -> bool:
    return rock_y > BOTTOM_ROW


# Half of the rocks are aimed, so standing still is no good.
def next_column(player_x: float) -> float:
    return random.choice([player_x, random.randrange(5)])


# A press only sets the player's vector. The loop does the moving.
def steer(player: Sprite, key: int) -> None:
    player.vx = 0
    if key == A:
        player.vx = -1
    if key == B:
        player.vx = 1


# Play until a rock hits the player, and return the score.
def dodge() -> int:
    player = Sprite(2, BOTTOM_ROW, brightness=5)
    rock = Sprite(2, 0)
    score = 0
    ticks = READY_TICKS
    while not touching(rock, player):
        for _ in range(ticks):
            tick([player, rock], TICK_MS, steer)
            stop(player)
        rock.y += 1

        if is_dodged(rock.y):
            score += 1  # page: point
            beep(880)
            rock.x = next_column(player.x)
            rock.y = 0
        ticks = ticks_per_row(score)

    beep(220, 300)
    draw([rock])
    return score


def play() -> None:
    while True:
        game_over(NAME, dodge(), end_tune)


if __name__ == "__main__":
    play()
