"""Lives: a game that lets the player try again.

lives = Lives(3)
while lives.left:
    ...
    if touching(player, rock):
        lives.lose()
"""

from controls import presses, wait
from microbit import Image, display
from sound import beep

SHOW_MS = 500


class Lives:
    """`left` is how many the player has. Add 1 to it for an extra life."""

    def __init__(self, left: int = 3) -> None:
        self.left = left

    def lose(self) -> None:
        """Take one, with a low note. Unless it was the last, show a heart and how many are left.

        That takes a second, and presses made meanwhile are forgotten.
        """
        self.left = max(0, self.left - 1)
        beep(220, 300)
        if self.left:
            for picture in Image.HEART, str(self.left):
                display.show(picture)
                wait(SHOW_MS)
            presses.clear()
