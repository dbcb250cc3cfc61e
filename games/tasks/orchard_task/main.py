"""Teach the computer to pick the best apples. Your task is to finish choose_move.

Each apple is (x, y, worth), and the lowest comes first. x is its column, 0 to 4 from the left.
y is its row: in row 3 it lands after this move, in row 2 after the next, and so on.
It is worth 1, or 3 if it is golden, or -3 if it is rotten.
If the bowl steps off one edge, it comes back on at the other.

Run the tests to see how you are doing. Start with the first one that fails.

Controls: none needed.
"""

from cases import try_cases
from orchard import harvest
from scores import game_over

ICON = "09903:00090:30900:50005:05550"

LEFT = -1
STAY = 0
RIGHT = 1


def choose_move(bowl_x: int, apples: tuple) -> int:
    """The bowl is in column bowl_x. Which way?"""
    # 1. Start with `for x, y, worth in apples:`. Go towards the lowest, the shorter way round.
    # 2. Skip an apple that is rotten.
    # 3. Skip one that you cannot get to in time. You have 4 - y moves.
    # 4. Get out from under a rotten apple.
    # 5. Look ahead: which move leads to the most points?
    return STAY


def play() -> None:
    try_cases(choose_move)  # In the Python Editor, look in the serial window.
    while True:
        game_over("orchard_task", harvest(choose_move))


if __name__ == "__main__":
    play()
