"""`microbit.accelerometer`. The chip has a new sample every 20 ms.

V2 collects every sample. V1 collects one only when the program asks, so its gestures need a
program that keeps asking.
"""

import math

from ..core.clock import Alarm
from ..core.context import PartContext
from ..core.gestures import GestureFinder
from ..interface.motion import Reading
from .calls import Part, method, to_int, to_text

_SAMPLE_BEAT = (20_000, 0)
_SAMPLES_TO_SETTLE = 45  # After this many alike, more of the same change nothing.
_HISTORY = 16


class MicroBitAccelerometer(Part):
    def __init__(self, context: PartContext) -> None:
        super().__init__(context)
        self._finder = GestureFinder(self._firmware.jolts_g)
        self._range = 2
        self._sample: Reading = (0, 0, 0)
        self._next_sample = 0
        self._same_samples = 0
        self._history: list[str] = []
        self._unread_events: set[str] = set()
        self._timer = Alarm()
        self._wake()

    @method
    def get_x(self) -> int:
        return self._read()[0]

    @method
    def get_y(self) -> int:
        return self._read()[1]

    @method
    def get_z(self) -> int:
        return self._read()[2]

    @method
    def get_values(self) -> Reading:
        return self._read()

    @method
    def get_strength(self) -> int:
        return int(math.hypot(*self._read()))

    @method
    def set_range(self, value: int, /) -> None:
        ranges = self._firmware.ranges_g
        self._range = next((g for g in ranges if to_int(value) <= g), ranges[-1])
        self._wake()

    @method
    def current_gesture(self) -> str:
        self._read()
        return self._finder.current

    @method
    def is_gesture(self, name: str, /) -> bool:
        self._check(name)
        self._read()
        return self._finder.current == name

    @method
    def was_gesture(self, name: str, /) -> bool:
        self._check(name)
        self._read()
        happened = name in self._unread_events
        self._unread_events.discard(name)
        self._history.clear()
        return happened

    @method
    def get_gestures(self) -> tuple[str, ...]:
        self._read()
        history, self._history = self._history, []
        return tuple(history)

    def _check(self, name: str) -> None:
        if to_text(name).decode("utf-8", "replace") not in self._finder.names:
            raise ValueError("invalid gesture")

    def _wake(self) -> None:
        """The board may have moved."""
        self._same_samples = 0
        self._plan_sample()

    def _plan_sample(self) -> None:
        if not self._v1 and not self._timer.action and self._same_samples < _SAMPLES_TO_SETTLE:
            started = self._clock.booted + self._firmware.boot_us
            self._timer = self._clock.at(self._clock.next_beat(_SAMPLE_BEAT, started), self._read)

    def _read(self) -> Reading:
        if self._clock.now >= self._next_sample and self._same_samples < _SAMPLES_TO_SETTLE:
            self._next_sample = self._clock.next_beat(_SAMPLE_BEAT)
            self._same_samples += 1
            self._sample = self._measured()
            found = self._finder.feed(self._sample)
            self._unread_events.update(found)
            self._history = (self._history + found)[:_HISTORY]
        self._plan_sample()
        return self._sample

    def _measured(self) -> Reading:
        x, y, z = self._surroundings.acceleration
        # The chip is on the back of the board, and rounds along its own axes.
        flip = -1 if self._v1 else 1
        return flip * self._measure(flip * x), -self._measure(-y), self._measure(z)

    def _measure(self, milli_g: int) -> int:
        """The chip gives ten bits, of which V1 reads the top eight."""
        step = 2 * self._range
        counts = max(-512, min(round(milli_g / step), 511))
        return (counts & ~3 if self._v1 else counts) * step
