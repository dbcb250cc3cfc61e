"""`bounce_off`."""

import copy
import itertools
import math
from fractions import Fraction

import pytest
from collision import bounce_off, touching
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from picture import Picture
from sprite import Sprite
from wrap import wrap_round

from tests.lib.test_touching import sprites

sizes = st.integers(1, 3)


@pytest.mark.parametrize("speed", [0.05, 0.125, 0.15, 0.25, 0.5, 1, 1.5, 2, 7, 100])
@pytest.mark.parametrize(
    ("dx", "dy"), [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, -1)]
)
def test_it_bounces_once_at_any_speed_off_any_face_or_corner(speed, dx, dy):
    brick, ball = Sprite(2, 2), Sprite(2 - 2 * dx, 2 - 2 * dy, vx=dx * speed, vy=dy * speed)
    hits = 0
    for _ in range(60):
        ball.move()
        hits += (bounce_off(ball, brick) is brick) + (bounce_off(ball, brick) is brick)
        assert not touching(ball, brick)
    assert (hits, ball.vx, ball.vy) == (1, -dx * speed, -dy * speed)


def cells_passed(x, y, vx, vy):
    """The cells that a point goes through in one move, in order, worked out exactly."""
    times = {Fraction(0), Fraction(1)}
    for at, speed in (x, vx), (y, vy):
        if speed:
            times |= {(line + Fraction(1, 2) - at) / speed for line in range(-12, 13)}
    times = sorted(time for time in times if 0 <= time <= 1)
    middles = [(one + two) / 2 for one, two in itertools.pairwise(times)]
    return [(round(x + vx * time), round(y + vy * time)) for time in middles]


# Odd sixteenths and even ones keep a move from starting or ending exactly between two cells.
starts = st.integers(-16, 24).map(lambda n: Fraction(2 * n + 1, 16))
on_screen = st.tuples(*[st.integers(-4, 19).map(lambda n: Fraction(2 * n + 1, 16))] * 2)
speeds = st.integers(-40, 40).map(lambda n: Fraction(n, 8))


@settings(max_examples=150)
@given(starts, starts, speeds, speeds, sizes, sizes, sizes)
def test_it_leaves_by_the_face_that_its_path_met(x, y, vx, vy, width, height, size):
    wall = Sprite(1, 1, width=width, height=height)
    path = cells_passed(x, y, vx, vy)
    inside = [touching(Sprite(*cell, width=size, height=size), wall) for cell in path]
    assume(not inside[0])
    ball = Sprite(float(x), float(y), 9, float(vx), float(vy), size, size)
    ball.move()
    assert (bounce_off(ball, wall) is wall) == any(inside)
    if any(inside):
        before, entered = path[inside.index(True) - 1], path[inside.index(True)]
        assert math.dist((ball.x, ball.y), before) <= 0.5
        assert not touching(ball, wall)
        assert ball.vx == (vx if before[0] == entered[0] or level(before[0], size, width) else -vx)
        assert ball.vy == (vy if before[1] == entered[1] or level(before[1], size, height) else -vy)


@settings(max_examples=150)
@given(sprites, sprites, on_screen, on_screen, st.booleans())
def test_it_meets_pictures_and_wrapped_sprites_just_where_they_are_touching(
    ball, thing, start, end, wrapped
):
    def touches_from(cell):
        there = copy.copy(ball)
        there.x, there.y = cell
        return touching(there, thing)

    (x, y), vx, vy = start, end[0] - start[0], end[1] - start[1]
    path = cells_passed(x, y, vx, vy)
    if wrapped:
        wrap_round(thing)
    assume(not touches_from(path[0]))
    ball.x, ball.y, ball.vx, ball.vy = map(float, (x + vx, y + vy, vx, vy))
    assert bool(bounce_off(ball, thing)) == any(map(touches_from, path))
    assert not touching(ball, thing)


@pytest.mark.parametrize(
    ("shape", "x", "vx", "after"),
    [
        ("909:999", 2, 0, (3, 0, -1)),  # Down into the cup.
        ("909", 2, 0, (4, 0, 1)),  # Through the hole.
        ("999", -1, 1, (2, 1, -1)),  # Where two LEDs join is no corner.
    ],
)
def test_a_picture_has_the_faces_that_it_is_drawn_with(shape, x, vx, after):
    picture, ball = Picture(1, 3, shape), Sprite(x, 0, vx=vx, vy=1)
    for _ in range(4):
        ball.move()
        if bounce_off(ball, picture):
            break
    assert (ball.y, ball.vx, ball.vy) == after


def test_the_part_that_has_wrapped_round_bounces_whichever_is_the_ball():
    for falls in 0, 1:
        pair = [Sprite(0, 2), Sprite(4, 2, width=2)]
        wrap_round(pair[1])
        ball, thing = pair[falls], pair[1 - falls]
        ball.vy = 1
        assert bounce_off(ball, thing) is thing
        assert (ball.y, ball.vy) == (1, -1)


@pytest.mark.parametrize("vx", [0.15, 0.5, 1, -0.15, -0.5, -1])
@pytest.mark.parametrize("column", range(5))
def test_a_ball_that_is_wrapped_first_never_gets_through_a_post(vx, column):
    post, ball = Sprite(column, 2), Sprite((column + 2) % 5, 2, vx=vx)
    bounces = 0
    for _ in range(100):
        ball.move()
        wrap_round(ball)
        bounces += bounce_off(ball, post) is post
        assert not touching(ball, post)
    assert bounces >= 3


def level(cell, size, length):
    return 1 - size < cell < 1 + length


@given(st.floats(-6, 6), st.floats(-6, 6), st.booleans())
def test_a_ball_never_gets_out_of_a_box(vx, vy, as_list):
    walls = [Sprite(-1, y, width=7) for y in (-1, 5)] + [Sprite(x, -1, height=7) for x in (-1, 5)]
    if not as_list:  # Asked one by one, a ball faster than this could meet a later wall first.
        vx, vy = vx / 25, vy / 25
    ball = Sprite(2, 1, vx=vx, vy=vy)
    for _ in range(50):
        ball.move()
        for asked in [walls] if as_list else walls:
            bounce_off(ball, asked)
        assert max(abs(ball.x - 2), abs(ball.y - 2)) < 2.51
    assert (abs(ball.vx), abs(ball.vy)) == (abs(vx), abs(vy))


def test_of_a_list_it_meets_the_nearest_that_is_not_hidden_or_itself():
    ball, bricks = Sprite(2, 4, vy=-5), [Sprite(2, 0), Sprite(2, 1), Sprite(2, 2, brightness=0)]
    ball.move()
    assert bounce_off(ball, [ball, *bricks]) is bricks[1]
    assert (ball.y, ball.vy) == (2, 5)


@pytest.mark.parametrize("vx", [0, 0.1, -0.1])
def test_a_bat_that_runs_into_the_ball_pushes_it_ahead(vx):
    bat, ball = Sprite(0, 4, width=2, vx=1), Sprite(2, 4, vx=vx)
    for _ in range(3):
        bat.move()
        ball.move()
        assert bounce_off(ball, bat)
        assert (ball.x, ball.vx) == (bat.x + 2, abs(vx))


def test_a_ball_served_from_inside_the_bat_is_let_out():
    bat, ball = Sprite(1, 4, width=2), Sprite(1, 4, vx=0.05, vy=-0.1)
    for _ in range(20):
        ball.move()
        assert not bounce_off(ball, bat)
