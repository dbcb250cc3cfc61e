"""MakeCode layer: game.LedSprite. The bundler leaves out each method that a program never calls."""

from mc_paint import painter, sprites
from mc_state import FREE_AT, HIDDEN, state
from mc_tasks import tasks
from microbit import running_time


class LedSprite:
    """One LED that never leaves the screen. Direction 0 is up, and it grows clockwise.

    A method that changes the picture returns how long its caller must wait for the screen.
    """

    direction = 90
    brightness = 255
    blink = 0  # type: float

    def __init__(self, x: float, y: float) -> None:
        if painter not in tasks:
            tasks.append(painter)
        sprites.append(self)
        self.go_to(x, y)

    def go_to(self, x: float, y: float) -> "int | None":
        self.x = max(0, min(x, 4))
        self.y = max(0, min(y, 4))
        painter[0] = 0
        wait = state[FREE_AT] - running_time()
        return wait if wait > 0 and not state[HIDDEN] else None

    def set_x(self, x: float) -> "int | None":
        return self.go_to(x, self.y)

    def set_y(self, y: float) -> "int | None":
        return self.go_to(self.x, y)

    def shift(self, dx: float, dy: float = 0) -> "int | None":
        return self.go_to(self.x + dx, self.y + dy)

    def move(self, leds: float) -> "int | None":
        way = self.direction
        dx = (0 < way < 180) - (way < 0)
        dy = (abs(way) > 90) - (abs(way) < 90)
        return self.go_to(self.x + dx * leds, self.y + dy * leds)

    def set_direction(self, degrees: float) -> None:
        self.direction = (int(degrees // 45) * 45 + 135) % 360 - 135

    def turn_right(self, degrees: float) -> None:
        self.set_direction(self.direction + degrees)

    def if_on_edge_bounce(self) -> None:
        way = self.direction
        side = way % 180 and self.x == (4 if way > 0 else 0)
        if abs(way) != 90 and self.y == (4 if abs(way) > 90 else 0):
            if way == 45:
                side = self.x == 0  # The wrong corner, but it is the one that MakeCode tests.
            way = 180 - way
        self.set_direction(-way if side else way)

    def set_brightness(self, brightness: float) -> "int | None":
        self.brightness = 0 if brightness < 0 else min(int(brightness), 255)
        return self.go_to(self.x, self.y)

    def change_brightness_by(self, change: float) -> "int | None":
        return self.set_brightness(self.brightness + change)

    def set_blink(self, ms: float) -> None:
        self.blink = max(0, min(ms, 10000))

    def change_blink_by(self, ms: float) -> None:
        self.set_blink(self.blink + ms)

    def is_touching(self, other: "LedSprite") -> bool:
        return self in sprites and self.x == other.x and self.y == other.y and other in sprites

    def is_touching_edge(self) -> bool:
        return self in sprites and (self.x in (0, 4) or self.y in (0, 4))

    def delete(self) -> "int | None":
        if self in sprites:
            sprites.remove(self)
            return self.go_to(self.x, self.y)
        return None

    # For a LedSpriteProperty that is only known as the program runs.

    def get_property(self, which: int) -> float:
        return (self.x, self.y, self.direction, self.brightness, self.blink)[which]

    def set_property(self, which: int, value: float) -> "int | None":
        setters = self.set_x, self.set_y, self.set_direction, self.set_brightness, self.set_blink
        return setters[which](value)

    def change_property(self, which: int, change: float) -> "int | None":
        return self.set_property(which, self.get_property(which) + change)
