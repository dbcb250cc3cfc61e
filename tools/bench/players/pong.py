"""How a person plays `pong`."""

from collections.abc import Iterator

from bench import Figure
from bench.players import LATE_MS, LOOK_MS, Moves, Try, cells, do

CONTROLS = ("A", "B")
POINT_WON_HZ = 880
POINTS_TO_WIN = 3


def player() -> Moves:
    """Covers the ball's row and the one that it is making for, a press at a time."""
    screen = yield None
    row = next_row = 2
    while True:
        ball, paddle = cells(screen, 9), [y for x, y in cells(screen, 5) if x == 0]
        if ball and ball[0][1] != row:
            step = 1 if ball[0][1] > row else -1
            row = ball[0][1]
            next_row = row + step if 0 <= row + step <= 4 else row - step
        goal = next_row if row in paddle else row
        if ball and paddle and goal not in paddle:
            screen = yield from do("A" if goal < paddle[0] else "B", LATE_MS + 3 * LOOK_MS)
        else:
            screen = yield None


def levels_won(one: Try) -> int:
    """Counted from the note that each point plays."""
    levels = won = 0
    for note in one.notes:
        won += note.hz == POINT_WON_HZ
        if won == POINTS_TO_WIN:
            levels, won = levels + 1, 0
    return levels


def share(tries: list[Try], level: int) -> float:
    """The percentage of these tries in which the level was won."""
    return 100 * sum(levels_won(one) >= level for one in tries) / len(tries)


def goals(idle: list[Try], mashing: list[Try], person: list[Try]) -> Iterator[Figure]:
    yield Figure("pong: idle wins level 1", share(idle, 1), "%", at_most=10)
    yield Figure("pong: mashing wins level 1", share(mashing, 1), "%", at_most=20)
    yield Figure("pong: person wins level 1", share(person, 1), "%", at_least=70)
    yield Figure("pong: person wins level 2", share(person, 2), "%")
    yield Figure("pong: person wins level 3", share(person, 3), "%", at_most=25)
