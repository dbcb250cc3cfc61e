import math

import pytest
from chase import chase, velocity
from hypothesis import given
from hypothesis import strategies as st
from nearest import closest
from sprite import Sprite

places = st.integers(-640, 640).map(lambda n: n / 64)
cells = st.tuples(st.integers(-9, 9), st.integers(-9, 9))


@pytest.mark.parametrize(
    ("target", "vector"),
    [
        ((3, 4), (0.375, 0.5)),
        ((-3, 4), (-0.375, 0.5)),
        ((-3, -4), (-0.375, -0.5)),
        ((3, -4), (0.375, -0.5)),
        ((0, 2), (0, 0.625)),
        ((0, -2), (0, -0.625)),
        ((2, 0), (0.625, 0)),
        ((-2, 0), (-0.625, 0)),
        ((0, 0), (0, 0)),
        ((0.25, 0), (0.25, 0)),
    ],
)
def test_the_hunter_heads_for_the_target_from_any_side(target, vector):
    hunter = Sprite(1, 2, vx=9, vy=9)
    chase(hunter, 1 + target[0], 2 + target[1], 0.625)
    assert (hunter.vx, hunter.vy) == vector


@given(st.floats(-7, 7), st.floats(0, 2))
def test_the_speed_is_the_same_at_every_angle(angle, speed):
    assert math.hypot(*velocity(angle, speed)) == pytest.approx(speed, abs=1 / 90)


@given(places, places, st.integers(1, 128))
def test_the_hunter_gets_closer_every_tick_and_lands_exactly(x, y, pace):
    hunter = Sprite(0, 0)
    while gap := math.dist((hunter.x, hunter.y), (x, y)):
        chase(hunter, x, y, pace / 64)
        hunter.move()
        assert math.dist((hunter.x, hunter.y), (x, y)) < gap


@pytest.mark.boards("stubs", "v1", "v2")
def test_a_board_works_out_the_same_velocities_as_a_laptop(board):
    program = """
from chase import chase
from sprite import Sprite
hunter = Sprite(0, 0)
for x in range(-4, 5):
    for y in range(-4, 5):
        chase(hunter, x * 0.75, y * 0.75, (9 + x * x + y) / 64)
        print(int(hunter.vx * 64), int(hunter.vy * 64))
"""
    expected = ""
    hunter = Sprite(0, 0)
    for x in range(-4, 5):
        for y in range(-4, 5):
            chase(hunter, x * 0.75, y * 0.75, (9 + x * x + y) / 64)
            expected += f"{int(hunter.vx * 64)} {int(hunter.vy * 64)}\n"
    board.start({"main.py": program})
    board.run_until(lambda: board.device.finished)
    assert board.printed == expected


def test_closest_goes_by_the_straight_line_and_not_by_steps():
    diagonal, straight = Sprite(2, 2), Sprite(3, 0)
    assert closest([straight, diagonal], Sprite(0, 0)) is diagonal


def test_the_target_is_its_own_closest_only_when_alone():
    me, mate = Sprite(0, 0), Sprite(4, 4)
    assert closest([me, mate], me) is mate
    assert closest([me], me) is me
    assert closest([], me) is me


@given(st.lists(cells, min_size=1), cells)
def test_closest_is_the_first_with_the_smallest_square(spots, spot):
    team = [Sprite(*place) for place in spots]
    best = min(team, key=lambda one: (one.x - spot[0]) ** 2 + (one.y - spot[1]) ** 2)
    assert closest(team, Sprite(*spot)) is best
