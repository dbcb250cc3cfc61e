"""Layer cakes, each drawn from a list of layers and a dictionary of ingredients.

Controls: A brings the next cake. B names the next layer up, then makes it blink.
"""

from camera import Camera
from controls import A, B
from layers import stack
from loop import tick
from microbit import sleep
from sprite import Sprite
from text import say

ICON = "00900:00500:99999:33333:66666"

TICK_MS = 100
BLINK_TICKS = 4

# How bright each ingredient is, from 1 to 9.
BRIGHTNESS = {"choc": 1, "sponge": 3, "jam": 5, "cream": 7, "icing": 9}

# A cake is a list of (height, ingredient), from the plate upwards.
CAKES = [
    [(1, "sponge"), (1, "cream"), (2, "sponge"), (1, "icing")],
    [(2, "choc"), (1, "jam"), (1, "choc")],
    [(2, "choc"), (1, "cream"), (2, "sponge"), (1, "jam"), (2, "sponge"), (1, "icing")],
]


def next_layer(chosen: int, cake: list) -> int:
    """One layer up. After the top one comes the bottom one again."""
    return (chosen + 1) % len(cake)


def look_at(camera: Camera, layer: Sprite) -> None:
    """A tall cake goes off the top of the screen, where y is below 0, so look up."""
    camera.y = min(0, int(layer.y))


def serve(cake: list) -> None:
    """Show one cake until A is pressed."""
    layers = stack(cake, BRIGHTNESS)
    camera = Camera()
    chosen = len(cake) - 1  # So that the first press of B comes round to the bottom layer.
    key = 0
    while key != A:
        if key == B:
            layers[chosen].blink = 0
            chosen = next_layer(chosen, cake)
            layers[chosen].blink = BLINK_TICKS
            look_at(camera, layers[chosen])
            height, ingredient = cake[chosen]
            key = say("%d %s" % (height, ingredient))
            sleep(TICK_MS)  # A moment of darkness between the words and the picture.
        else:
            key = tick(layers, TICK_MS, camera=camera)


def play() -> None:
    while True:
        for cake in CAKES:
            serve(cake)


if __name__ == "__main__":
    play()
