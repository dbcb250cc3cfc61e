"""How a person plays `runner`."""

from bench.players import Moves, do

CONTROLS = ("A", "B")


def player(sprint: bool = False) -> Moves:
    """Jumps when a rock is two LEDs away, or three once the last one came by quickly."""
    screen = yield None
    if sprint:
        screen = yield from do("B", 200)
    while True:
        looks = 0
        while screen.pixel(4, 4) != 9:
            screen = yield None
        while screen.pixel(4, 4) == 9:
            looks += 1
            screen = yield None
        while looks > 3 and screen.pixel(3, 4) == 9:
            screen = yield None
        screen = yield from do("A", 200)
