import pytest
from breakout import aim, crack
from sprite import Sprite

from bench.players import cells, final_score, play, total
from bench.players.breakout import player
from tests.games.changes import changed


def test_a_brick_dims_and_then_goes():
    bricks = [Sprite(x, 0, brightness=3) for x in range(5)]
    crack(bricks[1], bricks)
    assert [brick.brightness for brick in bricks] == [3, 1, 3, 3, 3]
    crack(bricks[1], bricks)
    assert [brick.x for brick in bricks] == [0, 2, 3, 4]


@pytest.mark.parametrize(("x", "way"), [(0.6, -1), (1.4, -1), (1.5, 1), (2.4, 1)])
def test_each_half_of_the_bat_sends_the_ball_its_own_way(x, way):
    ball = Sprite(x, 3, vy=0.2)
    aim(ball, Sprite(1, 4, width=2), score=10)
    assert 0.08 <= ball.vx * way <= 0.16
    assert ball.vy == pytest.approx(-0.18)


def test_the_bat_stays_on_the_screen_and_three_misses_end_the_game(board):
    board.start("breakout")
    board.press("B", times=5)
    board.run(1500)
    assert cells(board.screen, 5) == [(3, 4), (4, 4)]
    board.run_until(lambda: final_score(board) is not None, within_ms=120_000)
    assert sum(note.hz == 220 for note in board.notes) == 3


def test_ten_hits_bring_a_new_wall(board):
    board.start("breakout")
    play(board, player(), late_ms=0, for_ms=60_000)
    rows = [frame.pixels.row(0) for frame in board.frames]
    again = rows.index("33333", next(at for at, row in enumerate(rows) if "1" in row))
    hits = [note for note in board.notes if note.hz == 880 and note.ms <= board.frames[again].ms]
    assert len(hits) == 10


@pytest.mark.parametrize(
    ("title", "screen"),
    [
        ("A wider bat", "33333:00900:00000:00000:05550"),
        ("Tougher bricks", "77777:00900:00000:00000:05500"),
    ],
)
def test_a_change_shows_while_the_player_gets_ready(board, title, screen):
    board.start(changed("breakout", title))
    board.run(500)
    assert board.screen == screen


@pytest.mark.slow
def test_skill_beats_luck():
    assert total("breakout", "person") > 3 * total("breakout", "mashing")
