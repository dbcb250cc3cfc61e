"""One button pressed while the other is held: run with B, and jump with A."""

from controls import AB, TOGETHER_MS, A, held, presses, watchers
from microbit import running_time

# Keys.
A_WHILE_B = 7
B_WHILE_A = 8

_down = 0  # What was held at the last look...
_since = 0  # ...and since when.
_owed = False  # `wait` takes a combo for A+B, and will queue that when the buttons are up.


def _watch() -> None:
    global _down, _since, _owed
    if _owed and AB in presses:
        presses.remove(AB)
        _owed = False
    down = held()
    if down != _down:
        now = running_time()
        if down == AB and _down and now > _since + 2 * TOGETHER_MS:
            presses.append(B_WHILE_A if _down == A else A_WHILE_B)
            _owed = True
        _down = down
        _since = now


def use_combos() -> None:
    """From now on `wait` and `tick` return A_WHILE_B or B_WHILE_A, as the second button goes down.

    Both pressed together are still AB, and holding both still goes back to the menu.
    """
    if _watch not in watchers:
        watchers.append(_watch)
