"""Teach the left paddle to beat the computer at Pong. Your task is to finish choose_row.

The rows are 0 1 2 3 4, from top to bottom, and the ball can be between two, as in 1.5.
It bounces off the top at row 0, and off the bottom at row 4.

Run the tests to see how you are doing. Start with the first one that fails.

Controls: none needed.
"""

from aiming import aim_with
from cases import try_cases
from pong import match

ICON = "00990:50009:50090:00000:00090"

TOP = 0
MIDDLE = 2
BOTTOM = 4


def choose_row(ball_y: float, ball_vy: float, ticks: int) -> float:
    """The ball has just set off towards you. In which row will your paddle wait?

    It is in row ball_y, goes ball_vy rows further down each tick, and arrives in `ticks` ticks.
    """
    # 1. Follow the ball: go to its row.
    # 2. Work out how far up or down it will go on the way.
    # 3. If that is past the TOP or the BOTTOM, it bounces back by as much as it went over.
    # 4. A steep ball bounces more than once.
    return MIDDLE


if __name__ == "__main__":
    try_cases(choose_row)  # In the Python Editor, look in the serial window.
    while True:
        for level in (1, 2, 3):
            won, lost = match(level, left_rule=aim_with(choose_row))
            print("level", level, "won", won, "lost", lost)
