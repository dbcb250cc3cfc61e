"""Dodge the falling rocks. Every rock that misses you scores 1, and the next one is faster.

Controls: A moves left, B moves right.
"""

import random

from collision import same_cell
from controls import A, B
from edges import stop
from loop import draw, tick
from scores import game_over
from sound import beep
from sprite import Sprite

NAME = "dodge"  # Your best score is saved under this name.
ICON = "09900:00000:00000:00000:00050"  # The picture in the menu.

TICK_MS = 50
SLOWEST_TICKS = 8  # At first a rock falls one row in this many ticks...
FASTEST_TICKS = 2  # ...and in the end, in this many.
BOTTOM_ROW = 4


def ticks_per_row(score: int) -> int:
    return max(FASTEST_TICKS, SLOWEST_TICKS - score // 3)


def steer(player: Sprite, key: int) -> None:
    """A press only sets the player's vector. The loop does the moving."""
    player.vx = 0
    if key == A:
        player.vx = -1
    if key == B:
        player.vx = 1


def dodge() -> int:
    """Play until a rock hits the player, and return the score."""
    player = Sprite(2, BOTTOM_ROW, brightness=5)
    rock = Sprite(2, 0)
    score = 0
    while True:
        for _ in range(ticks_per_row(score)):
            tick([player, rock], TICK_MS, steer)
            stop(player)
        rock.y += 1

        if same_cell(rock, player):
            beep(220, 300)
            draw([rock])
            return score
        if rock.y > BOTTOM_ROW:
            score += 1
            beep(880)
            # Half of the rocks are aimed, so standing still is no good.
            rock.x = random.choice([player.x, random.randrange(5)])
            rock.y = 0


def play() -> None:
    while True:
        game_over(NAME, dodge())


if __name__ == "__main__":
    play()
