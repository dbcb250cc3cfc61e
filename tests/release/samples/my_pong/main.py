"""Get the ball past the computer's paddle. Win a match to go up a level; there are three.

Controls: A moves your paddle up, B moves it down. Yours is on the left.
"""

from controls import A, B, presses, wait
from edges import stop
from loop import draw, tick
from rally import gap, rebound, serve, snap
from scores import game_over
from sound import beep
from sprite import Sprite
from text import say

ICON = "00005:50005:50900:00000:00000"

TICK_MS = 100
POINTS_TO_WIN = 3
FIRST_LEVEL = 1

# The computer's top speed and responsiveness, the ball's speed, your paddle's size and the
# computer's. Speeds are in 32nds of an LED for each tick.
LEVELS = (
    (2, 1 / 3, 4, 3, 1),
    (2, 2 / 3, 5, 2, 2),
    (4, 1, 7, 2, 2),
)


def computer_move(ball_gap: float, responsiveness: float, top_speed: float) -> float:
    """Close part of the gap between ball and paddle, but never go faster than the top speed."""
    wanted = snap(ball_gap * responsiveness)
    return max(-top_speed, min(wanted, top_speed))


def steer(paddle: Sprite, key: int) -> None:
    paddle.vy = (key == B) - (key == A)


def match(level: int, human: bool = False) -> tuple:
    """Play until one side has won, and return the points of the left and of the right.

    A `human` has the left paddle. Without one, the computer plays both sides.
    """
    top_speed, responsiveness, ball_speed, left_size, right_size = LEVELS[level - 1]
    left = Sprite(0, 1, 5, 0, 0, 1, left_size if human else right_size)
    right = Sprite(4, 1, 5, 0, 0, 1, right_size)
    ball = Sprite(2, 2)
    sprites = [left, right, ball]
    won = lost = 0
    while max(won, lost) < POINTS_TO_WIN:
        serve(ball, ball_speed / (32 if (won + lost) % 2 else -32))
        past = 0
        while not past:
            for paddle in (right,) if human else (left, right):
                paddle.vy = computer_move(gap(ball, paddle), responsiveness, top_speed / 32)
            tick(sprites, TICK_MS, steer if human else None)
            stop(left)
            stop(right)
            old_vx = ball.vx
            past = rebound(ball, left, right)
            if ball.vx != old_vx:
                beep(440)
        won += past > 0
        lost += past < 0
        beep(880 if past > 0 else 220, 200)
        draw(sprites)
        wait(500)
        presses.clear()  # A late lunge for the ball should not skip the score.
        say("%d-%d" % (won, lost))
    return won, lost


def play() -> None:
    while True:
        score = 0
        for level in range(FIRST_LEVEL, len(LEVELS) + 1):
            won, lost = match(level, human=True)
            score += won * level  # Points are worth more on harder levels.
            if lost > won:
                break
            score += won - lost  # A bonus for the winning margin.
            say("L%d" % (level + 1) if level < len(LEVELS) else "WIN")
        game_over("pong", score)


if __name__ == "__main__":
    play()
