"""Look round a wire-frame cube and a house, flattened from (x, y, z) to (x, y).

Controls: A pans left, B pans right, A+B pans up. Or tilt the board to pan any way.
"""

from camera import Camera
from controls import AB, A, B, wait
from microbit import Image, display
from tilt import tilt
from wireframe import prism

ICON = "03333:99993:93093:93393:99990"

WORLD_WIDTH = 15
WORLD_HEIGHT = 9
SLANT = 50  # Far things move right and up by this percentage of their depth.
TICK_MS = 200

# A shape is the (x, y) corners of its front, where z is 0, and how far back it goes.
CUBE = [(0, 8), (0, 4), (4, 4), (4, 8)], 4
HOUSE = [(8, 8), (8, 4), (10, 2), (12, 4), (12, 8)], 4
SHAPES = [CUBE, HOUSE]


def draw_world() -> Image:
    """One big picture of everything. The screen only ever shows a piece of it."""
    world = Image(WORLD_WIDTH, WORLD_HEIGHT)
    for face, depth in SHAPES:
        prism(world, face, depth, SLANT)
    return world


def steer(camera: Camera, key: int) -> None:
    if key == A:
        camera.pan(-1, 0)
    elif key == B:
        camera.pan(1, 0)
    elif key == AB and camera.y > 0:
        camera.pan(0, -1)
    elif key == AB:
        camera.pan(0, WORLD_HEIGHT)  # From the top, drop to the ground.


def play() -> None:
    world = draw_world()
    camera = Camera(WORLD_WIDTH, WORLD_HEIGHT)
    camera.pan(0, WORLD_HEIGHT)  # Start on the ground.
    screen = Image(5, 5)
    while True:
        screen.blit(world, camera.x, camera.y, 5, 5)
        display.show(screen)
        key = wait(TICK_MS)
        if key:
            steer(camera, key)
        else:
            dx, dy = tilt()
            camera.pan(dx, dy)


if __name__ == "__main__":
    play()
