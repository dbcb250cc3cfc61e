import random
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rally import gap, rebound, serve, take_turns
from sprite import Sprite


def paddles(y=1, height=3):
    return Sprite(0, y, height=height), Sprite(4, y, height=height)


@pytest.fixture(autouse=True, scope="module")
def seeded():
    with patch("rally.random", random.Random(0)):
        yield


def test_the_gap_is_between_centres():
    assert gap(Sprite(2, 4), Sprite(0, 1, height=2)) == 2.5
    assert gap(Sprite(2, 2), Sprite(0, 1, height=3)) == 0


@pytest.mark.parametrize(("y", "vy", "after"), [(-0.25, -0.5, 0.25), (4.25, 0.5, 3.75)])
def test_the_ball_bounces_off_the_top_and_the_bottom(y, vy, after):
    ball = Sprite(2, y, vx=0.25, vy=vy)
    assert rebound(ball, *paddles()) == 0
    assert (ball.y, ball.vx, ball.vy) == (after, 0.25, -vy)


@pytest.mark.parametrize(("x", "vx"), [(0.25, -0.25), (3.75, 0.25)])
def test_the_angle_depends_on_where_the_ball_hits(x, vx):
    balls = [Sprite(x, y, vx=vx) for y in (1, 1.5, 2, 2.5, 3)]
    for ball in balls:
        assert rebound(ball, *paddles()) == 0
        assert ball.vx * vx < 0
        assert abs(ball.vx) > abs(vx)
    slopes = [ball.vy for ball in balls]
    assert slopes == sorted(set(slopes))
    assert slopes[0] < 0 < slopes[-1]


@pytest.mark.parametrize(("x", "y", "side"), [(0.25, 0.25, -1), (3.5, 3.5, 1)])
def test_a_ball_that_is_drawn_beside_the_paddle_gets_past(x, y, side):
    assert rebound(Sprite(x, y, vx=side / 4), *paddles()) == side


@given(st.integers(-200, 200).filter(bool))
def test_no_speed_takes_the_ball_through_a_paddle_or_off_the_grid_of_32nds(speed):
    ball = Sprite(0, 0)
    serve(ball, speed / 32)
    for _ in range(300):
        ball.move()
        assert rebound(ball, *paddles(0, 5)) == 0
        assert 0.5 <= ball.x < 3.5
        assert 0 <= ball.y <= 4
        assert all(value * 32 % 1 == 0 for value in (ball.x, ball.y, ball.vx, ball.vy))


def test_serves_take_turns_and_the_first_goes_right():
    assert [take_turns(0.25, played) for played in range(3)] == [0.25, -0.25, 0.25]
