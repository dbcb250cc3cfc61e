"""MakeCode layer: pictures and text, which queue up for the screen.

A picture is a number, with the LED at (x, y) in bit 5 * x + y. That costs a V1 no heap.
"""

from mc_state import FREE_AT, SHOW_ENDS, canvas, state
from microbit import Image, running_time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Generator

FULL = 0x1FFFFFF


def show(what: "Any", ms: int) -> "Generator":
    """Hold a picture for `ms` or one letter for five times that, or scroll at `ms` a column."""
    ms = total = max(1, int(ms))
    if type(what) is str:
        total *= 6 * len(what) + 8 if len(what) > 1 else 5
    now = running_time()
    due = max(now, state[FREE_AT])
    end = state[FREE_AT] = due + total
    if due > now:
        yield due - now
    state[SHOW_ENDS] = end
    if type(what) is int:
        for bit in range(25):
            canvas.set_pixel(bit // 5, bit % 5, (what >> bit & 1) * 9)
    elif len(what) < 2:
        letter = what or " "
        if " " <= letter <= "~":  # One that the font lacks draws nothing.
            canvas.blit(Image(letter), 0, 0, 5, 5)
    else:
        # Text pushes the old picture off. It starts with the last two columns of a space.
        what = " " + what + " "
        for column in range(4, 6 * len(what)):
            due += ms
            yield due - running_time()
            if state[SHOW_ENDS] != end:
                return
            canvas.blit(canvas, 1, 0, 5, 5)
            letter = what[column // 6]
            letter = letter if " " < letter <= "~" else " "
            canvas.blit(Image(letter), column % 6, 0, 1, 5, 4, 0)
    yield end - running_time()


def stop_animation() -> None:
    state[FREE_AT] = state[SHOW_ENDS] = 0
    canvas.fill(0)
