"""Collect dots while a flashing ghost hunts you. Walls stop you, but not the ghost.

Controls: tilt to run. A also steps left, and B steps right.
"""

from chase import chase
from collision import relocate, same_cell
from controls import A, B
from loop import draw, tick
from scores import game_over
from sound import beep, end_tune
from sprite import Sprite
from tilt import tilt

ICON = "07770:79797:77777:77777:70707"

# Five rows of five. You start at the bottom left, so keep a wall off that corner.
MAZE = ".....:.#.#.:.....:.#.#.:....."

TICK_MS = 200
STEP_TICKS = 2  # While you tilt, you take a step this often.
FIRST_SPEED = 10  # The ghost's speed, where yours is 64...
SPEED_UP = 1.25  # ...and what each dot adds to it.


def is_open(x: float, y: float) -> bool:
    """Is this cell on the screen, and not a wall?"""
    return 0 <= x < 5 and 0 <= y < 5 and MAZE[int(6 * y + x)] != "#"


def ghost_speed(score: int) -> float:
    """In LEDs a tick."""
    return (FIRST_SPEED + SPEED_UP * score) / 64 / STEP_TICKS


def step(player: Sprite, dx: int, dy: int) -> None:
    """Go one way at a time. Tilted towards a corner, you slide along the wall to the next gap."""
    if dx and is_open(player.x + dx, player.y):
        player.x += dx
    elif is_open(player.x, player.y + dy):
        player.y += dy


def move_dot(dot: Sprite, player: Sprite) -> None:
    """Put the dot somewhere else that you can reach."""
    while same_cell(dot, player) or not is_open(dot.x, dot.y):
        relocate(dot)


def haunt() -> int:
    """Play until the ghost gets you, and return the number of dots."""
    player = Sprite(0, 4, brightness=9)
    ghost = Sprite(4, 0, brightness=7, blink=1)
    dot = Sprite(0, 4, brightness=4)
    move_dot(dot, player)
    sprites = [player, ghost, dot]
    for y in range(5):
        for x in range(5):
            if not is_open(x, y):
                sprites.append(Sprite(x, y, brightness=1))
    score = 0
    ticks = 0
    while not same_cell(ghost, player):
        chase(ghost, player.x, player.y, ghost_speed(score))  # page: decision by chase
        key = tick(sprites, TICK_MS)
        ticks += 1
        if key == A:
            step(player, -1, 0)
        elif key == B:
            step(player, 1, 0)
        elif ticks % STEP_TICKS == 0:
            dx, dy = tilt()
            step(player, dx, dy)
        if same_cell(dot, player):
            score += 1  # page: point
            beep(880)
            move_dot(dot, player)
    beep(220, 300)
    ghost.blink = 0
    draw([ghost])
    return score


def play() -> None:
    while True:
        game_over("ghost", haunt(), end_tune)


if __name__ == "__main__":
    play()
