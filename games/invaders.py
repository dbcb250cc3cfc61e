"""Shoot the aliens before they land, and dodge their bombs. Each wave marches faster.

Controls: A moves left, B moves right, A+B fires. Buttons on pins 0, 1 and 2 do the same.
"""

import random

from collision import remove, same_cell
from controls import AB, A, B
from loop import draw, tick
from pins import PIN0, PIN1, PIN2, use_pins
from scores import game_over
from sound import beep
from sprite import Sprite

ICON = "50005:05550:59595:55555:50505"

COLUMNS = 3
ROWS = 2
TICK_MS = 100
SLOWEST_MARCH = 14  # Ticks between the first wave's steps. Each wave takes a fifth less.
BOMB_SPEED = 0.25  # In LEDs a tick.
BOTTOM_ROW = 4


def steer(ship: Sprite, key: int) -> None:
    ship.vx = (key in (B, PIN1) and ship.x < 4) - (key in (A, PIN0) and ship.x > 0)


def march(aliens: list, way: int) -> int:
    """Step sideways, or at the edge step down and turn round. Return the way to go next."""
    at_edge = False
    for alien in aliens:
        at_edge |= not 0 <= alien.x + way < 5
    for alien in aliens:
        if at_edge:
            alien.y += 1
        else:
            alien.x += way
    return -way if at_edge else way


def shoot_down(aliens: list, bullet: Sprite) -> int:
    """A hit takes both the alien and the bullet off the screen. Return the points: 1 or 0."""
    for alien in aliens:
        if same_cell(alien, bullet):
            remove(aliens, alien)
            bullet.y = -1
            beep(880)
            return 1
    return 0


def defend() -> int:
    """Play until a bomb hits or an alien lands, and return the number shot down."""
    ship = Sprite(2, BOTTOM_ROW, 6)
    # There is one bullet and one bomb. Each can be used again once it is off the screen.
    bullet = Sprite(0, -1, 9, 0, -1)
    bomb = Sprite(0, 5, 9, 0, BOMB_SPEED)
    bomb.blink = 1
    aliens = []
    pace = SLOWEST_MARCH
    score = 0
    while not same_cell(bomb, ship):
        if not aliens:
            aliens = [Sprite(n % COLUMNS, n // COLUMNS, 3) for n in range(COLUMNS * ROWS)]
            way = 1
            ticks = 0
            pace = SLOWEST_MARCH * 24 // (24 + score) + 1
        if aliens[-1].y == BOTTOM_ROW:  # The last in the list is always in the lowest row.
            break

        key = tick([ship, bullet, bomb] + aliens, TICK_MS, steer)

        if key in (AB, PIN2) and bullet.y < 0:
            bullet.x = ship.x
            bullet.y = BOTTOM_ROW - 1
        score += shoot_down(aliens, bullet)
        ticks += 1
        if ticks % pace == 0 and aliens:
            way = march(aliens, way)
            bomber = random.choice(aliens)
            if bomb.y > 5 and bomber.y < 2:  # From any lower there would be no time to dodge.
                bomb.x = bomber.x
                bomb.y = bomber.y
            score += shoot_down(aliens, bullet)  # An alien can walk into the bullet, too.
    beep(220, 300)
    bomb.blink = 0
    draw([bomb, ship] + aliens)
    return score


def play() -> None:
    use_pins()
    while True:
        game_over("invaders", defend())


if __name__ == "__main__":
    play()
