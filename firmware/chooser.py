"""The launcher's menu. A browses, B starts, and A+B turns the sound off or on.

It reads the file `menu`. The first line names modules to load while the player is choosing,
because a V1 takes most of a second to compile them. Then each game has a line: what to import, the
icon, and `script` if it has no play() to call. The launcher imports `modules`, and calls `start`.

There are no functions here on purpose. A V1 keeps a module's functions for ever, but frees the
rest once the import is over, and the game needs that memory.
"""

import gc
import os

from controls import AB, A, B, loading, wait
from microbit import Image, button_a, button_b, display

MUTE_FILE = "mute"  # lib/sound.py looks for it.

file = open("menu")  # Read a line at a time, to save memory.
ahead = file.readline().split()
chosen = file.readline().split()
key = 0
while key != B or ahead:
    loading(True)
    if key == A:
        chosen = file.readline().split()
        if not chosen:  # That was the last game, so go round to the first.
            file = open("menu")
            file.readline()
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
    if ahead:
        __import__(ahead.pop(0))
    if key != B:
        key = wait(50)

# Give the game a clean start: a dark screen, no old presses, and no time to catch up on.
display.clear()
button_a.was_pressed()
button_b.was_pressed()
wait(-1000)
loading("script" not in chosen)
modules = chosen[0].split(",")
start = "__rest" if "script" in chosen else "play"  # The build may make a script one function.
forget = globals().clear  # The launcher calls this to free the menu's memory.
gc.collect()  # Or the game's code lands among the menu's litter, and leaves no gap to compile in.
