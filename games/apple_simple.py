"""Watch the computer catch apples with three simple rules. Which apples does it miss?

Controls: none needed. A and B still move the bowl, so you can help it or fight it.
"""

from apple import catch_apples
from scores import game_over
from sound import end_tune

ICON = "00009:00000:00000:05000:55500"


def simple_move(bowl_x: int, apple_x: int) -> int:  # page: decision
    """Head straight for the apple: 1 is right, -1 is left, 0 is stay."""
    if apple_x > bowl_x:
        return 1
    if apple_x < bowl_x:
        return -1
    return 0


def play() -> None:
    while True:
        game_over("apple_simple", catch_apples(simple_move), end_tune)


if __name__ == "__main__":
    play()
