"""Watch the computer catch every apple, by working out the shorter way round.

Controls: none needed. A and B still move the bowl, so you can fight the computer.
"""

from apple import catch_apples
from scores import game_over
from sound import end_tune
from wrap import wrap

ICON = "00009:00000:00000:50005:55055"


def better_move(bowl_x: int, apple_x: int) -> int:  # page: decision
    """Count the steps each way, edges included: 1 is right, -1 is left, 0 is stay."""
    cost_left = wrap(bowl_x - apple_x)  # page: left from bowl_x
    cost_right = wrap(apple_x - bowl_x)  # page: right from bowl_x
    if cost_right == 0:
        return 0
    if cost_left < cost_right:
        return -1
    return 1


def play() -> None:
    while True:
        game_over("apple_ai", catch_apples(better_move), end_tune)


if __name__ == "__main__":
    play()
