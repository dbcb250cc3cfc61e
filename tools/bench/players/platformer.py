"""How a person plays `platformer`."""

from bench.players import Moves, cells, do

CONTROLS = ("A", "hold A", "hold B", "AB")
GROUND = 2


def player() -> Moves:
    """Runs right, and jumps before a wall, a drop or a coin overhead."""
    screen = yield None
    while True:
        screen = yield "hold B"
        for _ in range(20):
            ground, coins = cells(screen, GROUND), cells(screen, 5)
            for x, y in cells(screen, 9):
                ahead = min(x + 2, 4)
                wall = (ahead, y) in ground or (x + 1, y) in ground
                drop = (ahead, y + 1) not in ground
                coin = any(column == ahead and row < y for column, row in coins)
                if (x, y + 1) in ground and (wall or drop or coin):
                    if drop and not wall and (x + 1, y + 1) in ground:
                        yield from do(None, 100)
                    yield from do("A", 400)
            screen = yield None
