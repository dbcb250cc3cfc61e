"""How a person plays `football`."""

import math

from bench.players import WAYS, Cell, Moves, cells, do

CONTROLS = (*WAYS, "A", "B")


def player() -> Moves:
    """Passes or runs away from the keeper's row, shoots when clear, and blocks a loose ball."""
    screen = yield None
    rivals: list[Cell] = []
    while True:
        me, ball = cells(screen, 5), cells(screen, 9)
        rivals = cells(screen, 7) or rivals  # They flash.
        if len(me) != 1 or not ball:
            screen = yield "flat"
            continue
        (x, y), (ball_x, ball_y) = me[0], ball[0]
        if (ball_x, ball_y) != (x + 1, y):
            screen = yield "up" if ball_y < y else "down" if ball_y > y else "flat"
            continue
        keeper_y = next((row for column, row in rivals if column == 4), y)
        mate = min(cells(screen, 2), key=lambda cell: math.dist(cell, (x, y)), default=(x, y))
        clear = all(row != y or column <= x for column, row in rivals)
        if clear and abs(keeper_y - y) >= 2 - x // 2:
            yield "flat"
            screen = yield from do("B", 400)
        elif abs(mate[1] - keeper_y) > max(1, abs(y - keeper_y)):
            yield "flat"
            screen = yield from do("A", 500)
        else:
            screen = yield "down" if y > keeper_y or (y == keeper_y and y < 2) else "up"
