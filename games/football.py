"""Pass to wrong-foot the keeper, then shoot. Let in three goals on the left and you lose.

Controls: A passes, B shoots. Tilt to run with the brightest player, the one closest to the ball.
"""

import random

from chase import chase
from collision import same_cell
from controls import A, B, wait
from loop import tick
from microbit import display
from nearest import closest
from scores import game_over
from sound import beep
from sprite import Sprite
from tilt import tilt
from vector import clamp

ICON = "00055:00005:09005:00005:00055"

COLUMNS = (0, 1, 2)  # Where each of your players starts. The first has the ball.
LIVES = 3
TICK_MS = 200

PASS_SPEED = 1.5  # In LEDs a tick.
SHOT_SPEED = 1
FIRST_PACE = 7  # The rivals' speed, in 64ths of an LED a tick...
SPEED_UP = 1  # ...and what each of your goals adds to it.

# Brightnesses.
CHOSEN = 9
TEAM = 5
RIVAL = 2


def attack(pace: int) -> bool:
    """Play from the kick-off to a goal. Was it yours?"""
    team = [Sprite(x, random.randrange(5), TEAM) for x in COLUMNS]
    player = team[0]
    defender = Sprite(3, 2, RIVAL)
    keeper = Sprite(4, player.y, RIVAL)
    ball = Sprite(player.x + 1, player.y)
    held = True
    receiver = None  # Who a pass is on its way to.
    ticks = 0
    while -0.5 <= ball.x < 4.5:
        ticks += 1
        speed = (pace + ticks // 8) / 64  # The longer you take, the quicker they get.
        loose = ball.vx < 0 and not receiver  # They have kicked it at your goal.
        chase(keeper, 4, ball.y, speed)
        if loose:
            chase(defender, 3, 2, 1)
        else:
            chase(defender, ball.x, ball.y, speed)
        if receiver:
            chase(ball, receiver.x, receiver.y, PASS_SPEED)

        player.brightness = TEAM
        player = closest([player] + team, ball)  # In a tie, you keep the player you have.
        player.brightness = CHOSEN
        ball.brightness = 3 + ticks % 2 * 4  # It flickers.
        key = tick([ball, player, defender, keeper] + team, TICK_MS)

        if ticks % 2:  # Running is slower than passing.
            dx, dy = tilt()
            player.x = clamp(player.x + dx, 0, 2)
            player.y = clamp(player.y + dy, 0, 4)
        if same_cell(ball, player) and (loose or player is receiver):
            held = True
        if held:
            ball.x = player.x + 1
            ball.y = player.y
            ball.vx = SHOT_SPEED * (key == B)
            ball.vy = 0
            receiver = closest(team, player) if key == A else None
            held = not (ball.vx or receiver)
        if not loose and (same_cell(ball, defender) or same_cell(ball, keeper)):
            chase(ball, -1, random.randrange(5), 2 * speed)
            held = False
            receiver = None
    return ball.x > 0


def play() -> None:
    while True:
        goals = let_in = 0
        while let_in < LIVES:
            scored = attack(FIRST_PACE + SPEED_UP * goals)
            goals += scored
            let_in += not scored
            beep(880 if scored else 220, 200)
            display.scroll("%d-%d" % (goals, let_in), 80, wait=False)
            for _ in range(20):
                wait(100)
        game_over("football", goals)


if __name__ == "__main__":
    play()
