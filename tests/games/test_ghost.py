import math

import pytest
from ghost import ghost_speed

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
    board.run(1400)
    assert cells(board.screen, 9) == [(0, 0)]


def test_a_wall_stops_you(board):
    board.start("ghost")
    board.press("B")
    board.run(400)
    board.tilt("up")
    board.run(1000)
    assert cells(board.screen, 9) == [(1, 4)]


def test_tilting_at_a_corner_slides_into_the_next_gap(board):
    board.start("ghost")
    board.tilt("up")
    board.run_until(lambda: board.screen.pixel(0, 3) == 9)
    board.device.set_acceleration(700, -700, -200)
    board.run(600)
    assert cells(board.screen, 9) == [(1, 2)]


def test_the_ghost_comes_straight_through_the_walls(board):
    board.start("ghost")
    board.run_until(lambda: final_score(board) == 0, within_ms=12_000)
    trail = dict.fromkeys(cell for frame in board.frames for cell in cells(frame.pixels, 3, 7))
    assert {(3, 1), (2, 2), (1, 3)} <= set(trail)
    assert all(abs(x + y - 4) <= 1 for x, y in trail)
    seconds = (board.now_ms - board.frames[0].ms) / 1000
    assert seconds == pytest.approx(math.hypot(3.5, 3.5) / (4 * ghost_speed(0)), abs=0.7)


def test_each_dot_beeps_and_is_never_in_a_wall(board):
    board.start("ghost", seed=4)
    score = play(board, player(), late_ms=100)
    assert score == sum(note.hz == 880 for note in board.notes) > 3
    assert not {cell for frame in board.frames for cell in cells(frame.pixels, 5)} & set(WALLS)


def test_each_dot_makes_the_ghost_faster():
    assert ghost_speed(0) < ghost_speed(1) < ghost_speed(20) < 1


def test_skill_beats_luck(board):
    skill = 0
    for seed in range(5):
        board.start("ghost", seed=seed)
        skill += play(board, player(), late_ms=50)
    assert skill > 4 * total("ghost", "mashing") + 10
