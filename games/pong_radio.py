"""Pong for two players on two boards. Pick the same court letter; the first to five points wins.

Controls: A changes the letter and B joins. Then A moves your paddle (on the left) up, B down.
"""

import radio
from controls import A, B, wait
from loop import tick
from microbit import display
from pairing import HOST, choose_court, pair, receive
from rally import rebound, serve
from scores import game_over
from sound import beep
from sprite import Sprite

ICON = "00900:09090:50005:50905:00000"

TICK_MS = 100
POINTS_TO_WIN = 5
PADDLE = 2  # Its height.
BALL_SPEED = 0.1875  # In LEDs a tick.
PAUSE_TICKS = 15  # After each point.
QUIET_TICKS = 8  # After this long without a packet the point is played again...
GONE_TICKS = 30  # ...and after this long, your partner has gone.


def steer(paddle: Sprite, key: int) -> None:
    paddle.vy = (key == B and paddle.y < 5 - PADDLE) - (key == A and paddle.y > 0)


def match(host: bool) -> int:
    """Play a match, and return your points.

    Only the host moves the ball and keeps the score. Every packet holds the whole picture, so the
    next one makes up for any that is lost.
    """
    mine = Sprite(0, 1, 5, 0, 0, 1, PADDLE)
    theirs = Sprite(4, 1, 5, 0, 0, 1, PADDLE)
    ball = Sprite(2, 2)
    # The points are two dim bars that grow down from the top.
    won = Sprite(1, 0, 1, 0, 0, 1, 0)
    lost = Sprite(3, 0, 1, 0, 0, 1, 0)
    pause = PAUSE_TICKS
    silence = points = 0
    while silence < GONE_TICKS and (pause or max(won.height, lost.height) < POINTS_TO_WIN):
        tick([mine, theirs, ball, won, lost], TICK_MS, steer)
        silence += 1
        for packet in receive(5):
            silence = 0
            theirs.y = packet[0]
            if not host:
                _, ball.x, ball.y, won.height, lost.height = packet

        if pause:
            pause -= 1
            if host and not pause:
                serve(ball, BALL_SPEED if points % 2 else -BALL_SPEED)
        elif host:
            past = rebound(ball, mine, theirs)
            won.height += past > 0
            lost.height += past < 0
        # Stop for a point, and also for a partner who cannot see the ball.
        if points < won.height + lost.height or silence == QUIET_TICKS:
            points = won.height + lost.height
            ball.vx = ball.vy = 0
            pause = PAUSE_TICKS
            beep(880 if ball.x > 2 else 220)

        # Your partner sees it all in a mirror, with their own paddle on the left.
        x = 4 - int(ball.x + 0.5)
        radio.send_bytes(bytes((int(mine.y), x, int(ball.y + 0.5), lost.height, won.height)))
    # Won, Lost, or a question mark if the match broke off.
    display.show(
        "W" if won.height == POINTS_TO_WIN else "L" if lost.height == POINTS_TO_WIN else "?"
    )
    wait(1000)
    return won.height


def play() -> None:
    court = 0
    while True:
        court = choose_court(court)
        role = pair(court)
        if role:
            game_over("pong_radio", match(role == HOST))


if __name__ == "__main__":
    play()
