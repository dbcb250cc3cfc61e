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
from sound import beep
from sprite import Sprite
from tilt import tilt
from wrap import wrap_offset

ICON = "00009:02000:00700:00000:20020"

# Two ways to keep the ship in the middle of the screen. Both draw the very same pictures.
#   True:  opposite vector. The ship stands still and everything else moves the other way.
#   False: display offset. The ship moves, a camera follows it, and screen = world - top-left.
OPPOSITE_VECTOR = True

WORLD = 15  # Fly this far in a straight line and you are back where you began.
ROCK_GAP = 8  # Each rock comes round again this often.
MOST_ROCKS = 4
FUEL = 45  # Ticks to reach each treasure.
LOW_FUEL = 12  # The ship blinks when it has less.
SLOWEST_MS = 450
SPEED_UP_MS = 20
FASTEST_MS = 200

sprites = []  # The ship, the treasure, the rocks, and last the hint.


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
    dx, dy = course(key, tilt()[1])
    if dx or dy:
        if OPPOSITE_VECTOR:
            for thing in sprites[1:]:
                thing.vx = -dx
                thing.vy = -dy
        else:
            ship.vx = dx
            ship.vy = dy


def come_round(thing: Sprite, ship: Sprite, size: int) -> None:
    """Something left far behind turns up ahead, because space wraps round."""
    thing.x = ship.x + wrap_offset(ship.x, thing.x, size)
    thing.y = ship.y + wrap_offset(ship.y, thing.y, size)


def hint_at(ship_at: float, treasure_at: float) -> float:
    """As near to the treasure as the screen goes. Once in view, the treasure covers the hint."""
    return max(ship_at - 2, min(treasure_at, ship_at + 2))


def explore() -> int:
    """Play until the ship crashes or runs dry, and return the number of treasures found."""
    ship = Sprite(2, 2, 7)
    treasure = Sprite(9, 4)
    hint = Sprite(0, 0, 2)
    rock = Sprite(5, 1, 4)
    sprites[:] = [ship, treasure, rock, hint]
    camera = None if OPPOSITE_VECTOR else Camera()
    score = 0
    fuel = FUEL
    while fuel:
        come_round(treasure, ship, WORLD)
        hint.x = hint_at(ship.x, treasure.x)
        hint.y = hint_at(ship.y, treasure.y)
        tick(sprites, max(FASTEST_MS, SLOWEST_MS - SPEED_UP_MS * score), steer, camera)
        if camera:
            camera.follow(ship)
        fuel -= 1
        ship.blink = 1 if fuel < LOW_FUEL else 0

        for rock in sprites[2:-1]:
            come_round(rock, ship, ROCK_GAP)
            if same_cell(ship, rock):
                fuel = 0
        if same_cell(ship, treasure):  # A treasure on top of a rock is safe to land on.
            score += 1
            fuel = FUEL
            beep(880)
            # The next treasure and one more rock both start out of sight.
            treasure.x += random.randrange(3, WORLD - 2)
            treasure.y += random.randrange(WORLD)
            if score < MOST_ROCKS:
                sprites.insert(2, Sprite(ship.x + 4, ship.y + score, 4, rock.vx, rock.vy))
    beep(220, 300)
    draw(sprites, camera)
    sprites.clear()
    return score


def play() -> None:
    use_pins()
    while True:
        game_over("universe", explore())


if __name__ == "__main__":
    play()
