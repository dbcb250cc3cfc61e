"""How a person plays `runner`."""

from bench.players import LOOK_MS, Moves, do

CONTROLS = ("A", "B")


def player(sprint: bool = False) -> Moves:
    """Jumps when a rock is three LEDs away, or a moment later if it is coming slowly."""
    screen = yield None
    if sprint:
        screen = yield from do("B", 200)
    while True:
        while screen.pixel(4, 4) != 9:
            screen = yield None
        looks = 0
        while screen.pixel(3, 4) != 9 and looks < 10:
            looks += 1
            screen = yield None
        if looks > 4:
            screen = yield from do(None, looks * LOOK_MS // 2)
        screen = yield from do("A", 400)
