"""The half of `tiles.Tiles` that stops sprites. A V1 could not compile both halves at once."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sprite import Sprite

# Undoing a move is not exact, so a place this near to the next cell counts as in it.
HALF = 0.501


class Walls:
    """A sprite is in the cells where it is drawn, so it fits through any gap that it seems to."""

    if TYPE_CHECKING:  # Tiles sets these.
        rows, solid, width = [""], "", 0

    def stop(self, sprite: "Sprite", bounce: float = 0) -> int:
        """Stop the move just made at the first wall or floor, going across and then down.

        Only the velocity into the wall is lost, so a sprite lands and walks on. The two ends of
        the level are walls too, but its top and bottom are open. Return the sides of the sprite
        that bumped, of LEFT, RIGHT, TOP and BOTTOM, added up. Ask straight after the tick.
        A ball comes back with `bounce` times its speed: 1 keeps it all.
        """
        bumped = 0
        cell = [int((sprite.x - sprite.vx + HALF) // 1), int((sprite.y - sprite.vy + HALF) // 1)]
        place = [sprite.x, sprite.y]
        speed = [sprite.vx, sprite.vy]
        for axis in 0, 1:
            step = 1 if speed[axis] > 0 else -1
            # Look at each cell on the way, so that no speed is too fast.
            while speed[axis] and (place[axis] - cell[axis]) * step > 0:
                cell[axis] += step
                if self._blocks(sprite, cell[0], cell[1]):
                    place[axis] = cell[axis] - step
                    speed[axis] = bounce and -bounce * speed[axis]  # Not 0.0, but a plain 0.
                    bumped += 1 << 2 * axis + (step > 0)  # LEFT is 1, RIGHT 2, TOP 4, BOTTOM 8.
            end = cell[axis] = int((place[axis] + HALF) // 1)
            place[axis] = max(end - 0.5, min(place[axis], end + 0.498))
        sprite.x, sprite.y = place
        sprite.vx, sprite.vy = speed
        return bumped

    def _blocks(self, sprite: "Sprite", x: int, y: int) -> bool:
        """Would the sprite be in a wall, with its top-left corner on this cell?"""
        for row in self.rows[max(y, 0) : max(y + sprite.height, 0)]:
            for letter in row[x : x + sprite.width]:
                if letter in self.solid:
                    return True
        return not 0 <= x <= self.width - sprite.width
