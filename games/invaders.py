"""Shoot the aliens before they land, and dodge their bombs. Each wave marches faster.

Controls: A moves left, B moves right, A+B fires. Buttons on pins 0, 1 and 2 do the same.
"""

import random

from collision import remove, same_cell
from controls import AB, A, B
from loop import draw, tick
from pins import PIN0, PIN1, PIN2, pin_held, use_pins
from scores import game_over
from sound import beep, end_tune
from sprite import Sprite

ICON = "50005:05550:59595:55555:50505"

COLUMNS = 3
ROWS = 2
TICK_MS = 100
READY_TICKS = 15  # The first wave waits this much longer, so that you can get ready.
SLOWEST_MARCH = 15  # Ticks between the first wave's steps.
SPEED_UP = 2  # Each wave takes this many ticks off...
FASTEST_MARCH = 3  # ...down to this.
BOMB_SPEED = 0.25  # In LEDs a tick.
BOTTOM_ROW = 4


def steer(ship: Sprite, key: int) -> None:
    ship.vx = 0
    if key in (A, PIN0) and ship.x > 0:
        ship.vx = -1
    if key in (B, PIN1) and ship.x < 4:
        ship.vx = 1


def new_wave() -> list:
    aliens = []
    for y in range(ROWS):
        for x in range(COLUMNS):
            aliens.append(Sprite(x, y, brightness=3))
    return aliens


def march_ticks(score: int) -> int:
    waves_beaten = score // (COLUMNS * ROWS)
    return max(FASTEST_MARCH, SLOWEST_MARCH - SPEED_UP * waves_beaten)


def march(aliens: list, way: int) -> int:
    """Step sideways, or at the edge step down and turn round. Return the way to go next."""
    at_edge = False
    for alien in aliens:
        if not 0 <= alien.x + way < 5:
            at_edge = True
    for alien in aliens:
        if at_edge:
            alien.y += 1
        else:
            alien.x += way
    return -way if at_edge else way


def drop_bomb(bomb: Sprite, alien: Sprite) -> None:
    """There is one bomb at a time. From too low down there would be no time to dodge it."""
    if bomb.y > 5 and alien.y < 2:
        bomb.x = alien.x
        bomb.y = alien.y


def shoot_down(aliens: list, bullet: Sprite) -> int:
    """A hit takes both the alien and the bullet off the screen. Return the points: 1 or 0."""
    for alien in aliens:
        if same_cell(alien, bullet):
            remove(aliens, alien)
            bullet.y = -1
            return 1
    return 0


def has_lost(ship: Sprite, bomb: Sprite, aliens: list) -> bool:
    for alien in aliens:
        if alien.y == BOTTOM_ROW:
            return True
    return same_cell(bomb, ship)


def defend() -> int:
    """Play until a bomb hits or an alien lands, and return the number shot down."""
    ship = Sprite(2, BOTTOM_ROW, brightness=6)
    # The bullet and the bomb wait off the screen until they are needed.
    bullet = Sprite(0, -1, vy=-1)
    bomb = Sprite(0, 5, vy=BOMB_SPEED, blink=1)
    aliens = new_wave()
    way = 1
    ticks = -READY_TICKS
    score = 0
    while not has_lost(ship, bomb, aliens):
        if not aliens:
            aliens = new_wave()
            way = 1
            ticks = 0
        key = tick([ship, bullet, bomb] + aliens, TICK_MS, steer)
        ticks += 1
        if (key in (AB, PIN2) or pin_held(PIN2)) and bullet.y < 0:
            bullet.x = ship.x
            bullet.y = ship.y - 1
        points = shoot_down(aliens, bullet)
        pace = march_ticks(score)
        if aliens and ticks > 0 and ticks % pace == 0:
            way = march(aliens, way)
            bomber = random.choice(aliens)
            drop_bomb(bomb, bomber)
            points += shoot_down(aliens, bullet)  # An alien can walk into the bullet, too.
        if points:
            score += points  # page: point
            beep(880)
    beep(220, 300)
    bomb.blink = 0
    draw([bomb, ship] + aliens)
    return score


def play() -> None:
    use_pins()
    while True:
        game_over("invaders", defend(), end_tune)


if __name__ == "__main__":
    play()
