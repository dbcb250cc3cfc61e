"""Extra buttons, each wired from pin 0, 1 or 2 to GND."""

from controls import presses, watchers
from microbit import pin0, pin1, pin2

# Keys.
PIN0 = 4
PIN1 = 5
PIN2 = 6

_looks = [0, 0, 0]  # For how many looks in a row each pin has been joined to GND.


def pin_held(key: int) -> bool:
    """Is the button on PIN0, PIN1 or PIN2 down right now?"""
    return _looks[key - PIN0] > 1


def _watch() -> None:
    for number in range(3):
        pin = (pin0, pin1, pin2)[number]
        try:
            # The pull-up keeps an unwired pin at 1. Every sound on pin 0 undoes it.
            pin.set_pull(pin.PULL_UP)
        except ValueError:
            continue  # The pin is busy playing a sound.
        _looks[number] = 0 if pin.read_digital() else _looks[number] + 1
        # One look could be a bouncing switch, or a buzzer that is still charging up.
        if _looks[number] == 2:
            presses.append(PIN0 + number)


def use_pins() -> None:
    """From now on, presses on the pins come out of `wait` and `tick`, just as A and B do."""
    if _watch not in watchers:
        watchers.append(_watch)
