"""A level drawn as lines of text, with one letter for each cell.

level = Tiles(["..o..", "#####"], {"#": 2, "o": 6})
while playing:
    player.vy += GRAVITY
    tick([player, level], 60, steer, camera)
    level.stop(player)
"""

from microbit import Image
from walls import Walls

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Tiles(Walls):
    """It goes in the list of sprites, and may be far larger than the screen.

    `rows` is a list of lines, or one text with several. `brightness` is a dictionary from letter
    to 1-9, and any other letter is dark. The letters in `solid` are walls and floors.
    """

    def __init__(self, rows: "Any", brightness: dict, solid: str = "#") -> None:
        # The lines are shared with the caller's, not copied, until `put` changes one.
        self.rows = rows.strip("\n").split("\n") if isinstance(rows, str) else list(rows)
        self.brightness = brightness
        self.solid = solid
        self.width = len(max(self.rows, key=len))  # `map` would use up one of a V1's calls.
        self.height = len(self.rows)

    def at(self, x: float, y: float) -> str:
        """The letter in the nearest cell to (x, y). Outside the level, it is a space."""
        x = int((x + 0.5) // 1)
        y = int((y + 0.5) // 1)
        return self.rows[y][x] if 0 <= y < self.height and 0 <= x < len(self.rows[y]) else " "

    def put(self, x: float, y: float, letter: str) -> None:
        """Change the nearest cell to (x, y). Outside the level, nothing changes."""
        x = int((x + 0.5) // 1)
        y = int((y + 0.5) // 1)
        if 0 <= y < self.height and 0 <= x < self.width:
            row = self.rows[y]
            self.rows[y] = row[:x] + " " * (x - len(row)) + letter + row[x + 1 :]

    def find(self, letter: str) -> "Any":
        """The (x, y) of the first cell with this letter, or None if there is none left."""
        for y, row in enumerate(self.rows):
            if letter in row:
                return row.find(letter), y
        return None

    def _lights(self, x: int, y: int) -> "Any":
        """Is this cell of the world lit?"""
        return self.brightness.get(self.at(x, y))

    def move(self) -> None:
        """A level stays where it is. It is the camera that moves."""

    def draw(self, screen: Image, left: float, top: float) -> None:
        left = -int((0.5 - left) // 1)
        top = -int((0.5 - top) // 1)
        for y in range(max(top, 0), min(top + 5, self.height)):
            row = self.rows[y]
            for x in range(max(left, 0), min(left + 5, len(row))):
                level = self.brightness.get(row[x])
                if level:
                    screen.set_pixel(x - left, y - top, level)
