"""How a person plays `meteors`."""

from bench.players import Moves, cells, do

CONTROLS = ("A", "B", "hold A", "hold B", "AB")


def player() -> Moves:
    """Taps its way under the meteor and fires, until that is too close, and then dodges."""
    screen = yield None
    while True:
        ship, rock = cells(screen, 9), cells(screen, 3)
        if not (ship and rock):
            screen = yield None
            continue
        x, columns = ship[0][0], {column for column, _ in rock}
        if max(row for _, row in rock) >= 3:
            goal = min({*range(5)} - columns, key=lambda column: abs(column - x))
        else:
            goal = min(columns)  # Each hit chips off its right side.
            if x in columns:
                screen = yield from do("AB", 350)
                if x == goal:
                    continue
        if goal == x:
            screen = yield None
        else:
            way = "A" if goal < x else "B"
            yield from do(f"hold {way}", 200 * abs(goal - x))
            screen = yield from do(way, 400)  # The end of a press lets go.
