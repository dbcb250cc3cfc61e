"""The rules of Pong's ball, shared by `pong` and `pong_radio`.

Paddles stand in columns 0 and 4. Every position and speed is a whole number of 32nds of an LED,
which both boards and the laptop work out exactly alike.
"""

import random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sprite import Sprite

SPEED_UP = 0.03125  # Each hit makes the ball this much faster, so that every rally ends.
PAST_LEFT = -1
PAST_RIGHT = 1


def snap(number: float) -> float:
    """The nearest 32nd."""
    return round(number * 32) / 32


def gap(ball: "Sprite", paddle: "Sprite") -> float:
    """Ball centre - paddle centre, in LEDs. More than 0 means that the ball is lower."""
    return ball.y - paddle.y - (paddle.height - 1) / 2


def take_turns(speed: float, points_played: int) -> float:
    """The vx to serve with. The first serve goes right, the next one left, and so on."""
    if points_played % 2 == 0:
        return speed
    return -speed


def serve(ball: "Sprite", vx: float) -> None:
    """Start from the middle, at a random angle."""
    ball.x = ball.y = 2
    ball.vx = vx
    ball.vy = random.randint(-4, 4) / 32


def rebound(ball: "Sprite", left: "Sprite", right: "Sprite") -> int:
    """After a move, bounce the ball off the top, the bottom and the paddles.

    Return PAST_LEFT or PAST_RIGHT if it got past that paddle, or else 0.
    """
    while not 0 <= ball.y <= 4:  # edges.bounce does this too, but costs a V1 400 bytes.
        ball.y = -ball.y if ball.y < 0 else 8 - ball.y
        ball.vy = -ball.vy
    if 0.5 <= ball.x < 3.5:
        return 0
    side = PAST_RIGHT if ball.x > 2 else PAST_LEFT
    paddle = right if side == PAST_RIGHT else left
    # Go by the LEDs that are lit, so that what looks like a hit is one.
    if not 0 <= (ball.y + 0.5) // 1 - (paddle.y + 0.5) // 1 < paddle.height:
        ball.x = paddle.x
        return side
    ball.x = 2 + side * 1.25
    speed = min(abs(ball.vx) + SPEED_UP, 1)
    ball.vx = -side * speed
    # The further from the paddle's centre, the steeper. A small wobble breaks up dull rallies.
    ball.vy = snap(gap(ball, paddle) * speed) + random.randint(-1, 1) / 32
    return 0
