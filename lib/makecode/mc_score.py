"""MakeCode layer: the score, and the short animations for a point won or a life lost."""

from mc_show import FULL, show
from mc_state import FLASHING, FREE_AT, HIDDEN, SCORE, state
from mc_tasks import tasks
from microbit import running_time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Generator

SPARK = 0x0023880
DIAMOND = 0x0477DC4


def flash(*pictures: int) -> "Generator":
    """Cover the sprites for 40 ms a picture, but give way to anything else that is shown."""
    if not state[HIDDEN]:
        state[HIDDEN] = FLASHING
        for picture in pictures:
            if state[HIDDEN] == FLASHING and running_time() >= state[FREE_AT]:
                yield show(picture, 40)
        state[HIDDEN] -= FLASHING


def add_score(points: int) -> None:
    state[SCORE] = max(0, state[SCORE] + points)
    tasks.append([0, flash(SPARK, DIAMOND, FULL, DIAMOND, 0)])


def show_score() -> "Generator":
    yield show(" SCORE ", 100)
    form = "%g" if state[SCORE] % 1 else "%d"  # `number_text` would cost a V1 far more.
    yield show(form % state[SCORE], 150)
    yield show(" ", 150)
