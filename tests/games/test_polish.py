"""The games give a moment to get ready, and end with a tune."""

import pytest

from bench.players import final_score
from bitarcade.bundling import bundle_targets
from bitarcade.paths import GAMES

ENDS = """from scores import game_over
from sound import end_tune
for score in 3, 2:
    game_over("mine", score, end_tune)
"""


@pytest.mark.parametrize(
    ("game", "safe_ms"),
    [
        *((game, 3800) for game in ("apple", "ghost", "invaders", "runner", "universe")),
        *((game, 2000) for game in ("football", "pong")),  # These forgive two misses.
        *((game, 3000) for game in ("snake", "crossing", "platformer", "orchard")),
        *((game, 3000) for game in ("maze", "meteors", "robots", "orchard_ai")),
        ("breakout", 2000),
        pytest.param(GAMES / "starter", 3000, id="starter"),
    ],
)
def test_nothing_is_lost_at_once_and_the_end_has_a_tune(board, game, safe_ms):
    bundle = bundle_targets([game])
    for seed in range(5):
        board.start(bundle, seed=seed)
        board.run(safe_ms)
        assert 220 not in [note.hz for note in board.notes]
    board.run_until(lambda: final_score(board) is not None, within_ms=120_000)
    before = len(board.notes)
    board.run(2000)
    assert len(board.notes) >= before + 3


@pytest.mark.boards("stubs", "v1", "v2")
def test_the_tune_rises_for_a_new_best_and_otherwise_falls(board):
    board.start({"main.py": ENDS})
    board.run(2000)
    best = [note.hz for note in board.notes]
    board.press("AB")
    board.run(2000)
    worse = [note.hz for note in board.notes[len(best) :]]
    assert best == sorted(set(best)) and worse == sorted(set(worse), reverse=True)
    assert (len(best), len(worse)) == (4, 3)


def test_a_muted_board_plays_no_tune(board):
    board.start({"main.py": ENDS, "mute": b""})
    board.run(2000)
    assert (board.printed, board.notes) == ("game over: 3\n", [])
