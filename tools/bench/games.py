"""Every game on the V1 firmware, from its menu: time to start, and free heap over ten minutes."""

import itertools
import random
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor

from bitarcade.board import Board, power_on
from bitarcade.board.motion import TILTS
from bitarcade.bundling import bundle_targets, catalog
from bitarcade.errors import BitarcadeError

from bench import Result

PLAY_MS = 600_000
SETTLED_MS = 120_000
"""By now a game has been through its score screen, and so has made all that it keeps."""
HEAP_FLOOR = 2048
BLOCK_NOISE = 128
"""The most free heap in a stretch depends a little on the moments at which it is read."""


def start(board: Board, game: catalog.Game) -> float:
    """Browse to the game and choose it. Return the seconds from B going down to its first frame."""
    board.run(1500)
    for _ in range(catalog.bundles()[game.bundle].index(game.name)):
        board.press("A")
        board.run(250)
    board.run(250)
    board.drain()
    pressed_ms, icon = board.now_ms, board.screen
    board.press("B")
    board.run(4000)
    shapes = [icon.lit().keys(), *(frame.pixels.lit().keys() for frame in board.frames)]
    for frame, (old, new) in zip(board.frames, itertools.pairwise(shapes), strict=True):
        if new and new != old:
            return (frame.ms - pressed_ms) / 1000
    raise BitarcadeError(f"{game.name} showed nothing.")


def mash(board: Board, ms: int, luck: random.Random) -> list[int]:
    """Play at random, and return the free heap after each input."""
    end_ms, heaps = board.now_ms + ms, []
    while board.now_ms < end_ms:
        board.press(luck.choice(["A", "B", "A", "B", "AB"]))
        if luck.random() < 0.2:
            board.tilt(luck.choice(list(TILTS)))
        board.run(luck.randint(250, 600))
        if board.error:
            raise BitarcadeError(f"the game crashed: {board.error}")
        board.drain()
        heaps.append(board.free_heap() or 0)
    return heaps


def measure_game(game: catalog.Game) -> list[Result]:
    luck = random.Random(0)
    with power_on(bundle_targets([game.bundle]), "v1") as board:
        seconds = start(board, game)
        stretches = [mash(board, SETTLED_MS, luck) for _ in range(PLAY_MS // SETTLED_MS)]
    lost = max(stretches[1]) - max(stretches[-1])
    return [
        Result(f"{game.name}: first frame", seconds, "s", at_most=2),
        Result(f"{game.name}: least free heap", min(map(min, stretches)), "bytes", HEAP_FLOOR),
        Result(f"{game.name}: heap lost by minute ten", lost, "bytes", at_most=BLOCK_NOISE),
    ]


def measure() -> Iterator[Result]:
    # These figures are in virtual time, so sharing the machine does not change them.
    with ProcessPoolExecutor() as pool:
        for results in pool.map(measure_game, catalog.games()):
            yield from results
