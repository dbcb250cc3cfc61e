"""Bouncing a ball off other sprites. Import `bounce_off` from `collision`."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FOREVER = 1000000  # In ticks.


def bounce_off(ball: "Any", things: "Any") -> "Any":
    """Bounce the ball off a sprite, or the first of a list that it met. Return that one, or None.

    The ball is put back beside the face that it met, going away from it. Off a corner it goes
    back the way that it came. It bounces once a move at most, however fast it goes.
    Ask straight after the tick, before changing a velocity.
    """
    if getattr(ball, "bounced_at", None) == (ball.x, ball.y) and (ball.vx or ball.vy):
        return None  # It has not moved since.
    hit = ball.bounced_at = None
    first = FOREVER
    for thing in things if isinstance(things, (list, tuple)) else (things,):
        down = thing.brightness and _cross(
            ball.y, ball.vy, ball.height, thing.y, thing.vy, thing.height
        )
        across = down and _cross(ball.x, ball.vx, ball.width, thing.x, thing.vx, thing.width)
        if across and thing is not ball:
            # They meet once they are level both ways, unless one way is already over.
            met, _, _, way = max(across, down)
            if way and met < min(across[1], down[1], first):
                hit, first, faces = thing, met, (across, down)
    if hit:
        ball.x, ball.vx = _leave(ball.x, ball.vx, first, faces[0])
        ball.y, ball.vy = _leave(ball.y, ball.vy, first, faces[1])
        ball.bounced_at = ball.x, ball.y
    return hit


def _cross(
    at: float, speed: float, size: int, other: float, its_speed: float, length: int
) -> "Any":
    """Along one line, was the ball level with the other's LEDs during the move? None if not.

    Otherwise: when that began and when it ends, in ticks from now; the cell that the ball came
    from; and the way back there, -1 or 1, or 0 if the ball was already well inside.
    """
    cell = int((other + 0.5) // 1)
    if its_speed:
        speed -= cell - (other - its_speed + 0.5) // 1
    low = cell - size + 0.5
    high = cell + length - 0.5
    start = at - speed
    if max(at, start) < low or min(at, start) >= high:
        return None
    if speed > 0:
        return (low - at) / speed, (high - at) / speed, cell - size, -(start < low + 0.25)
    if speed < 0:
        return (high - at) / speed, (low - at) / speed, cell + length, start > high - 0.25
    return -FOREVER, FOREVER, 0, 0


def _leave(at: float, speed: float, met: float, crossing: tuple) -> tuple:
    """The ball's new position and speed along one line."""
    if crossing[3] and crossing[0] > met - 0.001:  # At a corner, both began together.
        return crossing[2], abs(speed) * crossing[3]
    return at + speed * max(met, -1), speed
