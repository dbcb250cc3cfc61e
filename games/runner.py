"""Run past the mountains. Jump the bright rocks, and stay down under the bright birds.

Controls: A jumps. B switches between jogging and sprinting, which scores double.
"""

import random

from controls import A, B
from loop import draw, tick
from microbit import Image
from parallax import Layer
from scores import game_over
from skyline import fit, polynomial_curve, sine_curve
from sound import beep
from sprite import Sprite

ICON = "00700:07770:00700:07070:22229"

DEGREE = 3  # Of the polynomials, from 2 to 7.
SINE_CHANCE = 50  # Out of 100 skylines, this many are sine waves and the rest polynomials.

TICK_MS = 80
FIRST_SPEED = 16  # In 64ths of an LED a tick. Each point adds one.
SPRINT = 12
TOP_SPEED = 64  # Any faster and you could run straight through a rock.
JUMP = 0.875  # In LEDs a tick.
GRAVITY = 0.1875
GROUND = 4

# Brightnesses. The mountains are 1, 2 and 4, so all of the scenery is far dimmer than a danger.
CLOUD = 3
TREE = 5
RUNNER = 7
DANGER = 9


def mountains(near: int) -> Layer:
    """Range 1 is far away: tall, dim and slow. Range 3 is the grass that you run on."""
    curve = sine_curve() if random.randrange(100) < SINE_CHANCE else polynomial_curve(DEGREE)
    picture = Image(len(curve), 5)
    for x, top in enumerate(fit(curve, near, min(near + 2, GROUND))):
        for y in range(top, 5):
            picture.set_pixel(x, y, 2 ** (near - 1))
        if near == 1 and x in (2, 3, 8):
            picture.set_pixel(x, 0, CLOUD)
        if near == 3 and x % 3 == 1:
            # Trees take turns: one on the skyline, and the next on the grass under it.
            picture.set_pixel(x, top - 1 if x % 2 else GROUND, TREE)
    return Layer(picture, 2 ** (3 - near))


def steer(runner: Sprite, key: int) -> None:
    if runner.y < GROUND:
        runner.vy = min(runner.vy + GRAVITY, GROUND - runner.y)
    else:
        runner.vy = -JUMP if key == A else 0


def run() -> int:
    """Play until you hit something, and return the score."""
    runner = Sprite(0, GROUND, RUNNER)
    danger = Sprite(8, GROUND, DANGER)
    sprites = [runner, danger, mountains(3), mountains(2), mountains(1)]
    camera = Sprite(0, 0)  # Never drawn: it only says where the screen is in the world.
    score = sprinting = 0
    while danger.x != camera.x or abs(danger.y - runner.y) > 0.5:
        runner.vx = min(FIRST_SPEED + score + SPRINT * sprinting, TOP_SPEED) / 64
        if tick(sprites, TICK_MS, steer, camera) == B:
            sprinting = not sprinting
        camera.x = (runner.x + 0.5) // 1  # You stay in the left column.
        if danger.x < camera.x:
            score += 1 + sprinting
            beep(880, 20)
            # The faster you go the further off the next one starts, so there is time to land.
            danger.x = camera.x + random.randint(5, 8) + runner.vx * 6 // 1
            danger.y = random.choice((GROUND, GROUND, GROUND - 2))
    beep(220, 300)
    draw([danger], camera)
    return score


def play() -> None:
    while True:
        game_over("runner", run())


if __name__ == "__main__":
    play()
