"""How a person plays `robots`."""

from bench.players import WAYS, Cell, Moves, cells, do

CONTROLS = tuple(WAYS)
PIT = (2, 2)


def step(start: Cell, goal: Cell) -> Cell:
    """One step the short way round."""
    x, y = ((a + (0, 1, 1, -1, -1)[(b - a) % 5]) % 5 for a, b in zip(start, goal, strict=True))
    return x, y


def gap(a: Cell, b: Cell) -> int:
    return sum(min((p - q) % 5, (q - p) % 5) for p, q in zip(a, b, strict=True))


def player() -> Moves:
    """Keeps away from the robot, and stands where it will walk towards the pit."""
    screen = yield None
    while True:
        me, robot = cells(screen, 9), cells(screen, 5)
        costs = {"flat": 99}
        if len(me) == len(robot) == 1:
            for way, (dx, dy) in WAYS.items():
                to = (me[0][0] + dx) % 5, (me[0][1] + dy) % 5
                if to != PIT:
                    fear = (20, 6, 1, 0, 0)[gap(to, robot[0])]
                    costs[way] = fear + 2 * gap(step(robot[0], to), PIT)
        way = min(costs, key=costs.__getitem__)
        if way != "flat":
            yield from do(way, 400)
        screen = yield from do("flat", 300)
