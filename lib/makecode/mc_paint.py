"""MakeCode layer: the hidden task that draws the sprites."""

from mc_state import FREE_AT, HIDDEN, PAUSED, canvas, state
from mc_tasks import tasks
from microbit import running_time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Generator

PAINT_MS = 50

sprites = []  # Those that have not been deleted.


def _paint() -> "Generator":
    while True:
        now = running_time()
        if not state[HIDDEN] and now >= state[FREE_AT]:
            canvas.fill(0)
            for sprite in sprites:
                if not (sprite.blink and now // sprite.blink % 2):
                    x = int(sprite.x)
                    y = int(sprite.y)
                    level = canvas.get_pixel(x, y) + (sprite.brightness * 9 + 254) // 255
                    canvas.set_pixel(x, y, level if level < 9 else 9)
        yield PAINT_MS


# The first sprite starts this task. A change to a sprite wakes it, by setting its time to 0.
painter = [0, _paint()]  # type: list


def catch_up() -> None:
    """Draw any change to the sprites now, before the program reads or plots an LED."""
    if not painter[0] and painter in tasks:
        painter[0] = running_time() + next(painter[1])


def pause_game() -> None:
    painter[0] = 0
    catch_up()
    state[HIDDEN] |= PAUSED


def resume_game() -> None:
    state[HIDDEN] &= ~PAUSED
    painter[0] = 0
