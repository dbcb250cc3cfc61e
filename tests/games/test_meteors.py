import pytest
from collision import hits
from combos import A_WHILE_B, B_WHILE_A
from controls import AB, A, B
from meteors import FLY, GONE, fire, fly
from sprite import Sprite

from bench.players import cells, final_score, total
from tests.games.changes import changed


@pytest.mark.parametrize(("buttons", "vx"), [(0, 0), (A, -FLY), (B, FLY), (AB, 0)])
def test_one_held_button_flies(buttons, vx):
    ship = Sprite(2, 4, vx=1)
    fly(ship, buttons)
    assert ship.vx == vx


def test_only_two_buttons_fire():
    for key in 0, A, B, AB, A_WHILE_B, B_WHILE_A:
        bullet = Sprite(0, GONE)
        fire(bullet, Sprite(3, 4), key)
        assert (bullet.x, bullet.y) == ((0, GONE) if key in (0, A, B) else (3, 4))


@pytest.mark.parametrize("x", [1.5, 2, 2.49])
def test_a_bullet_hits_what_is_drawn_straight_above_the_ship(x):
    bullet = Sprite(0, GONE, vy=-1)
    fire(bullet, Sprite(x, 4), AB)
    bullet.move()
    assert hits(bullet, Sprite(2, 3))


def test_a_tap_fires_while_the_other_button_holds_the_ship_at_the_edge(board):
    board.start("meteors")
    board.device.hold("B")
    board.run(1000)
    board.press("A")
    board.run_until(lambda: cells(board.screen, 6) == [(4, 1)], within_ms=500)
    assert cells(board.screen, 9) == [(4, 4)]


def test_each_hit_chips_the_meteor_and_the_third_scores(board):
    board.start("meteors")
    board.press("A", ms=250)
    board.run(1500)
    sizes = []
    for _ in range(3):
        sizes.append(len(cells(board.screen, 3)))
        board.press("AB")
        board.run(500)
    assert sizes == [4, 3, 1]
    assert play_out(board) == 1


def play_out(board):
    board.run_until(lambda: final_score(board) is not None, within_ms=120_000)
    return final_score(board)


def test_a_ship_is_safe_in_a_pictures_dark_part(board):
    board.start(changed("meteors", "A split meteor"))
    board.run_until(lambda: board.screen.row(4) == "03930", within_ms=9000)
    assert final_score(board) is None


@pytest.mark.slow
def test_skill_beats_luck():
    assert total("meteors", "person") > 3 * max(5, total("meteors", "mashing"))
