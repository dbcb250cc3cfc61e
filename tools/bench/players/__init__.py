"""Players who see only the LEDs, for the `fun` benchmark and the games' tests.

Each module here is named after a game, and has:

- `CONTROLS`, the actions that the game listens to. A masher picks from them, and so does a slip.
- `player()`, a generator that knows how to play. It is sent the screen once every LOOK_MS, and
  answers with a button, a tilt, a pin or None. `play` makes it late, and sometimes wrong.
- If its lowest score is the best, `points(seconds)`, what a try that long is worth.
- If the game has goals of its own, `goals(idle, mashing, person)`, which is given a list of
  Try for each and yields Figures.
"""

import importlib
import random
import re
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from typing import Literal, NamedTuple

from bitarcade.board import Board, Note, Screen
from bitarcade.board.inputs import CONTROLS, PRESS, TILT, Input
from bitarcade.bundling import bundle_targets
from bitarcade.testing import Player
from tests.board.random_player import RandomPlayer

LOOK_MS = 50
LATE_MS = 250
SLIPS = 0.05
"""The share of a person's actions that come out as another of the game's controls."""
LONGEST_MS = 600_000
WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1), "flat": (0, 0)}

Action = str | int | None
HOLDS: dict[Action, str] = {"hold A": "A", "hold B": "B"}
"""A player keeps that button down until it holds the other. A masher soon lets go."""
MASHERS_HOLD_MS = 600
Cell = tuple[int, int]
Moves = Generator[Action, Screen, None]
Step = Generator[Action, Screen, Screen]
Who = Literal["idle", "mashing", "person"]


class Try(NamedTuple):
    """One game, from its first frame to `game over`."""

    score: int
    seconds: float
    notes: list[Note]


# What a player is written with.


def cells(screen: Screen, *levels: int) -> list[Cell]:
    """Every (x, y) that has one of these brightnesses."""
    return [cell for cell, level in screen.lit().items() if level in levels]


def do(action: Action, ms: int) -> Step:
    """Act, then keep still for a while. Gives back the screen as it is by then."""
    screen = yield action
    for _ in range(ms // LOOK_MS - 1):
        screen = yield None
    return screen


def next_frame(screen: Screen, action: Action) -> Step:
    """Act, then keep still until the picture changes. Gives back the new one."""
    fresh = yield action
    while fresh == screen:
        fresh = yield None
    return fresh


# Letting one play.


def as_input(action: Action) -> Input:
    if action in HOLDS:
        return Input(PRESS, HOLDS[action], held_ms=MASHERS_HOLD_MS)
    kind = {"flat": TILT, "AB": PRESS, **CONTROLS}[str(action)]
    return Input(kind, str(action), held_ms=80)


def act(device: Board, action: Action) -> None:
    if action in HOLDS:
        device.release("B" if HOLDS[action] == "A" else "A")
        device.hold(HOLDS[action])
    elif action is not None:
        as_input(action).give(device)


def final_score(board: Player | Board) -> int | None:
    found = re.search(r"game over: (\d+)\n", board.printed)
    return int(found[1]) if found else None


def play(
    board: Player, player: Moves, *, late_ms: int = LATE_MS, for_ms: int = LONGEST_MS
) -> int | None:
    """Let a player loose until the game is over. Return the score, or None if time ran out."""
    next(player)
    actions: deque[Action] = deque([None] * (late_ms // LOOK_MS))
    end_ms = board.now_ms + for_ms
    while final_score(board) is None and board.now_ms < end_ms:
        actions.append(player.send(board.screen))
        act(board.device, actions.popleft())
        board.run(LOOK_MS)
    return final_score(board)


def clumsy(player: Moves, controls: Sequence[Action], seed: int) -> Moves:
    """The same player, who now and then works the wrong control."""
    chance = random.Random(seed)
    action = next(player)
    while True:
        if action is not None and chance.random() < SLIPS:
            action = chance.choice([other for other in controls if other != action])
        action = player.send((yield action))


def idle() -> Moves:
    while True:
        yield None


def mash(board: Player, controls: Sequence[Action], seed: int) -> None:
    """Work these controls at random until the game is over."""
    masher = RandomPlayer(seed, only=[as_input(action) for action in controls])
    for wait_ms in masher.play(board.device, LONGEST_MS):
        board.run(wait_ms)
        if final_score(board) is not None:
            return


def tries(game: str, who: Who, count: int) -> Iterator[Try]:
    """First tries at a game on the stubs, with the seeds 0, 1, 2 and so on."""
    knowing = importlib.import_module(f"{__name__}.{game}")
    bundle, board = bundle_targets([game]), Player()
    try:
        for seed in range(count):
            board.start(bundle, seed=seed)
            start_ms = board.now_ms
            if who == "mashing":
                mash(board, knowing.CONTROLS, seed)
            elif who == "person":
                play(board, clumsy(knowing.player(), knowing.CONTROLS, seed))
            else:
                play(board, idle())
            score = final_score(board)
            if score is None:
                raise TimeoutError(f"{game} never ended for the {who} player, with seed {seed}.")
            seconds = (board.now_ms - start_ms) / 1000
            points = knowing.points(seconds) if hasattr(knowing, "points") else score
            yield Try(points, seconds, board.notes)
    finally:
        board.close()


def total(game: str, who: Who, count: int = 5) -> int:
    """The scores of a few tries, added up."""
    return sum(one.score for one in tries(game, who, count))
