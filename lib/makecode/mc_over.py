"""MakeCode layer: the end of the game."""

from controls import AB, A, B
from mc_presses import clicks
from mc_show import FULL, show
from mc_state import DIM, FREE_AT, HIDDEN, OVER, SCORE, state
from microbit import reset

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Generator


def game_over() -> "Generator":
    """Never returns, though other tasks go on. A and B go dead, and A+B starts afresh."""
    while state[HIDDEN] & OVER:
        yield 10000  # Another task is already showing it.
    state[HIDDEN] |= OVER
    state[DIM] = 1
    state[FREE_AT] = clicks[A] = clicks[B] = 0
    clicks[AB] = [reset, 0]
    while True:
        for step in range(16):
            yield show(step % 2 * FULL, 100 + step % 2 * 200)
        for step in range(13):
            yield show(FULL >> 2 * step + 1, 100)
        for step in range(12):
            form = "%g" if state[SCORE] % 1 else "%d"
            words = (" GAMEOVER ", " SCORE ", form % state[SCORE], " ")[step % 4]
            yield show(words, 150 if step & 2 else 100)
