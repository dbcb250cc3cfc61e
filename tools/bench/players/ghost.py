"""How a person plays `ghost`."""

import math

from bench.players import WAYS, Cell, Moves, cells, next_frame

CONTROLS = (*WAYS, "A", "B")
CAUTION = 14.0


def steps(start: Cell, goal: Cell, walls: set[Cell]) -> int:
    """The length of the shortest path round the walls."""
    seen, edge, length = {start}, [start], 0
    while edge and goal not in edge:
        edge = list({(x + dx, y + dy) for x, y in edge for dx, dy in WAYS.values()} - seen)
        edge = [(x, y) for x, y in edge if 0 <= x < 5 and 0 <= y < 5 and (x, y) not in walls]
        seen.update(edge)
        length += 1
    return length


def player() -> Moves:
    """Heads for the dot, round the ghost, and takes more risks the longer that dot takes."""
    screen = yield None
    walls = set(cells(screen, 1))
    ghost: list[Cell] = []
    wanted: list[Cell] = []
    caution = CAUTION
    while True:
        me, dot = cells(screen, 9), cells(screen, 4)
        ghost = cells(screen, 7) or ghost  # It flashes.
        caution = CAUTION if dot and dot != wanted else caution * 0.97
        wanted = dot or wanted
        costs = {"flat": 0.0}
        if me and ghost:
            for way, (dx, dy) in WAYS.items():
                to = me[0][0] + dx, me[0][1] + dy
                if min(to) >= 0 and max(to) < 5 and to not in walls:
                    gap = math.dist(to, ghost[0])
                    wish = steps(to, dot[0], walls | set(ghost)) if dot else -gap
                    fear = caution / (gap**2 + 0.1)
                    costs[way] = wish + fear * (3 if way == "flat" else 1)
        screen = yield from next_frame(screen, min(costs, key=costs.__getitem__))
