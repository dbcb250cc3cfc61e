"""Pass to wrong-foot the keeper, then shoot. Let in three goals on the left and you lose.

Controls: A passes, B shoots. Tilt to run with the player who is closest to the bright ball.
"""

import random

from chase import chase
from collision import same_cell
from controls import A, B, wait
from loop import tick
from microbit import display
from nearest import closest
from scores import game_over
from sound import beep, end_tune
from sprite import Sprite
from tilt import tilt
from vector import clamp

ICON = "00055:00005:09005:00005:00055"

COLUMNS = (0, 1, 2)  # Where each of your players starts. The first has the ball.
LIVES = 3
TICK_MS = 200
READY_TICKS = 6  # Everyone stands still for this long before a kick-off, so you can get ready.

# Speeds, in LEDs a tick.
PASS_SPEED = 1.5
SHOT_SPEED = 1
FIRST_SPEED = 7 / 64  # The rivals'...
SPEED_UP = 1 / 64  # ...and what each of your goals adds to it.

# Brightnesses. The rivals flash, too.
BALL = 9
RIVAL = 7
CHOSEN = 5
TEAM = 2

# What is happening to the ball.
HELD = 1
PASSED = 2
SHOT = 3
LOOSE = 4  # A rival has kicked it at your goal.


def rival_speed(goals: int, ticks: int) -> float:
    """Dawdling for 8 ticks speeds them up as much as a goal does."""
    return FIRST_SPEED + SPEED_UP * (goals + ticks // 8)


def choose(team: list, player: Sprite, ball: Sprite) -> Sprite:
    """Light up whoever is closest to the ball. In a tie, you keep the player you have."""
    player.brightness = TEAM
    player = closest([player] + team, ball)  # page: decision by closest
    player.brightness = CHOSEN
    return player


def run(player: Sprite, dx: int, dy: int) -> None:
    player.x = clamp(player.x + dx, 0, 2)
    player.y = clamp(player.y + dy, 0, 4)


def has_ball(player: Sprite, ball: Sprite, state: int, receiver: Sprite) -> bool:
    """Anyone can pick up a loose ball, but a pass is only for its receiver."""
    if state == LOOSE or (state == PASSED and player is receiver):
        return same_cell(ball, player)
    return state == HELD


def kick(ball: Sprite, player: Sprite, key: int) -> int:
    """Put the ball at the player's feet, and return what happens to it next."""
    ball.x = player.x + 1
    ball.y = player.y
    ball.vx = 0
    ball.vy = 0
    if key == A:
        return PASSED
    if key == B:
        ball.vx = SHOT_SPEED
        return SHOT
    return HELD


def tackled(ball: Sprite, defender: Sprite, keeper: Sprite) -> bool:
    return same_cell(ball, defender) or same_cell(ball, keeper)


def in_goal(ball: Sprite) -> bool:
    """The whole left edge is your goal, and the whole right edge is theirs."""
    return ball.x < -0.5 or ball.x >= 4.5


def attack(goals: int) -> bool:
    """Play from the kick-off to a goal. Was it yours?"""
    team = [Sprite(x, random.randrange(5), brightness=TEAM) for x in COLUMNS]
    player = receiver = team[0]
    defender = Sprite(3, 2, brightness=RIVAL, blink=1)
    keeper = Sprite(4, player.y, brightness=RIVAL, blink=1)
    ball = Sprite(player.x + 1, player.y, brightness=BALL)
    state = HELD
    ticks = 0
    for _ in range(READY_TICKS):
        tick([ball, defender, keeper] + team, TICK_MS)
    while not in_goal(ball):
        ticks += 1
        speed = rival_speed(goals, ticks)
        chase(keeper, 4, ball.y, speed)
        if state == LOOSE:
            chase(defender, 3, 2, 1)
        else:
            chase(defender, ball.x, ball.y, speed)
        if state == PASSED:
            chase(ball, receiver.x, receiver.y, PASS_SPEED)

        player = choose(team, player, ball)
        key = tick([ball, player, defender, keeper] + team, TICK_MS)
        if ticks % 2:  # Running is slower than passing.
            dx, dy = tilt()
            run(player, dx, dy)

        if has_ball(player, ball, state, receiver):
            state = kick(ball, player, key)
            if state == PASSED:
                receiver = closest(team, player)  # page: decision by closest
        if state != LOOSE and tackled(ball, defender, keeper):
            state = LOOSE
            chase(ball, -1, random.randrange(5), 2 * speed)
    return state == SHOT


def play() -> None:
    while True:
        goals = 0
        let_in = 0
        while let_in < LIVES:
            if attack(goals):
                goals += 1  # page: point
                beep(880, 200)
            else:
                let_in += 1  # page: miss
                beep(220, 200)
            display.scroll("%d-%d" % (goals, let_in), 80, wait=False)
            for _ in range(20):  # Many short waits use up any presses that come too late.
                wait(100)
        game_over("football", goals, end_tune)


if __name__ == "__main__":
    play()
