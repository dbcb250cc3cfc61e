"""Knock down the wall, and keep the ball off the floor. Each new wall makes it faster.

Controls: A moves the bat left, B moves it right.
"""

import random

from bouncing import bounce_off
from controls import A, B, wait
from edges import bounce
from loop import tick
from microbit import display
from scores import game_over
from sound import beep, end_tune
from sprite import Sprite

ICON = "33333:33033:00000:00900:05500"

READY_MS = 1000
TICK_MS = 70
BAT_WIDTH = 2
SLOWEST = 0.15  # In LEDs a tick.
SPEED_UP = 0.003  # For each brick.
WALL_ROW = 0
BOTTOM_ROW = 4


def steer(bat: Sprite, key: int) -> None:
    bat.vx = 0
    if key == A and bat.x > 0:
        bat.vx = -1
    if key == B and bat.x < 5 - BAT_WIDTH:
        bat.vx = 1


def crack(brick: Sprite, bricks: list) -> None:
    """The first hit dims a brick, and the second knocks it out."""
    brick.brightness -= 2
    if brick.brightness < 0:
        bricks.remove(brick)


def aim(ball: Sprite, bat: Sprite, score: int) -> None:
    """Each half of the bat sends the ball its own way, never at quite the same slant."""
    ball.vy = -SLOWEST - SPEED_UP * score
    ball.vx = random.uniform(0.08, 0.16)
    if ball.x + 0.5 < bat.x + BAT_WIDTH / 2:
        ball.vx = -ball.vx


def play() -> None:
    while True:
        bat = Sprite(1, BOTTOM_ROW, brightness=5, width=BAT_WIDTH)
        bricks = []
        lives = 3
        score = 0
        while lives:
            if not bricks:
                for x in range(5):
                    bricks.append(Sprite(x, WALL_ROW, brightness=3))
            ball = Sprite(2, 1, vx=random.uniform(-0.1, 0.1), vy=SLOWEST)
            ms = READY_MS
            while bricks and ball.y < BOTTOM_ROW + 0.5:
                tick([bat, ball] + bricks, ms, steer)
                ms = TICK_MS
                # Asking every brick is slow on a V1, so only ask when the ball is near the wall.
                brick = bounce_off(ball, bricks) if ball.y < WALL_ROW + 1 else None
                if brick:
                    crack(brick, bricks)
                    score += 1  # page: point
                    beep(880)
                if bounce_off(ball, bat):
                    aim(ball, bat, score)
                bounce(ball, 5, 99)  # Off the sides and the top, but there is no bottom.
            if bricks:
                lives -= 1  # page: miss
                beep(220, 300)
                display.show(str(lives))
                wait(READY_MS)
        game_over("breakout", score, end_tune)


if __name__ == "__main__":
    play()
