import pytest
from crossing import drift, is_safe
from sprite import Sprite

from bench.players import cells, final_score, play, total
from bench.players.crossing import player
from tests.games.changes import changed


@pytest.mark.parametrize(
    ("row", "safe"), [(0, [4]), (1, [0, 1, 2]), (2, [0, 1, 2, 3, 4]), (3, [0, 1, 4])]
)
def test_the_road_and_the_water_have_opposite_rules(row, safe):
    car, log, pad = Sprite(2, 3, width=2), Sprite(0, 1, width=3), Sprite(4, 0)
    assert [x for x in range(5) if is_safe(Sprite(x, row), car, log, pad)] == safe


@pytest.mark.parametrize(("row", "x"), [(1, 1), (2, 0)])
def test_the_log_carries_only_a_frog_that_is_on_it(row, x):
    log, frog = Sprite(0, 1, width=3), Sprite(0, row)
    drift(log, frog)
    assert (log.x, frog.x) == (1, x)


@pytest.mark.parametrize(("hops", "seconds"), [(0, 40), (1, 32)])
def test_time_ends_the_game_and_an_accident_costs_some(board, hops, seconds):
    board.start("crossing")
    board.run(1000)
    board.press("AB", times=hops)
    board.run_until(lambda: final_score(board) == 0, within_ms=45_000)
    assert (board.now_ms - board.frames[0].ms) / 1000 == pytest.approx(seconds, abs=1)


@pytest.mark.parametrize(("title", "row"), [(None, "60006"), ("A lorry", "66006")])
def test_a_car_shows_on_both_edges_as_it_wraps(board, title, row):
    board.start(changed("crossing", title) if title else "crossing")
    board.run_until(lambda: board.screen.row(3) == row, within_ms=6000)


def test_a_slippery_log_leaves_the_frog_behind(board):
    board.start(changed("crossing", "A slippery log"), seed=1)
    play(board, player(), for_ms=15_000)
    frogs = {cell for frame in board.frames for cell in cells(frame.pixels, 9)}
    assert {cell for cell in frogs if cell[1] == 1} == {(2, 1)}


@pytest.mark.slow
def test_skill_beats_luck():
    assert total("crossing", "person") > 3 * max(5, total("crossing", "mashing"))
