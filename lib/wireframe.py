"""Solid shapes drawn as wires. x grows to the right, y downwards, and z away from you."""

from microbit import Image

# Nearer wires are brighter.
FRONT = 9
SIDE = 5
BACK = 2


def project(x: int, y: int, z: int, slant: int = 50) -> tuple:
    """Oblique projection: a point moves right and up by `slant` percent of its depth."""
    shift = (z * slant + 50) // 100
    return x + shift, y - shift


def line(image: Image, start: tuple, end: tuple, brightness: int) -> None:
    """Join two (x, y) points. Brighter pixels are kept, and what misses the image is left out."""
    dx = end[0] - start[0]
    dy = end[1] - start[1]
    steps = max(abs(dx), abs(dy), 1)
    for step in range(steps + 1):
        # Adding half of `steps` makes // round to the nearest pixel.
        x = start[0] + (dx * step + steps // 2) // steps
        y = start[1] + (dy * step + steps // 2) // steps
        if 0 <= x < image.width() and 0 <= y < image.height():
            image.set_pixel(x, y, max(brightness, image.get_pixel(x, y)))


def prism(image: Image, face: list, depth: int, slant: int = 50) -> None:
    """Draw a solid whose front has these (x, y) corners, and whose back is `depth` behind it."""
    last_x, last_y = face[-1]
    for x, y in face:
        front = project(x, y, 0, slant)
        back = project(x, y, depth, slant)
        line(image, project(last_x, last_y, 0, slant), front, FRONT)
        line(image, front, back, SIDE)
        line(image, project(last_x, last_y, depth, slant), back, BACK)
        last_x, last_y = x, y
