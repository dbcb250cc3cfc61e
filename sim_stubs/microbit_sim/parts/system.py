"""The functions of `microbit` itself, and `time`."""

from collections.abc import Callable
from typing import Any, NoReturn

from ..core.clock import NEVER, TICKS_PERIOD, Halt
from ..core.context import PartContext
from . import neopixel
from .background import Background, Repeater
from .calls import Part, function, to_float, to_int, to_items
from .image import Image, on_screen
from .serial import Serial


class MicrobitFunctions(Part):
    def __init__(self, context: PartContext, background: Background, serial: Serial) -> None:
        super().__init__(context)
        self._background = background
        self._serial = serial

    @function
    def sleep(self, ms: float, /) -> None:
        self._clock.sleep(to_int(ms) if isinstance(ms, int) else int(to_float(ms)))

    @function
    def running_time(self) -> int:
        return (self._clock.now - self._clock.booted) // 1000

    @function
    def reset(self) -> NoReturn:
        self._clock.halt()
        raise Halt

    @function
    def panic(self, code: int = 999, /) -> NoReturn:
        """Shows a sad face until the board is reset."""
        message = f"the board stopped with a sad face and the code {to_int(code):03}"
        self._background.stop()
        self._serial.interrupt_byte = -1
        self._context.recorder.record_error("Panic", message)
        self._background.display._draw(on_screen(Image("99099:99099:00000:09990:90009")))
        while True:
            self._clock.idle_until(NEVER)

    @function
    def temperature(self) -> int:
        return self._surroundings.temperature

    @function
    def scale(self, value: float, from_: Any, to: Any) -> float:
        (low, high), (first, last) = self._pair(from_), self._pair(to)
        share = to_float((to_float(value) - low) / (high - low)) if high != low else float("inf")
        scaled = to_float(to_float(share * (last - first)) + first)
        return scaled if any(isinstance(end, float) for end in to) else round(scaled)

    def _pair(self, ends: object) -> list[float]:
        items = to_items(ends, self._v1)
        if len(items) != 2:
            raise ValueError(f"requested length 2 but object has length {len(items)}")
        return [to_float(item) for item in items]


class V2MicrobitFunctions(MicrobitFunctions):
    @function
    def set_volume(self, volume: int, /) -> None:
        self._background.music._muted = to_int(volume) <= 0

    @function
    def ws2812_write(self, pin: object, data: bytes, /) -> None:
        neopixel.send(pin, data)

    @function
    def run_every(
        self,
        callback: Callable[[], object] | None = None,
        *,
        days: int = 0,
        h: int = 0,
        min: int = 0,
        s: int = 0,
        ms: int = 0,
    ) -> Repeater:
        seconds = ((to_int(days) * 24 + to_int(h)) * 60 + to_int(min)) * 60 + to_int(s)
        repeater = Repeater(self._context, self._background, seconds * 1000 + to_int(ms))
        return repeater if callback is None else repeater(callback)


class Time(Part):
    @function
    def sleep(self, seconds: float, /) -> None:
        self._clock.sleep(int(to_float(1000 * to_float(seconds))))

    @function
    def sleep_ms(self, ms: int, /) -> None:
        self._clock.sleep(to_int(ms))

    @function
    def sleep_us(self, us: int, /) -> None:
        self._clock.spend(max(to_int(us), 0))

    @function
    def ticks_ms(self) -> int:
        return self._clock.uptime_us // 1000 % TICKS_PERIOD

    @function
    def ticks_us(self) -> int:
        return self._clock.uptime_us % TICKS_PERIOD

    @function
    def ticks_add(self, ticks: int, delta: int, /) -> int:
        return (to_int(ticks) + to_int(delta)) % TICKS_PERIOD

    @function
    def ticks_diff(self, end: int, start: int, /) -> int:
        half = TICKS_PERIOD // 2
        return (to_int(end) - to_int(start) + half) % TICKS_PERIOD - half
