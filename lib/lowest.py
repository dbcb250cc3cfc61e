"""Best scores where lower is better: the fastest time, or the fewest moves."""

from controls import AB, wait
from microbit import Image, display
from scores import FACE_AT_MS, SCORE_AT_MS, TICK_MS, record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# The score file keeps the highest number for each name, so it is given how far under this one is.
LIMIT = 1000000000
LOWEST = ":lowest"  # On the end of the name, to keep it apart from a highest score.


def game_won(name: str, score: int, sound: "Callable | None" = None) -> None:
    """Like `game_over`, for a player who got to the end. A smile means a new lowest score."""
    print("game over:", score)
    best = LIMIT - record(name + LOWEST, LIMIT - int(score))
    ms = 0
    while wait(TICK_MS) != AB or ms < FACE_AT_MS:
        ms += TICK_MS
        if ms == FACE_AT_MS:
            display.show(Image.HAPPY if score < best else Image.YES)
            if sound:
                sound(score < best)
        if ms == SCORE_AT_MS:
            display.scroll("%d best %d" % (score, min(score, best)), wait=False, loop=True)
