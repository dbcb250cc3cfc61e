"""Makes each change that the action games' pages suggest, and looks for what they promise."""

import itertools

import pytest

from bench.players import cells, final_score
from bitarcade.program.changes import changes_of
from tests.games.changes import changed

pytestmark = pytest.mark.slow
GAMES = ("ghost", "football", "invaders", "runner", "pong_radio")


def two_boards(board, program):
    other = board.partner("stubs")
    for seed, player in enumerate((board, other)):
        player.start(program, seed=seed)
    for player in (board, other):
        player.press("B")
    return other


def seen(board, *levels):
    """Each cell that has had one of these brightnesses, in order of appearance."""
    frames = (frame.pixels for frame in board.frames)
    return list(dict.fromkeys(cell for screen in frames for cell in cells(screen, *levels)))


@pytest.mark.boards("v1")
@pytest.mark.parametrize(
    ("game", "title"), [(game, title) for game in GAMES for title in changes_of(game)]
)
def test_a_changed_copy_runs_on_a_v1(board, tmp_path, game, title):
    copy = tmp_path / f"my_{game}.py"
    copy.write_text(changed(game, title)["main.py"], encoding="utf-8")
    if game == "pong_radio":
        two_boards(board, copy)
    else:
        board.start(copy)
        board.press("A")
    board.run(4000)
    assert len(board.frames) > 3


def test_a_fast_ghost(board):
    board.start(changed("ghost", "A fast ghost"))
    board.run_until(lambda: final_score(board) == 0, within_ms=4500)


def test_a_maze_of_corridors(board):
    board.start(changed("ghost", "A maze of corridors"))
    assert cells(board.screen, 1) == [(x, y) for y in (1, 3) for x in (1, 2, 3)]


def test_a_ghost_that_guards_the_dot(board):
    board.start(changed("ghost", "Guard the dot"))
    dot = cells(board.screen, 4)
    board.run(20_000)
    board.device.drain()
    board.run(2000)
    assert seen(board, 7) == dot


def test_four_footballers(board):
    board.start(changed("football", "Four players"), seed=1)
    assert len(cells(board.screen, 2, 5)) == 4


def test_a_slow_pass_takes_longer_to_hand_over_control(board):
    took = []
    for program in ("football", changed("football", "A slow pass")):
        board.start(program, seed=7)
        board.run(1250)  # The players get ready.
        passer = cells(board.screen, 5)
        board.press("A")
        board.run_until(lambda passer=passer: cells(board.screen, 5) not in (passer, []))
        took.append(board.now_ms - board.frames[0].ms)
    assert took[1] > took[0] + 100


def test_a_keeper_who_stays_in_the_middle(board):
    board.start(changed("football", "A lazy keeper"), seed=2)
    board.run(3500)
    board.run_until(lambda: cells(board.screen, 7), within_ms=250)
    assert board.screen.column(4) == "00700"


def test_eight_aliens(board):
    board.start(changed("invaders", "Eight aliens"))
    board.expect("3333. 3333. ..... ..... ..6..")


def test_a_bullet_that_carries_on(board):
    board.start(changed("invaders", "A bullet that carries on"))
    board.press("AB")
    board.expect("33... 33... ..... ..... ..6..", within_ms=800)


def test_faster_bombs(board):
    lived = []
    for program in ("invaders", changed("invaders", "Faster bombs")):
        board.start(program, seed=1)
        board.run_until(lambda: final_score(board) == 0)
        lived.append(board.now_ms - board.frames[0].ms)
    assert lived[1] < lived[0] - 300


def test_without_parallax_the_whole_view_slides_as_one(board):
    board.start(changed("runner", "No parallax"))
    board.run(1000)
    assert len(board.frames) > 2
    for old, new in itertools.pairwise(frame.pixels for frame in board.frames):
        assert [old.column(x) for x in (2, 3, 4)] == [new.column(x) for x in (1, 2, 3)]


def test_only_parabolas():
    names = {"__name__": "runner"}
    exec(changed("runner", "Only parabolas")["main.py"], names)
    degrees = []
    names["polynomial_curve"] = lambda degree: degrees.append(degree) or [0, 1]
    for _ in range(20):
        names["random_curve"]()
    assert degrees == [2] * 20


def test_lower_gravity(board):
    board.start(changed("runner", "Lower gravity"))
    board.press("A")
    board.run(1200)
    assert (0, 0) in seen(board, 9)


def test_tiny_paddles(board):
    two_boards(board, changed("pong_radio", "Tiny paddles"))
    board.expect("..... 5...5 ..9.. ..... .....", within_ms=2000)


def test_sudden_death(board):
    other = two_boards(board, changed("pong_radio", "Sudden death"))
    board.run_until(lambda: board.printed and other.printed, within_ms=60_000)
    assert {final_score(board), final_score(other)} == {0, 1}


def test_without_the_mirror_the_ball_goes_the_same_way_on_both(board):
    other = two_boards(board, changed("pong_radio", "No mirror"))
    board.run_until(lambda: cells(board.screen, 5) and cells(board.screen, 9)[0][0] != 2)
    board.run(150)
    assert cells(other.screen, 9)[0][0] == cells(board.screen, 9)[0][0] == 3
