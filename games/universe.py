"""Fly through space to the treasure before your fuel runs out, and keep clear of the rocks.

Controls: A steers left, B steers right. Tilt to steer up and down, or use buttons on pins 0 and 1.
"""

import random

from camera import Camera
from collision import same_cell
from controls import A, B
from loop import draw, tick
from pins import PIN0, PIN1, use_pins
from scores import game_over
from sound import beep, end_tune
from sprite import Sprite
from tilt import tilt
from vector import clamp
from wrap import wrap_offset

ICON = "00009:02000:00700:00000:20020"

# Two ways to keep the ship in the middle of the screen. Both draw the very same pictures.
#   True:  opposite vector. The ship stands still and everything else moves the other way.
#   False: display offset. The ship moves, a camera follows it, and screen = world - top-left.
OPPOSITE_VECTOR = True

WORLD = 15  # Fly this far in a straight line and you are back where you began.
ROCK_GAP = 8  # Each rock comes round again this often...
STAR_GAP = 5  # ...and each star this often.
MOST_ROCKS = 4
FUEL = 45  # Ticks to reach each treasure.
LOW_FUEL = 15  # With this much or less, the gauge shows.
SLOWEST_MS = 550
SPEED_UP_MS = 20
FASTEST_MS = 200

# Brightnesses.
SHIP = 7
ROCK = 5
GAUGE = 3
STAR = 1

space = []  # All that flies past the ship: the treasure, the rocks and the stars.


def tick_ms(score: int) -> int:
    return max(FASTEST_MS, SLOWEST_MS - SPEED_UP_MS * score)


def course(key: int, tilt_y: int) -> tuple:
    """The way the pilot wants to go, or (0, 0) to carry straight on. A button beats a tilt."""
    if key == A:
        return -1, 0
    if key == B:
        return 1, 0
    if key == PIN0:
        return 0, -1
    if key == PIN1:
        return 0, 1
    return 0, tilt_y


def steer(ship: Sprite, key: int) -> None:
    _, tilt_y = tilt()
    dx, dy = course(key, tilt_y)
    if dx or dy:
        if OPPOSITE_VECTOR:
            for thing in space:
                thing.vx = -dx
                thing.vy = -dy
        else:
            ship.vx = dx
            ship.vy = dy


def come_round(things: list, ship: Sprite, size: int) -> None:
    """Whatever is left far behind turns up ahead, because space wraps round."""
    for thing in things:
        thing.x = ship.x + wrap_offset(ship.x, thing.x, size)
        thing.y = ship.y + wrap_offset(ship.y, thing.y, size)


def point_hint(hint: Sprite, ship: Sprite, treasure: Sprite) -> None:
    """As near to the treasure as the screen goes. Once in view, the treasure covers the hint."""
    hint.x = clamp(treasure.x, ship.x - 2, ship.x + 2)
    hint.y = clamp(treasure.y, ship.y - 2, ship.y + 2)


def fuel_gauge(ship: Sprite, fuel: int) -> Sprite:
    """A bar along the bottom of the screen. It shows when fuel is low, and shrinks to one LED."""
    gauge = Sprite(ship.x - 2, ship.y + 2, brightness=GAUGE, width=0)
    if fuel <= LOW_FUEL:
        gauge.width = 1 + 5 * (fuel - 1) // LOW_FUEL
    return gauge


def crashed(ship: Sprite, rocks: list) -> bool:
    for rock in rocks:
        if same_cell(ship, rock):
            return True
    return False


def hide(treasure: Sprite) -> None:
    """Move it far enough to be out of sight."""
    treasure.x += random.randrange(3, WORLD - 2)
    treasure.y += random.randrange(WORLD)


def explore() -> int:
    """Play until the ship crashes or runs dry, and return the number of treasures found."""
    ship = Sprite(2, 2, brightness=SHIP)
    treasure = Sprite(9, 4)
    hint = Sprite(0, 0, blink=1)
    rocks = [Sprite(5, 1, brightness=ROCK)]
    stars = [
        Sprite(0, 1, brightness=STAR),
        Sprite(3, 0, brightness=STAR),
        Sprite(1, 3, brightness=STAR),
    ]
    camera = None if OPPOSITE_VECTOR else Camera()
    score = 0
    fuel = FUEL
    while fuel > 0:
        space[:] = [treasure] + rocks + stars
        come_round([treasure], ship, WORLD)
        come_round(rocks, ship, ROCK_GAP)
        come_round(stars, ship, STAR_GAP)
        point_hint(hint, ship, treasure)
        gauge = fuel_gauge(ship, fuel)
        if gauge.width:
            beep(330)

        tick([ship, treasure] + rocks + [hint, gauge] + stars, tick_ms(score), steer, camera)
        if camera:
            camera.follow(ship)
        fuel -= 1  # page: show

        if same_cell(ship, treasure):  # A treasure on top of a rock is safe to land on.
            score += 1  # page: point
            fuel = FUEL
            beep(880)
            hide(treasure)
            if len(rocks) < MOST_ROCKS:
                # One more rock starts out of sight, drifting as the treasure does.
                x, y = ship.x + 4, ship.y + score
                rocks.append(Sprite(x, y, brightness=ROCK, vx=treasure.vx, vy=treasure.vy))
        elif crashed(ship, rocks):
            break
    beep(220, 300)
    draw([ship, treasure] + rocks, camera)
    return score


def play() -> None:
    use_pins()
    while True:
        game_over("universe", explore(), end_tune)


if __name__ == "__main__":
    play()
