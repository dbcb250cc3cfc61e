"""MakeCode layer: pictures and text, which queue up for the screen.

A picture is a number, with the LED at (x, y) in bit 5 * x + y. That costs a V1 no heap.
"""

from mc_state import FREE_AT, SCROLL_ENDS, canvas, state
from microbit import Image, display, running_time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Generator

FULL = 0x1FFFFFF


def show(what: "Any", ms: int) -> "Generator":
    """Hold a picture for `ms` or one letter for five times that, or scroll at `ms` a column."""
    ms = total = max(1, int(ms))
    if type(what) is str:
        total *= 6 * len(what) + 8 if len(what) > 1 else 5
    wait = state[FREE_AT] - running_time()
    state[FREE_AT] += total - min(wait, 0)
    if wait > 0:
        yield wait
    state[SCROLL_ENDS] = 0
    if type(what) is int:
        for bit in range(25):
            canvas.set_pixel(bit // 5, bit % 5, (what >> bit & 1) * 9)
    elif len(what) < 2:
        letter = min(what or " ", "~")  # The font ends there.
        canvas.blit(Image(letter), 0, 0, 5, 5)
    else:
        canvas.fill(0)
        state[SCROLL_ENDS] = running_time() + total
        display.scroll(what, ms, wait=False, monospace=True)
    yield total


def stop_animation() -> None:
    state[FREE_AT] = state[SCROLL_ENDS] = 0
    canvas.fill(0)
