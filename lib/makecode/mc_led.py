"""MakeCode layer: single LEDs. A place loses its fraction, and is ignored if off the screen."""

from mc_state import BRIGHTNESS, DIM, canvas, state
from microbit import running_time
from vector import clamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Generator

FADE_STEP_MS = 50

_asked = {}  # The brightness that each dimmed LED was given, finer than the canvas can hold.
# The top of the bar graph's own scale, and when that was set.
_bar = [0, 0]  # type: list


def plot(x: int, y: int, level: int = 9) -> None:
    if -1 < x < 5 and -1 < y < 5:
        canvas.set_pixel(int(x), int(y), level)


def point(x: int, y: int) -> bool:
    return -1 < x < 5 and -1 < y < 5 and canvas.get_pixel(int(x), int(y)) > 0


def toggle(x: int, y: int) -> None:
    plot(x, y, 0 if point(x, y) else 9)


def toggle_all() -> None:
    for cell in range(25):
        toggle(cell // 5, cell % 5)


def _level(brightness: int) -> int:
    return (brightness * 9 + 254) // 255


def plot_brightness(x: int, y: int, brightness: int) -> None:
    brightness = int(clamp(brightness, 0, 255))
    plot(x, y, _level(brightness))
    if point(x, y):
        _asked[int(x) * 5 + int(y)] = brightness


def point_brightness(x: int, y: int) -> int:
    level = canvas.get_pixel(int(x), int(y)) if point(x, y) else 0
    asked = _asked.get(int(x) * 5 + int(y), 0)
    return asked if _level(asked) == level else level * 255 // 9


def set_brightness(brightness: int) -> None:
    state[BRIGHTNESS] = int(clamp(brightness, 0, 255))
    state[DIM] = _level(state[BRIGHTNESS]) / 9


def fade(goal: int, ms: int) -> "Generator":
    first = state[BRIGHTNESS]
    for elapsed in range(0, int(ms), FADE_STEP_MS):
        set_brightness(first + (goal - first) * elapsed / ms)
        yield FADE_STEP_MS
    set_brightness(goal)


def plot_bar_graph(value: float, high: float) -> None:
    """Fill from the bottom, and each row from the middle. With a `high` of 0, scale to fit."""
    value = abs(value)
    if high > 0 or value > _bar[0] or running_time() > _bar[1] + 10000:
        _bar[0] = high if high > 0 else value
        _bar[1] = running_time()
    for cell in range(25):
        x, y = cell // 5, cell % 5
        step = (4 - y) * 3 + abs(x - 2)
        plot(x, y, 0 if step * (_bar[0] or 1) > value * 16 else 9)
