"""Chasing by trigonometry: take the angle to the target, and turn it into a velocity."""

import math

from vector import distance, heading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sprite import Sprite

GRID = 64  # Velocities are whole 64ths of an LED, which every board adds up exactly alike.


def velocity(angle: float, speed: float) -> tuple:
    """The (vx, vy) that goes `speed` LEDs a tick at this angle: 0 is right, pi / 2 is down."""
    vx = round(math.cos(angle) * speed * GRID) / GRID
    vy = round(math.sin(angle) * speed * GRID) / GRID
    return vx, vy


def chase(hunter: "Sprite", x: float, y: float, speed: float) -> None:
    """Point the hunter's vector at (x, y). It lands on that spot and stays, never overshooting."""
    angle = heading(hunter, (x, y))  # page: angle from hunter
    speed = min(speed, distance(hunter, (x, y)))
    hunter.vx, hunter.vy = velocity(angle, speed)
