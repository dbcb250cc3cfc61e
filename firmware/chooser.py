"""The launcher's menu. A browses, B starts, and A+B turns the sound off or on.

It reads the file `menu`, which has a line for each game: its name, its icon, and the word
`script` if the game runs by being imported. `chosen` ends up as the words of one line.

There are no functions here on purpose. A V1 keeps a module's functions for ever, but frees the
rest once the import is over, and the game needs that memory.
"""

import os

from controls import AB, A, B, wait
from microbit import Image, display

MUTE_FILE = "mute"  # lib/sound.py looks for it.

eager = " script" not in open("menu").read()
file = open("menu")  # Read a line at a time, to save memory.
chosen = file.readline().split()

# Nearly every game needs these. A V1 takes most of a second to compile them, so that is done
# while the player is choosing, and the biggest goes first, while there is still room for it.
# A script wants all the memory for itself, so with one in the menu they wait for the choice.
ahead = ["loop", "sprite", "scores"]

key = 0
while key != B or (ahead and len(chosen) < 3):
    if key == A:
        chosen = file.readline().split()
        if not chosen:
            file = open("menu")
            chosen = file.readline().split()
    if key == AB:
        try:
            if MUTE_FILE in os.listdir():
                os.remove(MUTE_FILE)
                display.show(Image.MUSIC_QUAVER)
            else:
                open(MUTE_FILE, "w").close()
                display.show(Image.NO)
        except OSError:
            pass  # The storage is full, so the sound stays on.
        wait(600)
    display.show(Image(chosen[1]))
    if ahead and (key == B or eager):
        try:
            __import__(ahead.pop())
        except ImportError:
            pass  # No game in this bundle uses it.
    if key != B:
        key = wait(50)

display.clear()
file = ahead = chosen[1] = None
