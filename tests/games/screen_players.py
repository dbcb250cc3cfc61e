"""Players for the action games. They see only the LEDs, and react a little late, as people do.

A player is a generator. It is sent the screen once every LOOK_MS, and answers with a button,
a tilt, a pin or None.
"""

import math
import re
from collections import deque

from bitarcade.board.inputs import CONTROLS, PRESS, TILT, Input
from bitarcade.board.random_player import RandomPlayer
from bitarcade.bundling import bundle_targets
from bitarcade.testing import Player

LOOK_MS = 50
WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1), "flat": (0, 0)}


def as_input(action):
    kind = {"flat": TILT, "AB": PRESS, **CONTROLS}[str(action)]
    return Input(kind, str(action), held_ms=80)


def act(device, action):
    if action is not None:
        as_input(action).give(device)


def final_score(board):
    found = re.search(r"game over: (\d+)\n", board.printed)
    return int(found[1]) if found else None


def play(board, player, *, late_ms=100, for_ms=300_000):
    """Let a player loose until the game is over. Return the score, or None if time ran out."""
    next(player)
    actions = deque([None] * (late_ms // LOOK_MS))
    end_ms = board.now_ms + for_ms
    while final_score(board) is None and board.now_ms < end_ms:
        actions.append(player.send(board.screen))
        act(board.device, actions.popleft())
        board.run(LOOK_MS)
    return final_score(board)


def scores(game, new_player, *, late_ms=50, games=5):
    """The scores of several whole games on the stubs. `new_player` is given each one's seed."""
    bundle, board, found = bundle_targets([game]), Player(), []
    for seed in range(games):
        board.start(bundle, seed=seed)
        found.append(play(board, new_player(seed), late_ms=late_ms))
    board.close()
    return found


def lucky_scores(game, actions, *, games=5):
    """Like `scores`, for a player who does these things at random."""
    bundle, board, found = bundle_targets([game]), Player(), []
    for seed in range(games):
        board.start(bundle, seed=seed)
        player = RandomPlayer(seed, only=[as_input(action) for action in actions])
        for wait_ms in player.play(board.device, 300_000):
            board.run(wait_ms)
            if final_score(board) is not None:
                break
        found.append(final_score(board))
    board.close()
    return found


def cells(screen, *levels):
    return [cell for cell, level in screen.lit().items() if level in levels]


def do(action, ms):
    """Act, then keep still for a while. Gives back the screen as it is by then."""
    screen = yield action
    for _ in range(ms // LOOK_MS - 1):
        screen = yield None
    return screen


def next_frame(screen, action):
    fresh = yield action
    while fresh == screen:
        fresh = yield None
    return fresh


def steps(start, goal, walls):
    """The length of the shortest path round the walls."""
    seen, edge, length = {start}, [start], 0
    while edge and goal not in edge:
        edge = list({(x + dx, y + dy) for x, y in edge for dx, dy in WAYS.values()} - seen)
        edge = [(x, y) for x, y in edge if 0 <= x < 5 and 0 <= y < 5 and (x, y) not in walls]
        seen.update(edge)
        length += 1
    return length


def dot_collector():
    """Heads for the dot, but not through the cells next to the ghost."""
    screen = yield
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
        screen = yield from next_frame(screen, min(costs, key=costs.get))


def footballer():
    """Passes or runs away from the keeper's row, shoots when clear, and blocks a loose ball."""
    screen = yield
    while True:
        me, ball, rivals = cells(screen, 9), cells(screen, 3, 7), cells(screen, 2)
        if len(me) != 1 or not ball:
            screen = yield "flat"
            continue
        (x, y), (ball_x, ball_y) = me[0], ball[0]
        if (ball_x, ball_y) != (x + 1, y):
            screen = yield "up" if ball_y < y else "down" if ball_y > y else "flat"
            continue
        keeper_y = next((row for column, row in rivals if column == 4), y)
        mate = min(cells(screen, 5), key=lambda cell: math.dist(cell, (x, y)), default=(x, y))
        clear = all(row != y or column <= x for column, row in rivals)
        if clear and abs(keeper_y - y) >= 2 - x // 2:
            yield "flat"
            screen = yield from do("B", 400)
        elif abs(mate[1] - keeper_y) > max(1, abs(y - keeper_y)):
            yield "flat"
            screen = yield from do("A", 500)
        else:
            screen = yield "down" if y > keeper_y or (y == keeper_y and y < 2) else "up"


def gunner(left="A", right="B", fire="AB"):
    """Steps out from under a bomb, and otherwise gets under an alien and fires."""
    screen = yield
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


def hurdler(sprint=False):
    """Jumps when a rock is two LEDs away, or three once the last one came by quickly."""
    screen = yield
    if sprint:
        screen = yield from do("B", 200)
    while True:
        looks = 0
        while screen.pixel(4, 4) != 9:
            screen = yield None
        while screen.pixel(4, 4) == 9:
            looks += 1
            screen = yield None
        while looks > 3 and screen.pixel(3, 4) == 9:
            screen = yield None
        screen = yield from do("A", 200)


def paddler():
    """Keeps the left paddle level with the ball."""
    screen = yield
    while True:
        ball, paddle = cells(screen, 9), [y for x, y in cells(screen, 5) if x == 0]
        if ball and paddle and ball[0][1] not in paddle:
            screen = yield from do("A" if ball[0][1] < paddle[0] else "B", 250)
        else:
            screen = yield None
