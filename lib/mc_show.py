"""MakeCode layer: pictures and text, which queue up for the screen.

A picture is a number, with the LED at (x, y) in bit 5 * x + y. That costs a V1 no heap.
"""

from mc_state import State, canvas
from microbit import Image, display, running_time

FULL = 0x1FFFFFF


def draw(picture: int) -> None:
    for bit in range(25):
        canvas.set_pixel(bit // 5, bit % 5, (picture >> bit & 1) * 9)


def show(what: object, ms: int) -> object:
    """Hold a picture for `ms` or one letter for five times that, or scroll at `ms` a column."""
    ms = total = max(1, int(ms))
    if type(what) is str:
        total *= 6 * len(what) + 8 if len(what) > 1 else 5
    wait = State.free_at - running_time()
    State.free_at += total - min(wait, 0)
    if wait > 0:
        yield wait
    State.scroll_ends = 0
    if type(what) is int:
        draw(what)
    elif len(what) < 2:
        canvas.blit(Image(what or " "), 0, 0, 5, 5)
    else:
        canvas.fill(0)
        State.scroll_ends = running_time() + total
        display.scroll(what, ms, wait=False, monospace=True)
    yield total


def stop_animation() -> None:
    State.free_at = State.scroll_ends = 0
    canvas.fill(0)
