import math
import random

import pytest
from chase import velocity
from ghost import STEP_TICKS, TICK_MS, ghost_speed, is_open, move_dot, step
from sprite import Sprite

from bench.players import cells, final_score, play, total
from bench.players.ghost import player

WALLS = [(1, 1), (3, 1), (1, 3), (3, 3)]


def test_tilt_runs_until_the_edge_and_a_press_takes_one_step(board):
    board.start("ghost")
    board.press("B")
    board.run(400)
    assert cells(board.screen, 9) == [(1, 4)]
    board.press("A", times=3)
    board.run(400)
    assert cells(board.screen, 9) == [(0, 4)]
    board.tilt("up")
    board.run(1800)
    assert cells(board.screen, 9) == [(0, 0)]


@pytest.mark.parametrize(
    ("start", "way", "end"),
    [
        ((1, 4), (0, -1), (1, 4)),
        ((0, 4), (-1, 1), (0, 4)),
        ((0, 3), (1, -1), (0, 2)),
        ((0, 2), (1, -1), (1, 2)),
        ((0, 2), (0, -1), (0, 1)),
    ],
    ids=["a wall", "the edges", "along a wall", "into the gap", "straight on"],
)
def test_a_step_goes_one_way_and_never_into_a_wall(start, way, end):
    player = Sprite(*start)
    step(player, *way)
    assert (player.x, player.y) == end


def test_a_dot_turns_up_anywhere_but_in_a_wall_or_under_you():
    random.seed(0)
    places = set()
    for _ in range(300):
        dot = Sprite(2, 2)
        move_dot(dot, Sprite(2, 2))
        places.add((dot.x, dot.y))
    assert len(places) == 20
    assert all(is_open(*place) and place != (2, 2) for place in places)


def test_only_the_ghost_flashes(board):
    board.start("ghost")
    board.run(1000)
    levels = ["".join(sorted(map(str, frame.pixels.lit().values()))) for frame in board.frames]
    assert levels[:4] == ["1111479", "111149"] * 2


def test_the_ghost_comes_straight_through_the_walls(board):
    board.start("ghost")
    board.run_until(lambda: final_score(board) == 0, within_ms=15_000)
    trail = dict.fromkeys(cell for frame in board.frames for cell in cells(frame.pixels, 7))
    assert {(3, 1), (2, 2), (1, 3)} <= set(trail)
    assert all(abs(x + y - 4) <= 1 for x, y in trail)
    seconds = (board.now_ms - board.frames[0].ms) / 1000
    across, _ = velocity(math.pi / 4, ghost_speed(0))
    assert seconds == pytest.approx(3.5 / across * TICK_MS / 1000, abs=0.7)


def test_each_dot_beeps_and_is_never_in_a_wall(board):
    board.start("ghost", seed=4)
    score = play(board, player())
    assert score == sum(note.hz == 880 for note in board.notes) > 3
    assert not {cell for frame in board.frames for cell in cells(frame.pixels, 4)} & set(WALLS)


def test_each_dot_makes_the_ghost_faster():
    assert ghost_speed(0) < ghost_speed(1) < ghost_speed(20) < 1


def test_a_first_speed_of_32_is_half_of_yours(monkeypatch):
    monkeypatch.setattr("ghost.FIRST_SPEED", 32)
    assert ghost_speed(0) * STEP_TICKS == 0.5


def test_skill_beats_luck():
    assert total("ghost", "person") > 4 * total("ghost", "mashing") + 10
