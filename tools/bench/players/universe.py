"""How a person plays `universe`."""

from bench.players import WAYS, Cell, Moves, cells, next_frame
from bitarcade.board import Screen

CONTROLS = ("A", "B", "up", "down", "flat")
STEERS = {"A": WAYS["left"], "B": WAYS["right"], "up": WAYS["up"], "down": WAYS["down"]}
TREASURE, ROCK, STAR = 9, 5, 1


def flying(before: Screen, after: Screen) -> Cell:
    """Which way the ship went, judged by the stars alone."""

    def stars_that_fit(way: Cell) -> int:
        moved = {((x - way[0]) % 5, (y - way[1]) % 5) for x, y in cells(before, STAR)}
        return len(moved.intersection(cells(after, STAR)))

    return max([(0, 0), *STEERS.values()], key=stars_that_fit)


def best_steer(screen: Screen, goal: Cell, way: Cell) -> str:
    """Towards the goal, but not into a rock, and straight on if that does as well."""

    def cost(steer: str) -> tuple[bool, bool, int, bool]:
        dx, dy = STEERS[steer]
        x, y = 2 + dx, 2 + dy
        steps = abs(goal[0] - x) + abs(goal[1] - y)
        return screen.pixel(x, y) == ROCK, (-dx, -dy) == way, steps, (dx, dy) != way

    return min(STEERS, key=cost)


def player() -> Moves:
    """Heads for the treasure, or for where its hint last flashed."""
    before = screen = yield None
    goal = (4, 2)
    while True:
        goal = next(iter(cells(screen, TREASURE)), goal)
        way = flying(before, screen)
        steer = best_steer(screen, goal, way)
        turning = STEERS[steer] != way
        before = screen
        if turning:
            yield steer
        # A board that is still tilted would turn the ship again.
        levelling = turning and steer in ("A", "B") and way[1]
        screen = yield from next_frame(before, "flat" if levelling else None)
