"""Three balls fly three ways. See what happens when they reach an edge.

Controls: A switches the edges between Bounce, Wrap and Stop. B throws the balls again.
"""

from controls import A, wait
from edges import bounce, past_edges, stop
from loop import tick
from microbit import display
from sprite import Sprite
from wrap import wrap_round

ICON = "90000:06003:00403:00030:00000"

TICK_MS = 250
LETTER_MS = 600

# Each rule's name, and the function that deals with a ball that has gone over an edge.
RULES = [("Bounce", bounce), ("Wrap", wrap_round), ("Stop", stop)]  # type: list


def new_balls() -> list:
    """Each ball starts at (x, y), and moves by (vx, vy) LEDs every tick."""
    return [
        Sprite(0, 2, brightness=9, vx=1, vy=-1),  # Diagonally.
        Sprite(1, 1, brightness=5, vx=1, vy=0),  # Across.
        Sprite(3, 2, brightness=2, vx=0, vy=1),  # Down.
    ]


def next_rule(rule: int) -> int:
    """After the last comes the first again."""
    return (rule + 1) % len(RULES)


def throw(rule: int) -> int:
    """Let the balls fly until a button is pressed, and return that key."""
    name, at_edge = RULES[rule]
    print("At an edge:", name)
    balls = new_balls()
    key = 0
    while not key:
        key = tick(balls, TICK_MS)
        for ball in balls:
            if past_edges(ball):
                at_edge(ball)
    return key


def play() -> None:
    rule = 0
    while True:
        key = throw(rule)
        while key == A:
            rule = next_rule(rule)
            name, _ = RULES[rule]
            display.show(name[0])
            key = wait(LETTER_MS)


if __name__ == "__main__":
    play()
