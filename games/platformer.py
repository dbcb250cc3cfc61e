"""Run and jump to the flag of each level, and pick up coins on the way. You have a minute.

Controls: hold A or B to run, and tap the other one to jump.
"""

from controls import AB, A, B, held
from edges import BOTTOM
from loop import tick
from scores import game_over
from sound import beep, end_tune
from sprite import Sprite
from tiles import Tiles

ICON = "00007:09000:00022:22000:22022"

# Redraw these: # is ground, o is a coin and F is the flag.
LEVELS = (
    """
.
........o
....o.........F
....#..o....###
########.######
""",
    """
.........o
....o
.......###.o..F
......####...##
####.#####.####
""",
    """
.......o......F
....o......o.##
........###.###
.....###
####
""",
)
START_X = 1  # Where you start in every level. Keep some ground under it.
START_Y = 3
READY_MS = 1000
TICK_MS = 70
TICKS_TO_PLAY = 850  # About a minute.
FLAG_POINTS = 10
RUN = 0.2  # In LEDs a tick.
JUMP = 0.6
GRAVITY = 0.07


def run_and_jump(player: Sprite, buttons: int, bumped: int) -> None:
    """One button runs. Both make a jump, which keeps the speed of the run."""
    if buttons != AB:
        player.vx = RUN * ((buttons == B) - (buttons == A))
    elif bumped & BOTTOM:  # Only if your feet are on something.
        player.vy = -JUMP
    player.vy += GRAVITY


def explore() -> int:
    """Play the levels in turn until the time is up, and return the score."""
    camera = Sprite(0, 0)
    score = 0
    ticks = TICKS_TO_PLAY
    for drawing in LEVELS:
        level = Tiles(drawing, {"#": 2, "o": 5, "F": 7})  # How bright each letter is.
        player = here = None
        while ticks and here != "F":
            ticks -= 1  # page: show
            ms = TICK_MS
            if not player or player.y > level.height:  # After a fall, start again.
                player = Sprite(START_X, START_Y)
                ms = READY_MS
            camera.x = player.x - 1  # So that you can see three cells ahead.
            tick([player, level], ms, None, camera)
            bumped = level.stop(player)
            buttons = held()
            run_and_jump(player, buttons, bumped)
            here = level.at(player.x, player.y)
            if here in "oF":
                level.put(player.x, player.y, ".")
                score += 1 if here == "o" else FLAG_POINTS  # page: point
                beep(880)
    return score


def play() -> None:
    while True:
        game_over("platformer", explore(), end_tune)


if __name__ == "__main__":
    play()
