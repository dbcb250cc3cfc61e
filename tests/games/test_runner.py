import math
import random
from itertools import pairwise

import pytest
import runner
from controls import A
from sprite import Sprite

from bench.players import cells, final_score, play, total
from bench.players.runner import player
from bitarcade.bundling import bundle_targets


def ranges(seed):
    random.seed(seed)
    return runner.scenery()


def columns(layer):
    picture = layer.picture
    return ["".join(str(picture.get_pixel(x, y)) for y in range(5)) for x in range(picture.width())]


@pytest.mark.parametrize("seed", range(20))
def test_nearer_ranges_are_brighter_and_faster_with_trees_and_clouds_in_place(seed):
    near, middle, far = ranges(seed)
    assert far.depth > middle.depth > near.depth == 1
    assert {column[1:].lstrip("0").strip("1") for column in columns(far)} == {""}
    assert {column[0] for column in columns(far)} == {"0", "1"}, "no clouds"
    assert {column.lstrip("0").strip("2") for column in columns(middle)} == {""}
    grass = [column.lstrip("0") for column in columns(near)]
    assert set(grass) <= {"", "3", "33", "1"}
    assert "33" in grass, "no tree on the skyline"
    assert any(column.endswith("1") for column in grass), "no tree on the grass"


def test_most_of_the_screen_is_dark(board):
    runner, lit = bundle_targets(["runner"]), []
    for seed in range(10):
        board.start(runner, seed=seed)
        board.run(4000)
        lit += [len(frame.pixels.lit()) for frame in board.frames]
    assert sum(lit) / len(lit) < 11


def test_the_mountains_differ_from_run_to_run():
    assert len({str([columns(layer) for layer in ranges(seed)]) for seed in range(20)}) == 20


def test_a_jump_reaches_the_birds_and_cannot_be_repeated_in_the_air():
    jumper, heights = Sprite(0, runner.STANDING), []
    while not heights or jumper.y < runner.STANDING:
        runner.steer(jumper, A)
        jumper.move()
        heights.append(jumper.y)
    assert (min(heights), heights[-1], len(heights)) == (0.5, 3, 11)


@pytest.mark.parametrize("x", [-0.75, -0.5, 0, 0.25, 0.5])
@pytest.mark.parametrize("y", [0.5, 1.25, 2, 2.25, 2.75, 3])
@pytest.mark.parametrize("row", [runner.ROCK, runner.BIRD])
def test_a_crash_is_what_the_leds_show(x, y, row):
    left, top = math.floor(x + 0.5), math.floor(y + 0.5)
    assert runner.crashed(Sprite(0, y), Sprite(x, row)) == (left == 0 and row in (top, top + 1))


def test_points_and_sprinting_speed_you_up_as_far_as_a_limit():
    assert runner.speed(0, False) < runner.speed(1, False) < runner.speed(1, True)
    assert runner.speed(1000, True) == 1


def test_you_are_two_steady_lights_a_danger_flashes_and_scenery_is_far_dimmer(board):
    board.start("runner", seed=1)
    play(board, player(), for_ms=15_000)
    assert {note.hz for note in board.notes} == {880}
    flashes = []
    for frame in board.frames:
        assert set(frame.pixels) <= set("01239:")
        assert "99" in frame.pixels.column(0)
        flashes.append([y for x, y in cells(frame.pixels, 9) if x > 0])
    assert {*map(tuple, flashes)} <= {(), (2,), (4,)} and [4] in flashes
    assert not any(old and new for old, new in pairwise(flashes))


def test_standing_still_loses_a_life_at_each_rock_but_lasts_ten_seconds(board):
    board.start("runner")
    board.expect("999.. ...9. .99.. 9.... 9999.", within_ms=5000)  # Two lives left.
    board.run_until(lambda: final_score(board) is not None, within_ms=30_000)
    assert sum(note.hz == 220 for note in board.notes) == runner.LIVES
    assert board.now_ms - board.frames[0].ms > 10_000


@pytest.mark.parametrize(("presses", "seconds"), [(0, 4.3), (1, 2.9), (2, 4.3)])
def test_b_switches_between_jogging_and_sprinting(board, presses, seconds):
    board.start("runner")
    board.press("B", presses)
    board.run_until(lambda: board.notes)
    assert (board.now_ms - board.frames[0].ms) / 1000 == pytest.approx(seconds, abs=0.15)


def test_sprinting_scores_double(board):
    board.start("runner", seed=4)
    score = play(board, player(sprint=True))
    assert score == 2 * sum(note.hz == 880 for note in board.notes) > 0


def test_dangers_come_at_you_faster_and_faster(board):
    board.start("runner", seed=1)
    play(board, player(), for_ms=90_000)
    crossings = [[]]  # For each danger, when it was seen ahead of you.
    for frame in board.frames:
        if len(cells(frame.pixels, 9)) == 3:
            if crossings[-1] and frame.ms - crossings[-1][-1] > 300:
                crossings.append([])
            crossings[-1].append(frame.ms)
    first, last = crossings[0], crossings[-2]
    assert last[-1] - last[0] < (first[-1] - first[0]) * 0.6


@pytest.mark.slow
def test_skill_beats_luck():
    assert total("runner", "person") > 4 * total("runner", "mashing")
