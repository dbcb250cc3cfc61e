"""Watch four rules play the same orchard, one after another. Each is cleverer than the last.

Controls: none needed during a game. After it, A+B starts the next rule.
"""

import random

from controls import wait
from microbit import display
from orchard import harvest
from scores import game_over
from sound import end_tune

ICON = "00009:00095:00955:09555:95555"

SEED = 2024  # The same seed gives the same apples.


def steps_to(bowl_x: int, x: int) -> int:
    """The steps the shorter way round, with a minus for left. The bowl takes one of them."""
    steps_right = (x - bowl_x) % 5
    return steps_right if steps_right <= 2 else steps_right - 5


# Each apple is (x, y, worth), and the lowest comes first. It lands in 4 - y moves.
def lowest(bowl_x: int, apples: tuple) -> int:
    """Chase the lowest apple, whatever it is."""
    x, y, worth = apples[0]
    return steps_to(bowl_x, x)


def lowest_good(bowl_x: int, apples: tuple) -> int:
    """Chase the lowest apple that is not rotten."""
    for x, y, worth in apples:
        if worth > 0:
            return steps_to(bowl_x, x)
    return 0


def in_reach(bowl_x: int, apples: tuple) -> int:
    """Chase the lowest good apple that there is still time to get to."""
    for x, y, worth in apples:
        steps = steps_to(bowl_x, x)
        if worth > 0 and abs(steps) <= 4 - y:
            return steps
    return 0


def best_points(apples: tuple) -> list:
    """For each column, the most that a bowl there could score. It works back from the top row."""
    best = [0, 0, 0, 0, 0]
    for row in range(4):
        above = best
        best = []
        for column in range(5):
            # A bowl can step to either side, so a column is as good as the best of the three.
            best.append(max(above[column - 1], above[column], above[(column + 1) % 5]))
        for x, y, worth in apples:
            if y == row:
                best[x] += worth
    return best


def look_ahead(bowl_x: int, apples: tuple) -> int:
    """Make the move that leads to the most points."""
    best = best_points(apples)
    points_left = best[bowl_x - 1]
    points_here = best[bowl_x]
    points_right = best[(bowl_x + 1) % 5]
    if points_here >= max(points_left, points_right):
        return 0
    if points_left > points_right:
        return -1
    return 1


RULES = (lowest, lowest_good, in_reach, look_ahead)


def play() -> None:
    while True:
        for number, rule in enumerate(RULES, 1):
            display.show(str(number))
            wait(1000)
            random.seed(SEED)
            game_over("orchard_ai", harvest(rule), end_tune)


if __name__ == "__main__":
    play()
