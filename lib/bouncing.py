"""Bouncing a ball off other sprites. Import `bounce_off` from `collision`."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FAR = 9999  # The size of a world that does not wrap round.


def bounce_off(ball: "Any", things: "Any") -> "Any":
    """Bounce the ball off a sprite, or the first of a list that it met. Return that one, or None.

    They meet where `touching` says so. The ball is put back beside that face, going away from it.
    Off a corner it goes back the way that it came. It bounces once a move at most, at any speed.
    Ask straight after the tick, before changing a velocity.
    """
    x, vx, y, vy = after = ball.x, ball.vx, ball.y, ball.vy
    if getattr(ball, "bounced_at", 0) == (x, y) and (vx or vy):
        return None  # It has not moved since.
    hit = None
    first = 1
    for thing in (things,) if hasattr(things, "x") else things:
        left, dx, across = _crossings(x, vx, thing.x, thing.vx)
        top, dy, down = _crossings(y, vy, thing.y, thing.vy)
        while thing is not ball:  # Try the ball in each cell on its way.
            when = min(across + down)
            if when >= first:
                break
            to_x, to_y = left, top
            if across[0] < when + 0.001:  # Through a corner, it crosses both ways together.
                to_x += dx
                del across[0]
            if down[0] < when + 0.001:
                to_y += dy
                del down[0]
            if _meets(ball, to_x, to_y, thing) > _meets(ball, left, top, thing):
                hit, first = thing, when
                # 1 is a wall, -1 is a floor or a ceiling, and 0 is a corner.
                side = _meets(ball, to_x, top, thing) - _meets(ball, left, to_y, thing)
                after = (x + vx * when, vx) if side < 0 else (left, -abs(vx) * dx)
                after += (y + vy * when, vy) if side > 0 else (top, -abs(vy) * dy)
            left, top = to_x, to_y
    ball.x, ball.vx, ball.y, ball.vy = after
    ball.bounced_at = hit and (ball.x, ball.y)
    return hit


def _crossings(at: float, speed: float, other: float, its_speed: float) -> tuple:
    """A ball's move along one line, as the other sprite saw it.

    Return its first cell, its way (-1 or 1), and when it left each cell: -1 is the start of the
    move, 0 is now, and a last 1 means never. A ball that is barely into a cell enters it afresh.
    """
    speed -= (other + 0.5) // 1 - (other - its_speed + 0.5) // 1
    way = (speed > 0) - (speed < 0)
    start = int((at - speed - way / 4 + 0.5) // 1)
    times = []
    for cell in range(start, int((at + 0.5) // 1), way or 1):
        times.append(max((cell + way / 2 - at) / speed, -1))
    return start, way, times + [1]


def _meets(ball: "Any", left: int, top: int, thing: "Any") -> bool:
    """`touching`, with the ball on this cell. Importing that would leave a V1 short of memory."""
    for x in range(ball.width):
        for y in range(ball.height):
            column = int(left + x - (thing.x + 0.5) // 1) % (ball.wrap_x or thing.wrap_x or FAR)
            row = int(top + y - (thing.y + 0.5) // 1) % (ball.wrap_y or thing.wrap_y or FAR)
            if _lit(ball, x, y) and _lit(thing, column, row):
                return True
    return False


def _lit(sprite: "Any", x: int, y: int) -> "Any":
    """Is this LED of it lit, counting from its own top left? Only a picture has dark ones."""
    if x < sprite.width and y < sprite.height and sprite.brightness:
        return not hasattr(sprite, "_image") or sprite._image.get_pixel(x, y)
