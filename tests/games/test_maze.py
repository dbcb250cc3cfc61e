import pytest
from maze import roll
from tiles import Tiles

from bench.players import final_score, play, total
from bench.players.maze import player
from tests.games.changes import changed


@pytest.mark.parametrize(
    ("slope", "place"),
    [((0, 0), (1, 0)), ((-1, 0), (0, 0)), ((1, 0), (1, 0)), ((1, 1), (1, 1)), ((0, -1), (1, 0))],
)
def test_the_marble_takes_the_open_way_and_never_leaves_the_maze(slope, place):
    assert roll(Tiles(["oM#", "#.#"], {}), 1, 0, slope) == place


def test_the_last_gem_ends_it_and_the_time_is_kept_as_a_lowest_score(board):
    board.start("maze")
    tenths = play(board, player())
    assert [note.hz for note in board.notes] == [880] * 4
    assert tenths == pytest.approx((board.now_ms - board.frames[0].ms - 1000) / 100, abs=2)
    assert board.files()["scores.txt"] == b"scores 1\nmaze:lowest %d\n" % (10**9 - tenths)


def test_running_out_of_time_keeps_no_time(board):
    board.start(changed("maze", "Ten seconds"))
    board.run_until(lambda: final_score(board) == 0, within_ms=11_500)
    assert "scores.txt" not in board.files()


@pytest.mark.slow
def test_skill_beats_luck():
    assert total("maze", "person") > 3 * max(5, total("maze", "mashing"))
