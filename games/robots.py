"""A robot chases you by the shortest way. Lead it into the pit, and a faster one comes.

Controls: tilt the board to run. Step off one edge and you come back on the other.
"""

import random

from collision import hits, overlaps
from lives import Lives
from loop import tick
from scores import best_score, game_over
from sound import beep, end_tune
from sprite import Sprite
from tilt import tilt
from vector import add, scale
from wrap import wrap_direction, wrap_distance, wrap_round

ICON = "50000:00000:00200:00000:00009"

PIT = (2, 2)
TICK_MS = 80
RUN = 0.2  # In LEDs a tick.
SLOWEST = 0.03
SPEED_UP = 0.003  # For each robot.
HEAD_START = 3  # A new robot is at least this many steps from you.


def new_robot(you: Sprite) -> Sprite:
    """Keep trying cells until one is far enough from you, and is not the pit."""
    while True:
        x = random.randrange(5)
        y = random.randrange(5)
        if wrap_distance(x, you.x) + wrap_distance(y, you.y) >= HEAD_START and (x, y) != PIT:
            return Sprite(x, y, brightness=5)


def run(you: Sprite, slope: tuple) -> None:
    """You cannot stop dead: your new velocity is halfway to the one that you ask for."""
    you.vx, you.vy = scale(add((you.vx, you.vy), scale(slope, RUN)), 0.5)


def hunt(robot: Sprite, you: Sprite, speed: float) -> None:
    """The robot knows that the edges join up, but not that there is a pit."""
    robot.vx = speed * wrap_direction(robot.x, you.x)
    robot.vy = speed * wrap_direction(robot.y, you.y)


def play() -> None:
    while True:
        pit = Sprite(PIT[0], PIT[1], brightness=2)
        lives = Lives(3)
        best = best_score("robots")
        score = 0
        while lives.left:
            you = Sprite(0, 4)
            robot = new_robot(you)
            # The rules are on your side: you need a real hit, but a robot need only brush the pit.
            while not (hits(you, robot) or hits(you, pit)):
                if overlaps(robot, pit):
                    score += 1  # page: point
                    beep(1320 if score > best else 880)
                    robot = new_robot(you)
                slope = tilt()
                run(you, slope)
                hunt(robot, you, SLOWEST + SPEED_UP * score)
                tick([you, robot, pit], TICK_MS)
                wrap_round(you)
                wrap_round(robot)
            lives.lose()  # page: miss
        game_over("robots", score, end_tune)


if __name__ == "__main__":
    play()
