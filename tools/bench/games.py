"""Every game on the V1 firmware, from its menu: time to start, and free heap under random play.

Three games are played for ten minutes, and the rest for half a minute. To give any game the ten
minutes, name it: `python -m bench.games ghost runner`.
"""

import itertools
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor

from bench import Figure
from bitarcade.board import Board, power_on
from bitarcade.bundling import bundle_targets
from bitarcade.errors import BitarcadeError
from bitarcade.models import HEAP_FLOOR
from bitarcade.program import catalog
from tests.board.random_player import RandomPlayer

LONG_RUNS = ("apple", "universe", "pong")
SHORT_MS = 30_000
STRETCH_MS = 120_000
STRETCHES = 5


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


def mash(board: Board, ms: int, player: RandomPlayer) -> list[int]:
    """Play at random, and return the free heap after each input."""
    heaps = []
    for wait_ms in player.play(board, ms):
        board.run(wait_ms)
        if board.error:
            raise BitarcadeError(f"the game crashed: {board.error}")
        board.drain()
        heaps.append(board.free_heap() or 0)
    return heaps


def measure_game(game: catalog.Game, long: bool) -> list[Figure]:
    player = RandomPlayer(0)
    lengths = [STRETCH_MS] * STRETCHES if long else [SHORT_MS]
    with power_on(bundle_targets([game.bundle]), "v1") as board:
        seconds = start(board, game)
        heaps = [mash(board, ms, player) for ms in lengths]
    figures = [
        Figure(f"{game.name}: first frame", seconds, "s", at_most=2),
        Figure(f"{game.name}: least free heap", min(map(min, heaps)), "bytes", at_least=HEAP_FLOOR),
    ]
    if long:
        # The heap rises and falls with what the game is doing; a leak lowers even its peaks.
        # The first stretch is left out, because a game makes the things that it keeps in it.
        lost = max(heaps[1]) - max(heaps[-1])
        figures.append(Figure(f"{game.name}: heap lost by minute ten", lost, "bytes", at_most=0))
    return figures


def measure() -> Iterator[Figure]:
    games = catalog.games()
    # These figures are in virtual time, so sharing the machine does not change them.
    with ProcessPoolExecutor() as pool:
        for figures in pool.map(measure_game, games, [game.name in LONG_RUNS for game in games]):
            yield from figures


if __name__ == "__main__":
    for named in (game for game in catalog.games() if game.name in sys.argv):
        for figure in measure_game(named, long=True):
            print(f"{figure.name}: {figure.value:g} {figure.unit}", flush=True)
