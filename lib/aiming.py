"""A Pong player who looks once at each shot, chooses a row, and goes to wait there."""

import math

from rally import snap
from vector import clamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from sprite import Sprite

LEFT_FACE = 0.46875  # `rally.rebound` tries a paddle once the ball's x has got this far.
RIGHT_FACE = 3.5
TOP_SPEED = 0.5  # LEDs a tick.
NEAR_ENOUGH = 0.375  # Stopping just short hits the ball off centre, which sends it back steeply.


def aim_with(choose_row: "Callable") -> "Callable":
    """A rule for either paddle of `pong.match`.

    As each shot sets off towards the paddle, `choose_row(ball_y, ball_vy, ticks)` is asked where
    to wait. The ball will arrive in that many ticks.
    """
    row = 2
    shot = None

    def rule(paddle: "Sprite", ball: "Sprite", level: int) -> None:
        nonlocal row, shot
        ticks = math.ceil((clamp(paddle.x, LEFT_FACE, RIGHT_FACE) - ball.x) / ball.vx)
        # Every hit and serve changes the ball's vx, and every match has a new ball.
        if ticks > 0 and shot != (ball, ball.vx):
            row = choose_row(ball.y, ball.vy, ticks)  # page: decision by choose_row
        shot = ball, ball.vx
        gap = row - paddle.y - (paddle.height - 1) / 2
        gap -= clamp(gap, -NEAR_ENOUGH, NEAR_ENOUGH)
        paddle.vy = snap(clamp(gap, -TOP_SPEED, TOP_SPEED))

    return rule
