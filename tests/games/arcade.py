"""What the tests of every game share: getting to it through the menu, and mashing buttons."""

import functools
import itertools

from bitarcade.bundling import bundle_targets
from bitarcade.program import catalog
from bitarcade.testing import as_screen

GAMES = catalog.games()
HEAP_FLOOR = 2048


@functools.cache
def built(bundle):
    return bundle_targets([bundle])


def browse_to(board, game, seed=0):
    """Switch on with the game's whole bundle, and press A until its icon shows."""
    board.start(built(game.bundle), seed=seed)
    board.press("A", times=catalog.bundles()[game.bundle].index(game.name))
    board.expect(game.icon, within_ms=1000)


def choose(board, game):
    """Press B, and run to the game's first frame. Return that frame's index and its delay."""
    pressed_ms, seen = board.now_ms, len(board.frames)

    def first():
        shapes = [frame.pixels.lit().keys() for frame in board.frames[seen - 1 :]]
        changes = enumerate(itertools.pairwise(shapes), seen)
        return next((index for index, (old, new) in changes if new and new != old), None)

    board.device.press("B")
    board.run_until(first, within_ms=4000)
    return first(), board.frames[first()].ms - pressed_ms


def leave(board, game):
    """Hold A+B, and expect the first icon of the menu."""
    board.press("AB", ms=1400)
    first = catalog.bundles()[game.bundle][0]
    icon = next(other.icon for other in GAMES if other.name == first)
    board.expect(as_screen(icon), within_ms=2000)


def mash(board, ms, player):
    """Let a RandomPlayer play for this long. Return the least free heap that was seen, or None."""
    heaps = []
    for wait_ms in player.play(board.device, ms):
        board.run(wait_ms)
        heaps.append(board.free_heap())
    return None if None in heaps else min(heaps)
