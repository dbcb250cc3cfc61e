from itertools import pairwise

import pytest
from invaders import drop_bomb, has_lost, march, march_ticks, new_wave, shoot_down
from sprite import Sprite

from bench.players import act, cells, final_score, play, total
from bench.players.invaders import player

CONTROLS = [("A", "B", "AB"), (0, 1, 2)]


def tap(board, action, times=1):
    for _ in range(times):
        act(board.device, action)
        board.run(250)


@pytest.mark.parametrize(("left", "right", "fire"), CONTROLS)
def test_the_ship_moves_and_stops_at_the_edges(board, left, right, fire):
    board.start("invaders")
    tap(board, right, times=3)
    assert cells(board.screen, 6) == [(4, 4)]
    tap(board, left, times=5)
    assert cells(board.screen, 6) == [(0, 4)]


@pytest.mark.boards("stubs", "v1", "v2")
@pytest.mark.parametrize("fire", ["AB", 2])
def test_a_hit_takes_the_bullet_and_one_alien_off_the_screen(board, fire):
    board.start("invaders")
    tap(board, fire)
    board.run(500)
    assert [frame.pixels for frame in board.frames] == [
        "33300:33300:00000:00000:00600",
        "33300:33300:00000:00900:00600",
        "33300:33300:00900:00000:00600",
        "33300:33000:00000:00000:00600",
    ]


def test_aliens_step_sideways_then_down_and_back():
    aliens = [Sprite(2, 0), Sprite(3, 1)]
    way, trail = 1, []
    for _ in range(7):
        way = march(aliens, way)
        trail.append((aliens[0].x, aliens[0].y))
    assert trail == [(3, 0), (3, 1), (2, 1), (1, 1), (0, 1), (0, 2), (1, 2)]


def test_a_miss_changes_nothing():
    aliens, bullet = [Sprite(1, 1)], Sprite(2, 1)
    assert shoot_down(aliens, bullet) == 0
    assert (len(aliens), bullet.y) == (1, 1)


def test_a_hit_scores_one_and_parks_the_bullet():
    aliens, bullet = new_wave(), Sprite(2, 1)
    assert shoot_down(aliens, bullet) == 1
    assert {(alien.x, alien.y) for alien in aliens} == {(0, 0), (1, 0), (2, 0), (0, 1), (1, 1)}
    assert bullet.y < 0


def test_a_bomb_or_any_alien_on_the_ground_loses():
    ship, miss = Sprite(2, 4), Sprite(3, 4)
    assert not has_lost(ship, miss, [Sprite(2, 3)])
    assert has_lost(ship, Sprite(2, 3.5), [])
    assert has_lost(ship, miss, [Sprite(0, 4), Sprite(0, 3)])


@pytest.mark.parametrize(
    ("bomb_y", "alien_y", "drops"), [(6, 1, True), (6, 2, False), (3, 1, False)]
)
def test_one_bomb_falls_at_a_time_and_only_from_high_up(bomb_y, alien_y, drops):
    bomb = Sprite(0, bomb_y)
    drop_bomb(bomb, Sprite(3, alien_y))
    assert (bomb.x, bomb.y) == ((3, alien_y) if drops else (0, bomb_y))


def test_the_pace_changes_between_waves_and_has_a_limit():
    assert [march_ticks(score) for score in (0, 5, 6, 12, 600)] == [15, 15, 13, 11, 3]


@pytest.mark.parametrize(("seed", "last_row"), [(0, "00633"), (1, "00900")], ids=["land", "bomb"])
def test_a_landing_or_a_bomb_ends_the_game(board, seed, last_row):
    board.start("invaders", seed=seed)
    board.run_until(lambda: final_score(board) == 0, within_ms=15_000)
    board.run(100)
    assert board.screen.row(4) == last_row


def test_each_wave_marches_faster(board):
    board.start("invaders", seed=0)
    assert play(board, player(0, 1, 2), late_ms=100) > 24
    # A march is the only change that lights an alien's LED, so the shortest gap is the pace.
    waves = [[]]
    for before, after in pairwise(board.frames):
        old, new = set(cells(before.pixels, 3)), set(cells(after.pixels, 3))
        if len(new) == 6 and len(old) < 2:
            waves.append([after.ms])
        elif new - old - set(cells(before.pixels, 9)):
            waves[-1].append(after.ms)
    paces = [min(b - a for a, b in pairwise(wave)) for wave in waves[:4]]
    assert all(later < earlier - 50 for earlier, later in pairwise(paces))


@pytest.mark.slow
def test_skill_beats_luck():
    assert total("invaders", "person", 10) > 2 * total("invaders", "mashing", 10)


def test_holding_the_fire_button_fires_again_and_again(board):
    board.start("invaders")
    board.touch(2, ms=1400)
    assert [note.hz for note in board.notes] == [880] * 2
