"""Teach the computer to catch the apples. Your task is to finish choose_move.

The columns are 0 1 2 3 4, from left to right. The bowl gets three moves for each apple.
If it steps off one edge, it comes back on at the other.

Run the tests to see how you are doing. Start with the first one that fails.

Controls: none needed.
"""

from apple import catch_apples
from cases import try_cases
from scores import game_over

ICON = "09900:00090:00900:50005:05550"

LEFT = -1
STAY = 0
RIGHT = 1


def choose_move(bowl_x: int, apple_x: int) -> int:
    """The bowl is in column bowl_x, and the apple is in column apple_x. Which way?"""
    # 1. Go RIGHT if the apple is to the right, and LEFT if it is to the left.
    # 2. STAY if the bowl is under the apple.
    # 3. Count the steps each way, over the edge too, and go the shorter way.
    return STAY


def play() -> None:
    try_cases(choose_move)  # In the Python Editor, look in the serial window.
    while True:
        game_over("apple_task", catch_apples(choose_move))


if __name__ == "__main__":
    play()
