"""MakeCode layer: lives, levels and the clock."""

from mc_over import game_over
from mc_score import flash
from mc_show import FULL, show
from mc_state import HIDDEN, LEVEL, LIVES, PAUSED, state
from mc_tasks import tasks
from microbit import running_time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Generator

CROSS = 0x1151151
CHECKS = 0x1555555

_started = 0  # When the stopwatch was started.
_ends = 0  # When the countdown ends.


def set_life(lives: int) -> "Generator":
    state[LIVES] = max(0, lives)
    if not state[LIVES]:
        yield game_over()


def remove_life(lives: int) -> "Generator":
    yield set_life(state[LIVES] - lives)
    tasks.append([0, flash(CROSS, 0, CROSS, 0)])


def level_up() -> "Generator":
    state[LEVEL] += 1
    yield show("LEVEL:", 150)
    yield show(str(state[LEVEL]), 150)


def start_countdown(ms: int) -> "Generator":
    """Flash for 3.6 seconds, then end the game `ms` later. It works only once."""
    global _ends
    if not _ends and not _started:
        for picture in (CHECKS, FULL - CHECKS) * 3 + (FULL, FULL, 0):
            yield show(picture, 400)
        ms = max(500, ms)
        _ends = running_time() + ms
        state[HIDDEN] &= ~PAUSED
        tasks.append([0, _count_down(ms)])


def _count_down(ms: int) -> "Generator":
    yield ms
    yield game_over()


def start_stopwatch() -> None:
    global _started, _ends
    _started = running_time()
    _ends = 0


def current_time() -> int:
    """The ms left of the countdown if there is one, or else the ms on the stopwatch."""
    if _ends:
        return max(0, _ends - running_time())
    return running_time() - _started
