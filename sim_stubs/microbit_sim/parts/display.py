"""`microbit.display`. Animations move on the firmware's 6 ms tick."""

import itertools
from collections.abc import Iterator
from typing import Any

from ..core.clock import Alarm
from ..core.context import PartContext
from ..core.leds import DARK, Leds
from .calls import Part, method, to_int, to_text
from .formatting import reworded, show_value
from .image import Image, brightness, glyph, on_screen
from .pins import Pin

_GAP = bytes(5)
_END = object()
_V1_SAMPLE_US, _V1_STALE_US, _V2_FIRST_LIGHT_US = 11_500, 50_000, 26_000


class Levels(bytes):
    """The 25 brightnesses of one step of an animation."""


class MicroBitDisplay(Part):
    def __init__(self, context: PartContext, pins: dict[str, Pin]) -> None:
        super().__init__(context)
        self._light: int | None = None  # As last sensed.
        self._light_read_at = context.clock.booted
        self._pins = [pins[f"pin{number}"] for number in self._firmware.display_pins]
        self._leds = Leds(context.clock, context.recorder)
        self._levels = DARK
        self._on = True
        self._steps: Iterator[object] | None = None
        self._ticks = self._ticks_left = 1
        self._due = 0
        self._clear_after = False
        self._timer = Alarm()

    @method
    def get_pixel(self, x: int, y: int, /) -> int:
        return self._levels[_index(to_int(x), to_int(y))]

    @method
    def set_pixel(self, x: int, y: int, value: int, /) -> None:
        x, y, value = to_int(x), to_int(y), to_int(value)
        index, levels = _index(x, y), bytearray(self._levels)
        levels[index] = brightness(value)
        self._draw(bytes(levels))

    @method
    def clear(self) -> None:
        if self._v1:  # V1 clears on the next tick, ending any animation. V2's carries on.
            self._clock.idle_until(self._clock.next_beat(self._firmware.tick))
            self._stop()
        self._draw(DARK)

    @method
    def show(
        self,
        image: Any,
        delay: int = 400,
        *,
        clear: bool = False,
        wait: bool = True,
        loop: bool = False,
    ) -> None:
        delay = to_int(delay)
        if self._steps:
            self._stop()
        if isinstance(image, Image) and not (clear or loop):
            return self._draw(on_screen(image))
        image = self._format_number(image)
        if isinstance(image, str):
            image = [Levels(glyph(code)) for code in to_text(image)]
            if not image:
                return
            if len(image) == 1 and not (clear or loop):
                return self._draw(bytes(image[0]))
        elif isinstance(image, Image):
            image = (image,)
        with reworded(self._v1):
            if loop:
                len(image)  # Only a sequence can loop.
            steps = _repeat(image) if loop else iter(image)
        self._animate(steps, delay, clear, wait)

    @method
    def scroll(
        self,
        text: str | float,
        delay: int = 150,
        *,
        wait: bool = True,
        monospace: bool = False,
        loop: bool = False,
    ) -> None:
        delay = to_int(delay)
        steps = _scroll(to_text(self._format_number(text)), monospace)
        self._animate(itertools.cycle(steps) if loop else steps, delay, False, wait)

    @method
    def on(self) -> None:
        for pin in self._pins:
            pin._acquire("display")
        self._on = True
        if not self._v1:
            self._stop()
        elif self._steps and not self._timer.action:
            self._plan_step(self._ticks_left)
        self._draw(self._levels)

    @method
    def off(self) -> None:
        if self._on and self._light is not None:
            self._light = self._surroundings.light
        self._on = False
        self._leds.light(DARK)
        if self._v1 and self._timer.action:  # V1's animation waits for the display to come on.
            self._timer.cancel()
            self._ticks_left = 1 + (self._due - self._clock.now) // self._firmware.tick[0]
        for pin in self._pins:
            pin._mode = "unused"

    @method
    def is_on(self) -> bool:
        return self._on

    @method
    def read_light_level(self) -> int:
        """The LEDs are the sensor. V2's sense nothing while the display is off."""
        clock = self._clock
        if self._v1:  # The longer since the last read, the more samples it takes.
            samples = min(1 + (clock.now - self._light_read_at) // _V1_STALE_US, 3)
            clock.idle_until(clock.now + samples * _V1_SAMPLE_US)
        elif self._light is None:
            clock.idle_until(clock.now + _V2_FIRST_LIGHT_US)
        self._light_read_at = clock.now
        if self._on or self._v1:
            self._light = self._surroundings.light
        return self._light or 0

    def _format_number(self, value: object) -> Any:
        return show_value(value, self._v1) if isinstance(value, int | float) else value

    def _draw(self, levels: bytes) -> None:
        self._levels = levels
        if self._on:
            self._leds.light(levels)

    def _animate(self, steps: Iterator[object], delay: int, clear: bool, wait: bool) -> None:
        self._steps, self._clear_after = steps, clear
        self._ticks = max(1, -(-(delay & 0xFFFF_FFFF) // 6))
        self._step()
        if wait:
            self._clock.wait_while(lambda: self._steps)

    def _plan_step(self, ticks: int) -> None:
        tick = self._firmware.tick
        self._ticks_left, self._due = ticks, self._clock.next_beat(tick) + (ticks - 1) * tick[0]
        self._timer.cancel()
        if self._on or not self._v1:
            self._timer = self._clock.at(self._due, self._step)

    def _step(self) -> None:
        steps = self._steps
        self._stop()
        step = next(steps or iter(()), _END)
        if isinstance(step, Levels):
            self._draw(bytes(step))
        elif isinstance(step, Image):
            self._draw(on_screen(step))
        elif isinstance(step, str) and len(to_text(step)) == 1:
            self._draw(glyph(ord(step)))
        elif step is _END and self._clear_after:
            self._clear_after = False
            self._draw(DARK)
        elif step is _END or isinstance(step, str):
            return
        else:
            raise TypeError("not an image")
        self._steps = steps
        self._plan_step(self._ticks)

    def _stop(self) -> None:
        self._steps = None
        self._timer.cancel()


def _index(x: int, y: int) -> int:
    if not (0 <= x <= 4 and 0 <= y <= 4):
        raise ValueError("index out of bounds")
    return y * 5 + x


def _repeat(images: Any) -> Iterator[object]:
    """Goes by index, so that changes to a list show in its animation."""
    index = 0
    while True:
        yield images[index]
        index = index + 1 if index + 1 < len(images) else 0


def _scroll(text: bytes, monospace: bool) -> Iterator[Levels]:
    window = [_GAP] * 5
    for column in _columns(text, monospace):
        window = [*window[1:], column]
        yield Levels(itertools.chain.from_iterable(zip(*window, strict=True)))


def _columns(text: bytes, monospace: bool) -> Iterator[bytes]:
    """Each letter and a gap, then enough gaps to empty the screen."""
    for position, code in enumerate(text):
        columns = [glyph(code)[x::5] for x in range(5)]
        if not monospace:
            while len(columns) > 3 and columns[-1] == _GAP:
                columns.pop()
            if position and columns[0] == _GAP:
                del columns[0]
        yield from columns
        yield _GAP
    yield from [_GAP] * (4 if text else 5)
