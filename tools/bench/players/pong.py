"""How a person plays `pong`."""

from bench.players import Moves, cells, do

CONTROLS = ("A", "B")


def player() -> Moves:
    """Keeps the left paddle level with the ball."""
    screen = yield None
    while True:
        ball, paddle = cells(screen, 9), [y for x, y in cells(screen, 5) if x == 0]
        if ball and paddle and ball[0][1] not in paddle:
            screen = yield from do("A" if ball[0][1] < paddle[0] else "B", 250)
        else:
            screen = yield None
