"""The launcher's menu. A browses, B starts, and A+B turns the sound off or on.

It reads the file `menu`, which has a line for each game: its name, its icon, and perhaps a third
word. `script` means that it runs by being imported, and `lean` that it has no sprites. `chosen`
ends up as the words of one line.

There are no functions here on purpose. A V1 keeps a module's functions for ever, but frees the
rest once the import is over, and the game needs that memory.
"""

import os

from controls import AB, A, B, loading, wait
from microbit import Image, button_a, button_b, display

MUTE_FILE = "mute"  # lib/sound.py looks for it.

# Nearly every game needs these. A V1 takes most of a second to compile them, so that is done
# while the player is choosing, last first: the biggest goes in while there is still room for it.
ahead = ["loop", "sprite", "scores"]

# They can never be unloaded, so those that some game would not want wait for the choice.
file = open("menu").read()
unsure = 3 if " script" in file else 2 if " lean" in file else 0

file = open("menu")  # From here on a line at a time, to save memory.
chosen = file.readline().split()
key = 0
while key != B or (ahead and len(chosen) < 3):
    loading(True)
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
    if key == B or len(ahead) > unsure:
        try:
            __import__(ahead.pop())
        except ImportError:
            pass  # No game in this bundle uses it.
    if key != B:
        key = wait(50)

# Give the game a clean start: a dark screen, no old presses, and no time to catch up on.
display.clear()
button_a.was_pressed()
button_b.was_pressed()
wait(-1000)
loading("script" not in chosen)
del file, ahead
chosen[1] = ""
