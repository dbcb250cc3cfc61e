"""Pong for two players on two boards. Pick the same court letter; the first to five points wins.

Controls: A changes the letter and B joins. Then A moves your paddle (on the left) up, B down.
"""

import radio
from controls import A, B, wait
from loop import tick
from microbit import display
from pairing import HOST, choose_court, pair
from rally import PAST_LEFT, PAST_RIGHT, rebound, serve, take_turns
from scores import game_over
from sound import beep, end_tune
from sprite import Sprite

ICON = "00900:09090:50005:50905:00000"

TICK_MS = 100
POINTS_TO_WIN = 5
PADDLE = 2  # Its height.
BALL_SPEED = 6 / 32  # In LEDs a tick.
PAUSE_TICKS = 15  # After each point.
QUIET_TICKS = 8  # After this long without a packet the point is played again...
GONE_TICKS = 30  # ...and after this long, your partner has gone.
PACKET_SIZE = 5
LONGEST_PACKET = 9  # One more than any of ours, so that a stranger's is never cut to their size.


def steer(paddle: Sprite, key: int) -> None:
    paddle.vy = 0
    if key == A and paddle.y > 0:
        paddle.vy = -1
    if key == B and paddle.y + paddle.height < 5:
        paddle.vy = 1


def result(won: int, lost: int) -> str:
    """W if you have won, L if you have lost, and a question mark if nobody has yet."""
    if won >= POINTS_TO_WIN:
        return "W"
    if lost >= POINTS_TO_WIN:
        return "L"
    return "?"


def packet_for_partner(paddle: Sprite, ball: Sprite, won: int, lost: int) -> bytes:
    """Your partner sees it all in a mirror, and the points that you lost are those they won."""
    return bytes((int(paddle.y), 4 - int(ball.x + 0.5), int(ball.y + 0.5), lost, won))


def match(host: bool) -> int:
    """Play a match, and return your points.

    Only the host moves the ball and keeps the score. Every packet holds the whole picture, so the
    next one makes up for any that is lost.
    """
    mine = Sprite(0, 1, brightness=5, height=PADDLE)
    theirs = Sprite(4, 1, brightness=5, height=PADDLE)
    ball = Sprite(2, 2)
    won_bar = Sprite(1, 0, brightness=1)
    lost_bar = Sprite(3, 0, brightness=1)
    sprites = [mine, theirs, ball, won_bar, lost_bar]
    won = lost = silence = 0
    pause = PAUSE_TICKS
    # The pause after the last point gives the news time to reach the guest.
    while silence < GONE_TICKS and (pause or result(won, lost) == "?"):
        won_bar.height = won
        lost_bar.height = lost
        tick(sprites, TICK_MS, steer)
        points_played = won + lost

        silence += 1
        packet = radio.receive_bytes()
        while packet is not None:
            if len(packet) == PACKET_SIZE:
                silence = 0
                theirs.y = packet[0]
                if not host:
                    _, ball.x, ball.y, won, lost = packet
            packet = radio.receive_bytes()

        if pause:
            pause -= 1
            if host and pause == 0:
                serve(ball, take_turns(BALL_SPEED, points_played))
        elif host:
            past = rebound(ball, mine, theirs)
            if past == PAST_RIGHT:
                won += 1  # page: point
            if past == PAST_LEFT:
                lost += 1  # page: miss

        # Stop for a point, and also for a partner who cannot see the ball.
        if won + lost > points_played or silence == QUIET_TICKS:
            ball.vx = ball.vy = 0
            pause = PAUSE_TICKS
            beep(880 if ball.x > 2 else 220)
        radio.send_bytes(packet_for_partner(mine, ball, won, lost))
    display.show(result(won, lost))
    wait(1000)
    return won


def play() -> None:
    radio.config(length=LONGEST_PACKET)  # Otherwise it sets aside memory for much longer ones.
    court = 0
    while True:
        court = choose_court(court)
        role = pair(court)
        if role:
            game_over("pong_radio", match(role == HOST), end_tune)


if __name__ == "__main__":
    play()
