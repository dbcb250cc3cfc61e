"""MakeCode layer: what its modules share. docs/makecode.md describes the layer."""

import gc

from microbit import Image

# Reasons for the sprites not to be drawn.
PAUSED = 1
OVER = 2
FLASHING = 4

# Tidying memory often leaves a V1 gaps that are big enough to compile the next module in.
if hasattr(gc, "threshold"):  # A laptop's Python has none.
    gc.threshold(gc.mem_free() // 16)

canvas = Image(5, 5)  # Everything draws here. It goes to the LEDs when the task pauses.


class State:
    hidden = 0  # PAUSED, OVER and FLASHING, added up.
    free_at = 0  # Until this time a `show_` call has the screen.
    scroll_ends = 0  # Until this time the firmware is scrolling, and the canvas waits.
    dim = 1  # What the canvas is multiplied by.
    brightness = 255
    score = 0
    lives = 3
    level = 1
    timer_starts = 0
    timer_ends = 0
    tempo = 120
    volume = 255
    tune = 0  # Counts the tunes started. One that is not the latest stops.
