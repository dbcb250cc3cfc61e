"""MakeCode layer: what its modules share. docs/internals/makecode.md describes the layer."""

from microbit import Image

# Places in `state`. A list costs a V1 a quarter of what a class would.
HIDDEN = 0  # Why the sprites are not being drawn: PAUSED, OVER and FLASHING, added up.
FREE_AT = 1  # Until this time a `show_` call has the screen.
SHOW_ENDS = 2  # When the latest `show_` call to start will end. Any other one stops scrolling.
DIM = 3  # What the canvas is multiplied by.
SCORE = 4
LIVES = 5
LEVEL = 6
BRIGHTNESS = 7

PAUSED = 1
OVER = 2
FLASHING = 4

state = [0, 0, 0, 1, 0, 3, 1, 255]  # type: list
canvas = Image(5, 5)  # Everything draws here. It goes to the LEDs when the task pauses.
