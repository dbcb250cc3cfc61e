"""MakeCode layer: starting afresh, which in a bundle of several games leads to the menu."""

from controls import AB, HOLD_MS, held
from mc_tasks import tasks
from microbit import reset

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Generator

STEP_MS = 100

_watching = False


def restart() -> "Generator":
    # A V2 that starts with A and B down goes into Bluetooth pairing.
    while held() == AB:
        yield STEP_MS
    reset()


def _watch_for_menu() -> "Generator":
    ms = 0
    while ms <= HOLD_MS:
        ms = ms + STEP_MS if held() == AB else 0
        yield STEP_MS
    while held():
        yield STEP_MS
    reset()


def allow_leaving() -> None:
    """From now on, holding A+B goes back to the menu."""
    global _watching
    if not _watching:
        _watching = True
        tasks.append([0, _watch_for_menu()])
