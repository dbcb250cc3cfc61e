"""The game loop: wait, move everything, check collisions, respond, draw.

while playing:
    tick(sprites, 100, steer)   # draw, wait, move
    ...                         # your rules: check collisions and respond
"""

from controls import wait
from microbit import Image, display

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from camera import Camera
    from sprite import Sprite

_screen = Image(5, 5)


def draw(sprites: list, camera: "Camera | Sprite | None" = None) -> None:
    """Show the sprites, the first on top. The picture is finished off screen, so never flickers.

    A camera's x and y say which place in the world is at the top left of the screen.
    """
    _screen.fill(0)
    for sprite in reversed(sprites):
        sprite.draw(_screen, camera.x if camera else 0, camera.y if camera else 0)
    display.show(_screen)


def tick(
    sprites: list, ms: int, steer: "Callable | None" = None, camera: "Camera | Sprite | None" = None
) -> int:
    """Draw, wait `ms`, then move every sprite. Return the key that was pressed, or 0.

    The first sprite is the player. Just before the move, `steer(player, key)` sets its vector.
    """
    draw(sprites, camera)
    key = wait(ms)
    if steer:
        steer(sprites[0], key)
    for sprite in sprites:
        sprite.move()
    return key
