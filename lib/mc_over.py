"""MakeCode layer: the end of the game."""

from controls import AB, A, B
from mc_events import on
from mc_presses import watch_buttons
from mc_show import FULL, show, stop_animation
from mc_state import OVER, State
from mc_tasks import idle
from microbit import reset


def show_score() -> object:
    yield show(" SCORE ", 100)
    yield show("%.7g" % State.score, 150)
    yield show(" ", 150)


def game_over() -> object:
    """Never returns, though other tasks go on. A and B go dead, and A+B starts afresh."""
    if State.hidden & OVER:
        yield idle()
    State.hidden |= OVER
    State.dim = 1
    for key in A, B, AB:
        on(watch_buttons, key, reset if key == AB else tuple)  # tuple() does nothing.
    stop_animation()
    while True:
        for step in range(16):
            yield show(step % 2 * FULL, 100 + step % 2 * 200)
        for step in range(13):
            yield show(FULL >> 2 * step + 1, 100)
        for _ in range(3):
            yield show(" GAMEOVER ", 100)
            yield show_score()
