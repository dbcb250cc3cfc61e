import random
from itertools import pairwise
from unittest.mock import patch

import pytest
import runner
from controls import A
from sprite import Sprite

from bench.players import cells, final_score, play, total
from bench.players.runner import player


def ranges(seed):
    chance = random.Random(seed)
    with patch("runner.random", chance), patch("skyline.random", chance):
        return [runner.mountains(near) for near in (1, 2, 3)]


def columns(layer):
    picture = layer.picture
    return ["".join(str(picture.get_pixel(x, y)) for y in range(5)) for x in range(picture.width())]


@pytest.mark.parametrize("seed", range(20))
def test_nearer_ranges_are_brighter_and_faster_with_trees_and_clouds_in_place(seed):
    far, middle, near = ranges(seed)
    assert far.depth > middle.depth > near.depth == 1
    assert {column[1:].lstrip("0").strip("1") for column in columns(far)} == {""}
    assert {column[0] for column in columns(far)} == {"0", str(runner.CLOUD)}
    assert {column.lstrip("0").strip("2") for column in columns(middle)} == {""}
    grass = [column.lstrip("0") for column in columns(near)]
    assert set(grass) <= {"4", "44", "54", "544", "45", "5"}
    assert {"54", "544"} & set(grass), "no tree on the skyline"
    assert any(column.endswith("5") for column in grass), "no tree on the grass"


def test_the_mountains_differ_from_run_to_run():
    assert len({str([columns(layer) for layer in ranges(seed)]) for seed in range(20)}) == 20


def test_a_jump_reaches_the_birds_and_cannot_be_repeated_in_the_air():
    jumper, heights = Sprite(0, 4), []
    while not heights or jumper.y < 4:
        runner.steer(jumper, A)
        jumper.move()
        heights.append(jumper.y)
    assert (min(heights), heights[-1], len(heights)) == (1.5, 4, 11)


def test_only_the_danger_is_at_full_brightness_and_scenery_is_far_dimmer(board):
    board.start("runner", seed=1)
    play(board, player(), late_ms=100, for_ms=15_000)
    assert final_score(board) is None
    for frame in board.frames:
        assert len(cells(frame.pixels, 7)) == 1
        assert [y for _, y in cells(frame.pixels, 9)] in ([], [2], [4])
        assert not cells(frame.pixels, 6, 8)


def test_standing_still_ends_at_the_first_rock(board):
    board.start("runner")
    board.run_until(lambda: final_score(board) == 0, within_ms=3000)
    board.run(100)
    board.expect("..... ..... ..... ..... 9....")


def slides(keys):
    """How many LEDs each range slid by, nearest first, up to the first rock's approach."""
    keys, lefts = iter(keys), []

    def tick(sprites, ms, steer, camera):
        sprites[0].move()
        sprites[1].x = 999
        lefts[:] = [camera.x // layer.depth for layer in sprites[2:]]
        return next(keys)

    with patch("runner.tick", tick), pytest.raises(StopIteration):
        runner.run()
    return lefts


def test_all_three_ranges_speed_up_when_you_sprint():
    assert slides([0] * 64) == [16, 8, 4]
    assert slides([runner.B] + [0] * 63) == [28, 14, 7]
    assert slides([runner.B, runner.B] + [0] * 62) == [16, 8, 4]


def test_sprinting_scores_double(board):
    board.start("runner", seed=4)
    score = play(board, player(sprint=True), late_ms=250)
    assert score == 2 * sum(note.hz == 880 for note in board.notes) > 0


def test_dangers_come_at_you_faster_and_faster(board):
    board.start("runner", seed=1)
    play(board, player(), late_ms=100, for_ms=45_000)
    entered, crossings = 0, []
    for before, after in pairwise(board.frames):
        was, now = ([x for x, _ in cells(frame.pixels, 9)] for frame in (before, after))
        if now == [4] != was:
            entered = after.ms
        if now == [1] != was:
            crossings.append(after.ms - entered)
    assert crossings[-1] < crossings[0] * 0.6


def test_skill_beats_luck():
    assert total("runner", "person") > 4 * total("runner", "mashing")
