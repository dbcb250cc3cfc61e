"""Eat before the food goes, and do not bite yourself. Can you fill the screen?

Controls: A turns left, B turns right.
"""

import random

from controls import A, B, wait
from loop import draw, tick
from lowest import game_won
from scores import game_over
from sound import beep, end_tune
from sprite import Sprite
from trail import Trail
from vector import turn_left, turn_right

ICON = "44900:40000:44400:00400:70400"

READY_MS = 1000
SLOWEST_MS = 650  # For each step. Smaller is harder.
FASTEST_MS = 450
FOOD_STEPS = 25  # The food goes after this many.
FULL_SCREEN = 25


def steer(head: Sprite, key: int) -> None:
    """Left and right are as the snake sees them."""
    if key == A:
        turn_left(head)
    if key == B:
        turn_right(head)


def step_ms(length: int) -> int:
    return max(FASTEST_MS, SLOWEST_MS - 15 * length)


def move_food(food: Sprite, body: Trail) -> None:
    """Keep trying cells until one is free."""
    while body.covers(food) and len(body.cells) < FULL_SCREEN:
        food.x = random.randrange(5)
        food.y = random.randrange(5)


def slither() -> None:
    """Play until the snake bites itself, starves or fills the screen, then show the score."""
    head = Sprite(0, 2, vx=1)
    food = Sprite(3, 1, brightness=5)
    body = Trail(length=2, brightness=2)
    body.add(head)
    steps = hunger = 0
    draw([head, food])
    wait(READY_MS)
    while hunger < FOOD_STEPS and not body.crossed() and body.length <= FULL_SCREEN:
        tick([head, food, body], step_ms(body.length), steer)
        head.x %= 5  # Off one edge, and on at the other.
        head.y %= 5
        steps += 1
        hunger += 1
        body.add(head)
        if body.covers(food):
            body.length += 1  # page: point
            hunger = 0
            beep(880)
            move_food(food, body)
        food.blink = int(hunger > FOOD_STEPS - 8)  # Hurry up!
    draw([head, body])
    if body.length > FULL_SCREEN:
        end_tune(True)
        game_won("snake", steps)
    else:
        game_over("snake", body.length - 2, end_tune)


def play() -> None:
    while True:
        slither()


if __name__ == "__main__":
    play()
