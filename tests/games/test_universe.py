import random

import pytest
import universe
from controls import A, B
from pins import PIN0
from sprite import Sprite
from universe import GAUGE, ROCK, SHIP, STAR

from bench.players import act, cells, total, tries
from bench.players.universe import CONTROLS, TREASURE, player
from bitarcade.paths import GAMES

TICK_MS = universe.SLOWEST_MS
SOURCE = (GAMES / "universe.py").read_text(encoding="utf-8")
BY_DISPLAY_OFFSET = {"main.py": SOURCE.replace("OPPOSITE_VECTOR = True", "OPPOSITE_VECTOR = False")}


def test_a_button_beats_a_tilt():
    ways = [universe.course(key, tilt_y=1) for key in (A, B, PIN0, 0)]
    assert ways == [(-1, 0), (1, 0), (0, -1), (0, 1)]


def test_what_is_left_behind_turns_up_ahead():
    rock = Sprite(6, 15)
    universe.come_round([rock], Sprite(10, 10), size=8)
    assert (rock.x, rock.y) == (14, 7)


@pytest.mark.parametrize(("treasure", "place"), [((17, 11), (12, 11)), ((9, 3), (9, 8))])
def test_the_hint_is_as_near_to_the_treasure_as_the_screen_goes(treasure, place):
    hint = Sprite(0, 0)
    universe.point_hint(hint, Sprite(10, 10), Sprite(*treasure))
    assert (hint.x, hint.y) == place


def test_the_gauge_loses_an_led_every_three_ticks():
    widths = [universe.fuel_gauge(Sprite(2, 2), fuel).width for fuel in range(16, 0, -1)]
    assert widths == [0, 5, 5, 5, 4, 4, 4, 3, 3, 3, 2, 2, 2, 1, 1, 1]


def test_only_a_rock_on_the_ships_own_cell_is_a_crash():
    assert not universe.crashed(Sprite(2, 2), [Sprite(2, 1), Sprite(3, 2)])
    assert universe.crashed(Sprite(2, 2), [Sprite(2, 1), Sprite(2, 2)])


def test_a_new_treasure_is_out_of_sight():
    for _ in range(200):
        treasure = Sprite(2, 2)
        universe.hide(treasure)
        universe.come_round([treasure], Sprite(2, 2), universe.WORLD)
        assert treasure.x not in range(5)


def test_space_speeds_up_to_a_limit():
    assert [universe.tick_ms(score) for score in (0, 1, 99)] == [550, 530, 200]


def test_the_hint_flashes_and_the_treasure_in_view_is_steady(board):
    board.start("universe")
    board.expect("...1. 1.... ..7.. .1... ....9")
    board.press("B")
    board.run(7 * TICK_MS)
    seen = [cells(frame.pixels, TREASURE) for frame in board.frames]
    assert seen == [[(4, 4)], [], [(4, 4)], [], [(4, 4)], [(4, 4)], [(3, 4)], [(2, 4)]]


@pytest.mark.parametrize(
    ("verb", "what", "way"),
    [
        ("press", "A", (-1, 0)),
        ("press", "B", (1, 0)),
        ("touch", 0, (0, -1)),
        ("touch", 1, (0, 1)),
        ("tilt", "up", (0, -1)),
        ("tilt", "down", (0, 1)),
    ],
)
def test_steering_moves_the_world_the_other_way(board, verb, what, way):
    board.start("universe")
    board.press("B")
    board.run_until(lambda: cells(board.screen, ROCK) == [(3, 1)])
    getattr(board, verb)(what)
    board.run_until(lambda: cells(board.screen, ROCK) != [(3, 1)])
    assert cells(board.screen, ROCK) == [(3 - way[0], 1 - way[1])]
    assert cells(board.screen, SHIP) == [(2, 2)]


def test_stars_stream_past_at_every_tick_and_are_harmless(board):
    board.start("universe")
    board.touch(1)
    board.run(TICK_MS)
    board.press("A")  # Along the row of a star.
    board.run(12 * TICK_MS)
    stars = [set(cells(frame.pixels, STAR)) for frame in board.frames]
    assert len(stars) == 14 and all(stars)
    assert any((1, 2) in shown for shown in stars)
    assert board.printed == ""


def test_the_gauge_shrinks_with_a_beep_a_tick_until_the_fuel_is_gone(board):
    board.start("universe")
    board.run(universe.FUEL * TICK_MS - 100)
    assert board.printed == ""
    widths = [len(cells(frame.pixels, GAUGE)) for frame in board.frames]
    assert list(dict.fromkeys(width for width in widths if width)) in (
        [5, 4, 3, 2, 1],
        [4, 5, 3, 2, 1],  # The hint flashes over its right-hand end.
    )
    assert all(cells(frame.pixels, SHIP) for frame in board.frames)
    assert len(board.notes) == universe.LOW_FUEL
    board.run(200)
    assert board.printed == "game over: 0\n"


def test_flying_into_a_rock_ends_the_game(board):
    board.start("universe")
    board.touch(0)
    board.run(TICK_MS - 100)
    board.press("B")
    board.run(4 * TICK_MS)
    assert board.printed == "game over: 0\n"


@pytest.mark.slow
def test_skill_counts_and_a_first_try_lasts():
    person = list(tries("universe", "person", 5))
    assert min(one.seconds for one in person) >= 10
    assert sum(one.score for one in person) > 25
    assert total("universe", "mashing") + total("universe", "idle") <= 2


def frames_of_a_flight(board, opposite_vector, seed):
    """A prompt pilot flies for a while, and then every control is worked at random."""
    # One program serves both, so that it loads as fast and each input lands in the same tick.
    code = SOURCE.replace("OPPOSITE_VECTOR = True", 'OPPOSITE_VECTOR = open("way").read() == "1"')
    assert code != SOURCE
    board.start({"main.py": code, "way": "1" if opposite_vector else "0"}, seed=seed)
    pilot, chance = player(), random.Random(seed)
    next(pilot)
    for look in range(1000):
        flailing = look > 600 and look % 5 == 0
        action = chance.choice([*CONTROLS, 0, 1]) if flailing else pilot.send(board.screen)
        act(board.device, action)
        board.run(50)
    assert any(note.hz == 880 for note in board.notes)
    return [frame.pixels for frame in board.frames]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.slow
def test_both_methods_draw_the_same_frames(board, seed):
    by_opposite_vector = frames_of_a_flight(board, True, seed)
    assert frames_of_a_flight(board, False, seed) == by_opposite_vector


@pytest.mark.parametrize(("opposite_vector", "speeds"), [(True, (0, -1)), (False, (1, 0))])
def test_the_constant_decides_whether_the_ship_really_moves(monkeypatch, opposite_vector, speeds):
    ship, rock = Sprite(2, 2), Sprite(5, 1)
    monkeypatch.setattr(universe, "OPPOSITE_VECTOR", opposite_vector)
    monkeypatch.setattr(universe, "space", [rock])
    universe.steer(ship, B)
    assert (ship.vx, rock.vx) == speeds


@pytest.mark.boards("v1")
@pytest.mark.slow
def test_the_display_offset_method_runs_on_a_board_too(board, tmp_path):
    assert BY_DISPLAY_OFFSET["main.py"] != SOURCE
    (tmp_path / "mine.py").write_text(BY_DISPLAY_OFFSET["main.py"], encoding="utf-8")
    board.start(tmp_path / "mine.py")
    board.press("B")
    board.expect("...1. 5.... ..7.. .1... ....9", within_ms=6 * TICK_MS)
