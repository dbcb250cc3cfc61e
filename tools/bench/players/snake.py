"""How a person plays `snake`."""

from bench.players import Cell, Moves, cells

CONTROLS = ("A", "B")


def step(cell: Cell, way: Cell) -> Cell:
    return (cell[0] + way[0]) % 5, (cell[1] + way[1]) % 5


def player() -> Moves:
    """Turns towards the food, but not into its body or a dead end."""
    screen = yield None
    while not cells(screen, 9):
        screen = yield None
    head, way, food = cells(screen, 9)[0], (1, 0), cells(screen, 5)
    while True:
        while cells(screen, 9) in ([head], []):
            screen = yield None
        before, head = head, cells(screen, 9)[0]
        ways = (1, 0), (0, 1), (-1, 0), (0, -1)
        way = next((one for one in ways if step(before, one) == head), way)
        food = cells(screen, 5) or food  # It flashes when time is short.
        body = {head, *cells(screen, 2)}
        costs = {}
        for action, turned in (None, way), ("A", (way[1], -way[0])), ("B", (-way[1], way[0])):
            to = step(head, turned)
            gap = sum(min((a - b) % 5, (b - a) % 5) for a, b in zip(to, food[0], strict=True))
            trapped = all(step(to, one) in body for one in ways)
            costs[action] = gap + 20 * (to in body) + 10 * trapped
        screen = yield min(costs, key=costs.__getitem__)
