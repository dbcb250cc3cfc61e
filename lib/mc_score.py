"""MakeCode layer: the score, and the short animations for a point won or a life lost."""

from mc_show import FULL, draw
from mc_state import FLASHING, State
from mc_tasks import start
from microbit import running_time

SPARK = 0x0023880
DIAMOND = 0x0477DC4


def flash(pictures: tuple) -> object:
    """Cover the sprites for 40 ms a picture, but give way to anything else that is shown."""
    if not State.hidden:
        State.hidden = FLASHING
        for picture in pictures:
            if State.hidden == FLASHING and running_time() >= State.free_at:
                draw(picture)
                yield 40
        State.hidden -= FLASHING


def set_score(score: int) -> None:
    State.score = max(0, score)


def add_score(points: int) -> None:
    State.score = max(0, State.score + points)
    start(flash((SPARK, DIAMOND, FULL, DIAMOND, 0)))
