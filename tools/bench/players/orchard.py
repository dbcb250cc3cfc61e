"""How a person plays `orchard`."""

from bench.players import LATE_MS, Moves, cells, do

CONTROLS = ("A", "B")
TAP_MS = 150


def player() -> Moves:
    """Taps the shorter way round to the lowest apple that is not rotten, with no plan."""
    screen = yield None
    while True:
        lit = screen.lit()
        good = sorted((y, x) for x, y in cells(screen, 3, 9) if y < 4)
        bowl = next((x for x, y in lit if y == 4), None)
        steps_right = (good[-1][1] - bowl) % 5 if good and bowl is not None else 0
        for button in ("", "B", "BB", "AA", "A")[steps_right]:
            yield from do(button, TAP_MS)
        screen = yield from do(None, LATE_MS if steps_right else 0)
