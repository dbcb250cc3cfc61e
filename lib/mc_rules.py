"""MakeCode layer: lives, levels and the clock."""

from mc_over import game_over
from mc_score import flash
from mc_show import FULL, show
from mc_state import PAUSED, State
from mc_tasks import start
from microbit import running_time

CROSS = 0x1151151
CHECKS = 0x1555555


def set_life(lives: int) -> object:
    State.lives = max(0, lives)
    if not State.lives:
        yield game_over()


def remove_life(lives: int) -> object:
    yield set_life(State.lives - lives)
    start(flash((CROSS, 0, CROSS, 0)))


def level_up() -> object:
    State.level += 1
    yield show("LEVEL:", 150)
    yield show(str(State.level), 150)


def start_countdown(ms: int) -> object:
    """Flash for 3.6 seconds, then end the game `ms` later. It works only once."""
    if not State.timer_ends and not State.timer_starts:
        for picture in (CHECKS, FULL - CHECKS) * 3 + (FULL, FULL, 0):
            yield show(picture, 400)
        State.timer_ends = running_time() + max(500, ms)
        State.hidden &= ~PAUSED
        start(_count_down())


def _count_down() -> object:
    yield State.timer_ends - running_time()
    yield game_over()


def start_stopwatch() -> None:
    State.timer_starts = running_time()
    State.timer_ends = 0


def current_time() -> int:
    """The ms left of the countdown if there is one, or else the ms on the stopwatch."""
    if State.timer_ends:
        return max(0, State.timer_ends - running_time())
    return running_time() - State.timer_starts
