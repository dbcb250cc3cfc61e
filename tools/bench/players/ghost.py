"""How a person plays `ghost`."""

from bench.players import WAYS, Cell, Moves, cells, next_frame

CONTROLS = (*WAYS, "A", "B")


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
    """Heads for the dot, but not through the cells next to the ghost."""
    screen = yield None
    walls = set(cells(screen, 1))
    while True:
        me, ghost, dot = cells(screen, 9), cells(screen, 3, 7), cells(screen, 5)
        costs = {"flat": 0}
        if me and ghost:
            for way, (dx, dy) in WAYS.items():
                to = me[0][0] + dx, me[0][1] + dy
                if min(to) >= 0 and max(to) < 5 and to not in walls:
                    gap = abs(to[0] - ghost[0][0]) + abs(to[1] - ghost[0][1])
                    wish = steps(to, dot[0], walls | set(ghost)) if dot else -gap
                    costs[way] = wish + {0: 100, 1: 10}.get(gap, 0) + (way == "flat")
        screen = yield from next_frame(screen, min(costs, key=costs.__getitem__))
