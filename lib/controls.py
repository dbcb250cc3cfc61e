"""The clock and the buttons: wait for the next tick, and miss no press meanwhile."""

import gc

from microbit import Image, button_a, button_b, display, reset, running_time, sleep

# Keys. No key is 0.
A = 1
B = 2
AB = 3

LOOK_MS = 25  # How often the buttons are looked at.
TOGETHER_MS = 45  # A press waits this long, in case the other button joins it.
HOLD_MS = 1000  # Holding A+B this long goes back to the menu.
LATE_MS = 250  # Further behind than this, the clock starts afresh instead of catching up.
MOST_PRESSES = 30  # More than this waiting are dropped, or mashing would fill the memory.

presses = []  # Keys that `wait` has not handed out yet, oldest first.
watchers = []  # Functions to call at each look. `pins.use_pins` adds one.

_due = -1000  # When the last wait ended: long ago, so that the first starts the clock.
_pending = 0  # A press that may yet turn out to be half of A+B...
_since = 0  # ...and when it came.


def loading(still: bool) -> None:
    """While modules are loading, tidy memory often. That is too slow to keep up during play.

    It packs the compiled code together. Scattered over a V1's small heap, the code would leave
    no gap big enough to compile the next module in.
    """
    if hasattr(gc, "threshold"):  # A laptop's Python has none.
        size = gc.mem_free() + gc.mem_alloc()  # type: ignore[attr-defined]
        gc.threshold(size // 24 if still else -1)


def held() -> int:
    """Which buttons are down right now: A, B, AB or 0."""
    return button_a.is_pressed() + B * button_b.is_pressed()


def wait(ms: int) -> int:
    """Wait until `ms` after the last wait ended. Return the oldest press, or 0.

    Time spent between two waits comes off the second, so ticks do not drift. Presses queue
    up, one for each wait. A+B arrives once, as AB, when both buttons are up again.
    """
    global _due, _pending, _since
    now = running_time()
    if now > _due + LATE_MS:
        _due = now
        loading(False)  # The first wait of a game always comes this way.
    _due += ms
    while True:
        a = button_a.get_presses()
        b = button_b.get_presses()
        if a or b:
            _since = now
            if held() == AB:
                _pending = AB
            else:
                # There is more than one if the game was too busy to look.
                presses.extend([_pending] * (_pending > 0) + [A] * a + [B] * b)
                _pending = presses.pop()
        if _pending == AB and held():
            if held() == AB and now > _since + HOLD_MS:
                display.show(Image(5, 5))  # Unlike clear(), this stops a V2's scrolling.
                # A V2 that starts with A and B down goes into Bluetooth pairing.
                while held():
                    sleep(LOOK_MS)
                reset()
        elif _pending and now > _since + TOGETHER_MS:
            presses.append(_pending)
            _pending = 0
        for watch in watchers:
            watch()
        del presses[MOST_PRESSES:]
        if now >= _due:
            return presses.pop(0) if presses else 0
        sleep(min(_due - now, LOOK_MS))
        now = running_time()


loading(True)
