"""Three balls fly three ways. See what happens when they reach an edge.

Controls: A switches the edges between Bounce, Wrap and Stop. B throws the balls again.
"""

from controls import A, wait
from edges import bounce, stop
from loop import tick
from microbit import display
from sprite import Sprite
from wrap import wrap

ICON = "90000:06003:00403:00030:00000"

TICK_MS = 250
LETTER_MS = 600

# Each ball's x, y, brightness, vx and vy. It moves by (vx, vy) every tick.
BALLS = [
    (0, 2, 9, 1, -1),  # Diagonally.
    (1, 1, 5, 1, 0),  # Across.
    (3, 2, 2, 0, 1),  # Down.
]


def wrap_round(ball: Sprite) -> None:
    ball.x = wrap(ball.x)
    ball.y = wrap(ball.y)


# Each rule's letter, and the function that deals with a ball that has gone over an edge.
RULES = [("B", bounce), ("W", wrap_round), ("S", stop)]  # type: list


def throw(rule: int) -> int:
    """Let the balls fly until a button is pressed, and return that key."""
    at_edge = RULES[rule][1]
    balls = [Sprite(*ball) for ball in BALLS]
    key = 0
    while not key:
        key = tick(balls, TICK_MS)
        for ball in balls:
            at_edge(ball)
    return key


def play() -> None:
    rule = 0
    while True:
        key = throw(rule)
        while key == A:
            rule = (rule + 1) % len(RULES)
            display.show(RULES[rule][0])
            key = wait(LETTER_MS)


if __name__ == "__main__":
    play()
