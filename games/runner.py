"""Run past the mountains. Jump the flashing rocks, and stay down under the flashing birds.

Controls: A jumps. B switches between jogging and sprinting, which scores double.
"""

import random

from controls import A, B, wait
from loop import tick
from microbit import display
from parallax import Layer, silhouette
from scores import game_over
from skyline import fit, polynomial_curve, sine_curve
from sound import beep, end_tune
from sprite import Sprite

ICON = "00700:07770:00700:07070:22229"

DEGREE = 3  # Of the polynomials, from 2 to 7.
SINE_CHANCE = 50  # Out of 100 skylines, this many are sine waves and the rest polynomials.

LIVES = 3
TICK_MS = 80

# Speeds, in LEDs a tick.
FIRST_SPEED = 0.25
SPEED_UP = 1 / 128  # For each point.
SPRINT = 0.125  # Sprinting adds this.
TOP_SPEED = 1  # Any faster and you could run straight through a rock.
JUMP = 0.875
GRAVITY = 0.1875  # Each tick takes this off a jump.

# Rows.
BIRD = 2
STANDING = 3  # Where your head is. You are two LEDs tall.
ROCK = 4


def random_curve() -> list:
    if random.randrange(100) < SINE_CHANCE:
        return sine_curve()
    return polynomial_curve(DEGREE)


def scenery() -> list:
    """Three ranges, the nearest first. All are low and dim, so that you and the dangers stand out.

    Rows 5 to 8 are under the screen, so only the peaks of each skyline show.
    """
    near = silhouette(fit(random_curve(), 4, 8), brightness=3)
    middle = silhouette(fit(random_curve(), 3, 8), brightness=2)
    far = silhouette(fit(random_curve(), 2, 8), brightness=1)
    near.set_pixel(4, 4, 3)  # A tree that stands out against the sky...
    near.set_pixel(4, 3, 3)
    near.set_pixel(7, 4, 1)  # ...and a dark one on the grass.
    far.set_pixel(3, 0, 1)  # A cloud.
    return [Layer(near, depth=1), Layer(middle, depth=2), Layer(far, depth=4)]


def speed(score: int, sprinting: bool) -> float:
    wanted = FIRST_SPEED + SPEED_UP * score
    if sprinting:
        wanted += SPRINT
    return min(wanted, TOP_SPEED)


def steer(runner: Sprite, key: int) -> None:
    if runner.y < STANDING:
        runner.vy = min(runner.vy + GRAVITY, STANDING - runner.y)  # Never sink into the ground.
    elif key == A:
        runner.vy = -JUMP
    else:
        runner.vy = 0


def crashed(runner: Sprite, danger: Sprite) -> bool:
    """Is the danger on the same LED as your head or your feet?"""
    return -0.5 <= danger.x < 0.5 and -0.5 < danger.y - runner.y <= 1.5


def send_next(danger: Sprite) -> None:
    """The faster it comes the further off it starts, so that you have time to land."""
    danger.x += random.randint(6, 9) + int(abs(danger.vx) * 6)
    danger.y = random.choice((ROCK, ROCK, BIRD))


def run() -> int:
    """Play until your lives are gone, and return the score."""
    wait(0)  # Until the first wait a board tidies its memory often, which slows the scenery down.
    runner = Sprite(0, STANDING, height=2)
    danger = Sprite(14, ROCK, blink=1)
    world = [danger] + scenery()  # The first is drawn in front.
    sprinting = False
    lives = LIVES
    score = 0
    while lives:
        pace = speed(score, sprinting)
        for thing in world:  # You stay in the left column, and the world comes to you.
            thing.vx = -pace
        if tick([runner] + world, TICK_MS, steer) == B:
            sprinting = not sprinting
        if crashed(runner, danger):
            lives -= 1  # page: miss
            beep(220, 300)
            display.show(lives)
            wait(800)
            send_next(danger)
        elif danger.x < -0.5:
            score += 2 if sprinting else 1  # page: point
            beep(880, 20)
            send_next(danger)
    return score


def play() -> None:
    while True:
        game_over("runner", run(), end_tune)


if __name__ == "__main__":
    play()
