import random

import pytest
from aiming import TOP_SPEED, aim_with
from rally import rebound, serve
from sprite import Sprite


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("speed", [4, 6, 8])
def test_the_rule_is_asked_once_a_shot_and_told_exactly_when_the_ball_arrives(side, speed):
    walls = Sprite(0, 0, height=5), Sprite(4, 0, height=5)
    ball, promised, arrived = Sprite(2, 2), [], []
    rule = aim_with(lambda ball_y, ball_vy, ticks: promised.append(now + ticks) or 2)
    random.seed(1)
    serve(ball, speed / 32)
    for now in range(300):
        rule(walls[side], ball, 1)
        ball.move()
        old_vx = ball.vx
        rebound(ball, *walls)
        if ball.vx != old_vx and (old_vx > 0) == side:
            arrived.append(now + 1)
    assert len(arrived) > 10
    assert promised[: len(arrived)] == arrived


@pytest.mark.parametrize(("row", "rests_at"), [(4, 3.125), (0.5, 0.375), (1.6, 1)])
def test_the_paddle_goes_to_the_row_no_faster_than_its_top_speed(row, rests_at):
    paddle, ball = Sprite(0, 1, height=2), Sprite(3, 2, vx=-0.125)
    rule = aim_with(lambda *ball: row)
    for _ in range(8):
        rule(paddle, ball, 1)
        assert abs(paddle.vy) <= TOP_SPEED
        paddle.move()
    assert paddle.y == rests_at


def test_a_new_match_asks_again_though_its_serve_is_the_same():
    asked = []
    rule = aim_with(lambda *ball: asked.append(ball) or 2)
    for _ in range(2):
        rule(Sprite(4, 1), Sprite(2, 2, vx=0.25), 1)
    assert asked == [(2, 0, 6)] * 2
