"""Get the ball past the computer's paddle. Win a match to go up a level; there are three.

Controls: A moves your paddle up, B moves it down. Yours is on the left.
"""

from controls import A, B, presses, wait
from edges import stop
from loop import draw, tick
from rally import PAST_RIGHT, gap, rebound, serve, snap, take_turns
from scores import game_over
from sound import beep, end_tune
from sprite import Sprite
from text import say
from vector import clamp

ICON = "00005:50005:50900:00000:00000"

TICK_MS = 100
READY_TICKS = 10  # Before a match the ball waits this long, so that you can get ready.
POINTS_TO_WIN = 3
FIRST_LEVEL = 1
LAST_LEVEL = 3
PADDLE = 2  # Its height.

# One number for each level. Speeds are in LEDs a tick.
BALL_SPEED = (4 / 32, 6 / 32, 8 / 32)
TOP_SPEED = (3 / 32, 4 / 32, 6 / 32)  # The computer's paddle goes no faster than this.
RESPONSIVENESS = (1 / 3, 2 / 3, 1)  # How much of the gap it tries to close in one tick.


def steer(paddle: Sprite, key: int) -> None:
    paddle.vy = 0
    if key == A:
        paddle.vy = -1
    if key == B:
        paddle.vy = 1


# page: decision means move up, stay, move down
def computer_move(ball_gap: float, responsiveness: float, top_speed: float) -> float:
    """Close part of the gap between ball and paddle, but never go faster than the top speed."""
    wanted = snap(ball_gap * responsiveness)
    return clamp(wanted, -top_speed, top_speed)


def follow_ball(paddle: Sprite, ball: Sprite, level: int) -> None:
    """The computer steers a paddle."""
    # page: gap from paddle to ball
    paddle.vy = computer_move(gap(ball, paddle), RESPONSIVENESS[level - 1], TOP_SPEED[level - 1])


def match_over(won: int, lost: int) -> bool:
    return max(won, lost) >= POINTS_TO_WIN


def match_score(level: int, won: int, lost: int) -> int:
    """Points are worth more on harder levels, and the winner's lead is a bonus."""
    return won * level + max(0, won - lost)


def match(level: int, human: bool = False, left_rule=follow_ball, right_rule=follow_ball) -> tuple:
    """Play until one side has won, and return the points of the left and of the right.

    Each tick, a `rule(paddle, ball, level)` steers each paddle. A `human` takes over the left one.
    """
    left = Sprite(0, 1, brightness=5, height=PADDLE)
    right = Sprite(4, 1, brightness=5, height=PADDLE)
    ball = Sprite(2, 2)
    sprites = [left, right, ball]
    won = lost = 0
    for _ in range(READY_TICKS if human else 0):
        tick(sprites, TICK_MS, steer)
        stop(left)
    while not match_over(won, lost):
        serve(ball, take_turns(BALL_SPEED[level - 1], won + lost))
        past = 0
        while not past:
            right_rule(right, ball, level)
            if human:
                tick(sprites, TICK_MS, steer)
            else:
                left_rule(left, ball, level)
                tick(sprites, TICK_MS)
            stop(left)
            stop(right)
            old_vx = ball.vx
            past = rebound(ball, left, right)
            if ball.vx != old_vx:  # A paddle hit it.
                beep(440)

        if past == PAST_RIGHT:
            won += 1  # page: point
            beep(880, 200)
        else:
            lost += 1  # page: miss
            beep(220, 200)
        draw(sprites)
        wait(500)
        presses.clear()  # A late lunge for the ball should not skip the score.
        say("%d-%d" % (won, lost))
    return won, lost


def play() -> None:
    while True:
        score = 0
        for level in range(FIRST_LEVEL, LAST_LEVEL + 1):  # page: show
            won, lost = match(level, human=True)
            score += match_score(level, won, lost)  # page: show
            if lost > won:
                break
            if level == LAST_LEVEL:
                say("WIN")
            else:
                say("L%d" % (level + 1))
        game_over("pong", score, end_tune)


if __name__ == "__main__":
    play()
