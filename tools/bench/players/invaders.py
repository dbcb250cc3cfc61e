"""How a person plays `invaders`."""

from bench.players import Action, Moves, cells, do

CONTROLS = ("A", "B", "AB")


def player(left: Action = "A", right: Action = "B", fire: Action = "AB") -> Moves:
    """Steps out from under a bomb, and otherwise gets under an alien and fires."""
    screen = yield None
    while True:
        bright = set(cells(screen, 9))
        for _ in range(2):  # A bomb blinks.
            screen = yield None
            bright |= set(cells(screen, 9))
        ship, aliens = cells(screen, 6), cells(screen, 3)
        if ship and aliens:
            x = ship[0][0]
            bombed = {column for column, row in bright}
            safe = [column for column in (x, x - 1, x + 1) if 0 <= column < 5]
            safe = [column for column in safe if column not in bombed] or [x]
            to = min(safe, key=lambda column: min(abs(column - alien[0]) for alien in aliens))
            if to != x:
                screen = yield from do(left if to < x else right, 400)
            elif any(column == x for column, _ in aliens):
                screen = yield from do(fire, 200)
                screen = yield from do(None, 300)
