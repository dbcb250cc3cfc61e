import itertools
import statistics
from functools import partial

import pytest

from tests.board.emulator.shortcuts.oracle import STALE_BYTES, differences, pair
from tests.board.random_player import RandomPlayer
from tests.games.arcade import GAMES, built

FIRST_INPUT_MS, END_MS = 1500, 5000
NUDGES_MS = (0, 9, 17, 31)
"""An input at the very edge of a tick can fall on either side, and the two games then part. So
all the inputs are moved a little, on both boards, until none is at an edge."""
SAMPLE_MS = 20
"""A V2's first look at the accelerometer waits for a sample, and may just miss one."""
PINNED_BYTES = {("v1", "apple_ai"): 176, ("v2", "bounce"): 176, ("v2", "crossing"): 288}
"""Games whose free heap differs by more than STALE_BYTES, though their frames agree."""


def played(board, nudge_ms):
    """The free heap every so often, and out of step with the game."""
    for move in RandomPlayer(seed=1).script(FIRST_INPUT_MS + nudge_ms, END_MS):
        board.at(move.at_ms, partial(move.give, board))
    heaps = []
    while board.now_ms < END_MS:
        board.run(37)
        heaps.append(board.free_heap())
    # pong_radio's packets hold `running_time()`.
    board.radio = [sent._replace(packet=sent.packet._replace(payload=b"")) for sent in board.radio]
    return heaps


@pytest.mark.slow
@pytest.mark.parametrize("name", [game.name for game in GAMES])
@pytest.mark.parametrize("model", ["v1", "v2"])
def test_both_ways_play_the_same_game(model, name):
    for allow_lag, nudge_ms in itertools.product((False, True), NUDGES_MS):
        fast, plain = pair(model, built(name), seed=3)
        with fast, plain:
            for board in (fast, plain):
                board.run(FIRST_INPUT_MS)
            # A missed sample makes every tick late, and then the inputs must be too.
            lag_ms = plain.frames[0].ms - fast.frames[0].ms if allow_lag else 0
            heaps = [
                played(fast, nudge_ms + max(-lag_ms, 0)),
                played(plain, nudge_ms + max(lag_ms, 0)),
            ]
            found = differences(fast, plain, SAMPLE_MS)
        if not found:
            break
    assert not found
    assert plain.frames
    assert plain.error is None
    # A single look may catch a list half built on one board, and finished on the other.
    ours, theirs = map(statistics.quantiles, heaps)
    assert ours == pytest.approx(theirs, abs=PINNED_BYTES.get((model, name), STALE_BYTES))
