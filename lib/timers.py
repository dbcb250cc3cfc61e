"""Things that happen after a while: every so many ticks, or when the time is up."""

from microbit import Image, running_time


class Every:
    """Does something every so many ticks. Change `ticks` to make it happen more or less often.

    new_rock = Every(10)
    ...
    if new_rock.due():  # Ask once a tick.
    """

    def __init__(self, ticks: int) -> None:
        self.ticks = ticks
        self.waited = 0

    def due(self) -> bool:
        """Count one tick. True when that makes enough, and then the count starts again."""
        self.waited += 1
        if self.waited < self.ticks:
            return False
        self.waited = 0
        return True


class Countdown:
    """A time limit, which starts at once. Add to `seconds` to give the player longer.

    In the list of sprites, it shows as a bar on one row of the screen that shrinks as time passes.
    """

    def __init__(self, seconds: float, brightness: int = 2, row: int = 0) -> None:
        self.seconds = seconds
        self.brightness = brightness
        self.row = row
        self.start_ms = running_time()

    def seconds_left(self) -> int:
        """Whole seconds to go, rounded up, so 0 means that the time is up."""
        return max(0, -int((running_time() - self.start_ms - self.seconds * 1000) // 1000))

    def move(self) -> None:
        """It goes by the clock, not by ticks."""

    def draw(self, screen: Image, left: float, top: float) -> None:
        used = running_time() - self.start_ms
        for x in range(5):
            if used < self.seconds * 200 * (5 - x):
                screen.set_pixel(x, self.row, self.brightness)
