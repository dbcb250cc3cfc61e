"""Watch a bowl that knows nothing learn to catch apples, from rewards alone.

Controls: A trains it quickly, and A again slows it down. B makes it forget everything.
"""

import random

from collision import relocate, same_cell
from controls import A, B
from loop import tick
from sound import beep
from sprite import Sprite
from wrap import wrap, wrap_round

ICON = "00009:55000:55000:00000:50505"

FIRST_BEADS = 1  # How many beads a new box has for each move.
CATCH_REWARD = 1  # Beads won by each move that led to a catch...
MISS_REWARD = -1  # ...and by each move that led to a miss.
MOVES = 2  # The bowl gets this many moves for each apple.
WATCH_MS = 140  # How long an apple takes to fall one row...
TRAIN_MS = 80  # ...and how long its whole fall takes in training.
BOTTOM_ROW = 4


def new_box() -> list:
    """The beads for left, stay and right. Every move is as likely as the others."""
    return [FIRST_BEADS, FIRST_BEADS, FIRST_BEADS]


def new_boxes() -> list:
    """A box for each place that the apple can be: 0, 1, 2, 3 or 4 steps right of the bowl."""
    return [new_box() for _ in range(5)]


# page: decision means move left, stay, move right
def pick_move(boxes: list, steps_right: int) -> int:
    """Take a bead from this place's box, without looking: 1 is right, -1 is left, 0 is stay."""
    # page: table of boxes by steps_right means left, stay, right
    left, stay, right = boxes[steps_right]
    bead = random.randint(1, left + stay + right)
    if bead <= left:
        return -1
    if bead <= left + stay:
        return 0
    return 1


def learn(boxes: list, choices: list, reward: int) -> None:
    """Add beads for each (steps_right, move) that was chosen, or take them away."""
    for steps_right, move in choices:
        box = boxes[steps_right]
        box[move + 1] = max(0, box[move + 1] + reward)
        if sum(box) == 0:
            boxes[steps_right] = new_box()  # An empty box could never choose again.


def next_row(bowl: Sprite, apple: Sprite, training: bool) -> int:
    """Move both, and return the key that was pressed. Training shows only where apples land."""
    if not training:
        return tick([bowl, apple], WATCH_MS)
    if apple.y == BOTTOM_ROW:
        return tick([bowl, apple], TRAIN_MS)
    bowl.move()
    apple.move()
    return 0


def play() -> None:
    bowl = Sprite(2, BOTTOM_ROW, brightness=5)
    apple = Sprite(0, 0, vy=1)
    relocate(apple, height=1)  # Anywhere in the top row.
    boxes = new_boxes()
    choices = []  # What the bowl has chosen for this apple.
    catches = misses = 0
    training = False
    while True:
        key = next_row(bowl, apple, training)
        wrap_round(bowl)
        bowl.vx = 0
        if key == A:
            training = not training
        if key == B:
            boxes = new_boxes()
            choices = []
            catches = misses = 0

        if apple.y > BOTTOM_ROW:
            relocate(apple, height=1)
            choices = []
        elif same_cell(apple, bowl):
            catches += 1  # page: point
            learn(boxes, choices, CATCH_REWARD)
            beep(880, 15)
        elif apple.y == BOTTOM_ROW:
            misses += 1  # page: miss
            learn(boxes, choices, MISS_REWARD)
            beep(220)
        elif apple.y >= BOTTOM_ROW - MOVES:
            steps_right = int(wrap(apple.x - bowl.x))
            bowl.vx = pick_move(boxes, steps_right)
            choices.append((steps_right, bowl.vx))

        if catches + misses == 10:
            print("catches in ten:", catches)  # The classroom page plots this.
            catches = misses = 0


if __name__ == "__main__":
    play()
