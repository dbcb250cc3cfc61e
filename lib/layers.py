"""A picture made from data: a list says what goes where, and a dictionary says how it looks."""

from sprite import Sprite


def stack(layers: list, brightness: dict, width: int = 5) -> list:
    """Pile up (height, name) layers as sprites, the first standing on the bottom row.

    `brightness` maps each name to 0 to 9. A pile over 5 high goes above the screen, to y < 0.
    """
    sprites = []
    y = 5
    for height, name in layers:
        if name not in brightness:
            raise ValueError("no brightness for %r" % name)
        y -= height
        sprites.append(Sprite(0, y, brightness=brightness[name], width=width, height=height))
    return sprites
