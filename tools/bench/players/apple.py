"""How a person plays `apple`."""

from bench.players import LATE_MS, Moves, cells, do

CONTROLS = ("A", "B")
TAP_MS = 150


def player() -> Moves:
    """Taps the shorter way round to the apple, then looks to see whether that worked."""
    screen = yield None
    while True:
        apple, bowl = cells(screen, 9), cells(screen, 5)
        steps_right = (apple[0][0] - bowl[0][0]) % 5 if apple and bowl else 0
        for button in ("", "B", "BB", "AA", "A")[steps_right]:
            yield from do(button, TAP_MS)
        screen = yield from do(None, LATE_MS if steps_right else 0)
