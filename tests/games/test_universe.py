import contextlib
import random
from unittest.mock import patch

import loop
import pytest
import universe
from controls import AB, A, B
from hypothesis import given, settings
from hypothesis import strategies as st
from pins import PIN0, PIN1

from bitarcade.board import Screen
from bitarcade.paths import GAMES

SHIP, TREASURE, ROCK, HINT = 7, 9, 4, 2
WAYS = {A: (-1, 0), B: (1, 0), PIN0: (0, -1), PIN1: (0, 1)}


def where(screen, brightness):
    return [place for place, level in screen.lit().items() if level == brightness]


def pilot(screen, last):
    """Head for the treasure or its hint, by a way with no rock next, without turning back."""
    goal = (where(screen, TREASURE) or where(screen, HINT) or [(4, 2)])[0]

    def cost(action):
        x, y = (2 + step for step in WAYS[action])
        back = (2 - x, 2 - y) == WAYS.get(last)
        return screen.pixel(x, y) == ROCK, back, (goal[0] - x) ** 2 + (goal[1] - y) ** 2

    return min(WAYS, key=cost)


class Canvas(dict):
    """Stands in for both the off-screen Image and the display."""

    def __init__(self):
        self.frames = []

    def fill(self, brightness):
        self.clear()

    def set_pixel(self, x, y, brightness):
        self[x, y] = brightness

    def show(self, image):
        rows = ("".join(str(self.get((x, y), 0)) for x in range(5)) for y in range(5))
        self.frames.append(Screen(":".join(rows)))


def fly(seed, inputs, opposite_vector=False):
    """Play one game, with a (key, tilt) for each tick. With the key None, the pilot chooses.

    Return the frames, and the score if the game ended.
    """
    canvas, inputs, keys, tilts, score = Canvas(), iter(inputs), [0], [], None

    def wait(ms):
        key, tilt_y = next(inputs)
        tilts.append((0, tilt_y))
        keys.append(pilot(canvas.frames[-1], keys[-1]) if key is None else key)
        return keys[-1]

    fakes = {"tilt": tilts.pop, "beep": lambda *note: None, "random": random.Random(seed)}
    with (
        patch.multiple(universe, OPPOSITE_VECTOR=opposite_vector, **fakes),
        patch.multiple(loop, wait=wait, display=canvas, _screen=canvas),
        contextlib.suppress(StopIteration),
    ):
        score = universe.explore()
    return canvas.frames, score


def test_the_hint_points_to_a_treasure_that_is_seven_right_and_two_down(board):
    board.start("universe")
    board.expect("..... ..... ..7.. ..... ....2")
    board.press("B")
    board.run(4 * 450)
    assert not where(board.screen, TREASURE)
    board.run(450)
    assert where(board.screen, TREASURE) == [(4, 4)]
    assert not where(board.screen, HINT)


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
    board.run_until(lambda: where(board.screen, ROCK) == [(3, 1)])
    getattr(board, verb)(what)
    board.run_until(lambda: where(board.screen, ROCK) != [(3, 1)])
    assert where(board.screen, ROCK) == [(3 - way[0], 1 - way[1])]
    assert where(board.screen, SHIP) == [(2, 2)]


def test_the_ship_blinks_and_then_runs_out_of_fuel(board):
    board.start("universe")
    board.run(19_000)
    assert board.printed == ""
    assert {bool(where(frame.pixels, SHIP)) for frame in board.frames} == {True, False}
    board.run(2000)
    assert board.printed == "game over: 0\n"


def test_flying_into_a_rock_ends_the_game(board):
    board.start("universe")
    board.touch(0)
    board.run(300)
    board.press("B")
    board.run(2000)
    assert board.printed == "game over: 0\n"


def test_following_the_hint_finds_treasure_after_treasure():
    scores = [fly(seed, [(None, 0)] * 150 + [(0, 0)] * 500)[1] for seed in range(20)]
    assert sorted(scores)[5] >= 8


inputs = st.tuples(st.sampled_from([None, None, None, 0, AB, *WAYS]), st.sampled_from([0, -1, 1]))


@settings(max_examples=100)
@given(st.integers(0, 999), st.integers(0, 80), st.lists(inputs, min_size=10, max_size=100))
def test_both_methods_draw_the_same_frames_for_any_input(seed, head_start, script):
    script = [(None, 0)] * head_start + script
    assert fly(seed, script, opposite_vector=True) == fly(seed, script, opposite_vector=False)


@pytest.mark.parametrize(("opposite_vector", "ship_x"), [(True, 2), (False, 5)])
def test_the_constant_decides_whether_the_ship_really_moves(opposite_vector, ship_x):
    fly(0, [(B, 0)] * 3, opposite_vector)
    assert universe.sprites[0].x == ship_x


@pytest.mark.boards("v1")
def test_the_display_offset_method_runs_on_a_board_too(board):
    source = (GAMES / "universe.py").read_text(encoding="utf-8")
    switched = source.replace("OPPOSITE_VECTOR = True", "OPPOSITE_VECTOR = False")
    assert switched != source
    board.start({"main.py": switched})
    board.press("B")
    board.expect("..... 4.... ..7.. ..... ....9", within_ms=2500)
