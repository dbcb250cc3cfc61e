import pytest
from robots import RUN, hunt, new_robot, run
from sprite import Sprite

from bench.players import final_score, play, total
from bench.players.robots import player
from tests.games.changes import changed


@pytest.mark.parametrize(("you", "way"), [((4, 0), (-1, 0)), ((2, 3), (1, -1)), ((0, 1), (0, 1))])
def test_the_robot_goes_the_short_way_round(you, way):
    robot = Sprite(0, 0)
    hunt(robot, Sprite(*you), 1)
    assert (robot.vx, robot.vy) == way


def test_you_take_a_moment_to_start_and_to_stop():
    you = Sprite(0, 0, vx=RUN)
    run(you, (0, -1))
    assert (you.vx, you.vy) == (RUN / 2, -RUN / 2)


def test_a_robot_starts_three_steps_away_and_not_in_the_pit():
    starts = {(robot.x, robot.y) for robot in (new_robot(Sprite(0, 0)) for _ in range(500))}
    far = {(x, y) for x in range(5) for y in range(5) if min(x, 5 - x) + min(y, 5 - y) >= 3}
    assert starts == far - {(2, 2)}


def test_running_into_the_pit_costs_a_life(board):
    board.start("robots")
    board.set(x=700, y=-700)
    board.run_until(lambda: 220 in [note.hz for note in board.notes], within_ms=1000)


def test_points_past_the_best_score_ring_higher(board):
    board.start({**changed("robots", "One life"), "scores.txt": b"scores 1\nrobots 1\n"})
    score = play(board, player())
    assert score > 1
    assert [round(note.hz, -1) for note in board.notes] == [880] + [1320] * (score - 1) + [220]


def test_standing_still_loses_three_lives(board):
    board.start("robots")
    board.run_until(lambda: final_score(board) == 0, within_ms=30_000)
    assert [note.hz for note in board.notes] == [220] * 3


@pytest.mark.slow
def test_skill_beats_luck():
    assert total("robots", "person") > 3 * max(5, total("robots", "mashing"))
