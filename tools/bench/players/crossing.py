"""How a person plays `crossing`."""

from bench.players import LOOK_MS, Moves, cells, do

CONTROLS = ("A", "B", "AB")
HOP_MS = 450
"""From seeing a chance to landing."""


def player() -> Moves:
    """Hops just behind the car, then onto the front of the log, then off as it passes the pad."""
    screen = yield None
    water: set[int] = set()
    since_ms, pace_ms = 0, 1000
    while True:
        frog, pad = cells(screen, 9), cells(screen, 5)
        before, water = water, {x for x in range(5) if screen.pixel(x, 1)}
        drifted = len(water) == len(before) and water != before
        since_ms += LOOK_MS
        if drifted:
            since_ms, pace_ms = 0, since_ms
        lead = HOP_MS // pace_ms
        hop = False
        if len(frog) == 1 and pad:
            x, y = frog[0]
            if y == 4:
                hop = screen.pixel((x - 1) % 5, 3) > screen.pixel(x, 3)
            elif y == 2:
                hop = drifted and (x - lead) % 5 in water - before
            else:
                hop = y == 3 or (drifted and (x + lead) % 5 == pad[0][0])
        if hop and frog[0][1] == 4:
            yield from do("AB", 200)  # The road is no place to stop and think.
        if hop:
            screen = yield from do("AB", HOP_MS + 2 * LOOK_MS)
            water, since_ms = set(), pace_ms
        else:
            screen = yield None
