"""How a person plays `breakout`."""

from bench.players import LATE_MS, LOOK_MS, Moves, cells, do

CONTROLS = ("A", "B")


def player() -> Moves:
    """Covers the ball's column and the one that it is making for, a press at a time."""
    screen = yield None
    column = next_column = 2
    while True:
        ball, bat = cells(screen, 9), sorted(x for x, _ in cells(screen, 5))
        if len(ball) == 1 and ball[0][0] != column:
            step = 1 if ball[0][0] > column else -1
            column = ball[0][0]
            next_column = column + step if 0 <= column + step <= 4 else column - step
        goal = next_column if column in bat else column
        if len(ball) == 1 and bat and goal not in bat:
            screen = yield from do("A" if goal < bat[0] else "B", LATE_MS + 4 * LOOK_MS)
        else:
            screen = yield None
