"""Collect dots while a flickering ghost hunts you. Walls stop you, but not the ghost.

Controls: tilt to run. A also steps left, and B steps right.
"""

from chase import chase
from collision import relocate, same_cell
from controls import A, B
from loop import draw, tick
from scores import game_over
from sound import beep
from sprite import Sprite
from tilt import tilt

ICON = "07770:79797:77777:77777:70707"

# Five rows of five. You start at the bottom left, so keep a wall off that corner.
MAZE = ".....:.#.#.:.....:.#.#.:....."

TICK_MS = 250
FIRST_SPEED = 8  # The ghost's, in 64ths of an LED a tick. Yours is 64.
SPEED_UP = 1  # For each dot.


def is_open(x: float, y: float) -> bool:
    """Is this cell on the screen, and not a wall?"""
    return 0 <= x < 5 and 0 <= y < 5 and MAZE[int(6 * y + x)] != "#"


def ghost_speed(score: int) -> float:
    return (FIRST_SPEED + SPEED_UP * score) / 64


def steer(player: Sprite, key: int) -> None:
    """Go one way at a time. Tilted towards a corner, you slide along the wall to the next gap."""
    dx, dy = tilt()
    dx = (key == B) - (key == A) or dx
    player.vx = dx if is_open(player.x + dx, player.y) else 0
    player.vy = dy if is_open(player.x, player.y + dy) and not player.vx else 0


def haunt() -> int:
    """Play until the ghost gets you, and return the number of dots."""
    player = Sprite(0, 4)
    ghost = Sprite(4, 0)
    dot = Sprite(0, 4, 5)
    sprites = [player, ghost, dot]
    for cell in range(25):
        if not is_open(cell % 5, cell // 5):
            sprites.append(Sprite(cell % 5, cell // 5, 1))
    score = 0
    while not same_cell(ghost, player):
        while same_cell(dot, player) or not is_open(dot.x, dot.y):
            relocate(dot)
        chase(ghost, player.x, player.y, ghost_speed(score))
        ghost.brightness = 3 if ghost.brightness == 7 else 7
        tick(sprites, TICK_MS, steer)
        if same_cell(dot, player):
            score += 1
            beep(880)
    beep(220, 300)
    draw(sprites)
    return score


def play() -> None:
    while True:
        game_over("ghost", haunt())


if __name__ == "__main__":
    play()
