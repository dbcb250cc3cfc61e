"""Prints a random number and the board's model, then each input as it comes."""

import os
import random

import music
from microbit import *

display.show(Image("90000:00000:00500:00000:00001"))
print("dice", random.randrange(1000000), "v1" if "nRF51" in os.uname().machine else "v2")
music.pitch(440, 100)
pin1.set_pull(pin1.PULL_UP)
while True:
    if button_a.was_pressed():
        print("A")
    if button_b.was_pressed():
        print("B")
    if not pin1.read_digital():
        print("pin")
    if accelerometer.was_gesture("shake"):
        print("shake")
    if accelerometer.get_x() < -450:
        print("left")
    sleep(50)
