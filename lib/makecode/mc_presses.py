"""MakeCode layer: the buttons' events, which come when a button is let go."""

from controls import AB, A, B
from mc_events import LONG_MS, LOOK_MS, handle
from mc_tasks import tasks
from microbit import button_a, button_b, running_time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Generator

# The entries for A, B and AB.
clicks = [0, 0, 0, 0]  # type: list


def _watch_buttons() -> "Generator":
    """A+B takes the place of A and of B only if it has a handler."""
    long_at = [0, 0, 0]  # For A and B: when the press gets too long, or 0 if there is none.
    while True:
        for key in A, B:
            button = button_a if key == A else button_b
            if button.was_pressed():
                long_at[key] = running_time() + LONG_MS
            if long_at[key] and not button.is_pressed():
                both = long_at[AB - key] and clicks[AB]
                entry = both or clicks[key]
                task = [0, handle(entry)]
                if running_time() < long_at[key]:
                    tasks.append(task)
                long_at[key] = 0
                if both:
                    long_at[AB - key] = 0
        yield LOOK_MS


tasks.append([0, _watch_buttons()])
