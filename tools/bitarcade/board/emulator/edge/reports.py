"""Holds each report of a pin for a moment, since what follows may show it to be no write at all."""

from collections import deque
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from bitarcade.board.emulator.clock import MS, NEVER, Clock
from bitarcade.board.emulator.world import World
from bitarcade.board.interface import Colour, PinMode, neopixels, sensors

_HELD_FOR = 5 * MS  # V2 may take four to come round to a new touch pin.


class _Report(NamedTuple):
    time: int
    gpio: int | None  # None unless it drives the pin, since only that is ever taken back.
    passing: bool
    send: Callable[[], None]


class Reports:
    """Pins are given by their GPIO numbers. `pins` has the GPIO of each edge pin, such as '0'."""

    def __init__(self, clock: Clock, world: World, pins: Mapping[str, int]) -> None:
        self.numbers = {gpio: int(name) for name, gpio in pins.items() if name.isdigit()}
        self._clock = clock
        self._world = world
        self._held: deque[_Report] = deque()
        self._sounding: set[int] = set()
        self._strips: set[int] = set()

    def level(self, gpio: int, level: int, *, passing: bool = False) -> None:
        """A `passing` level is dropped if anything else happens to the pin straight away."""
        self._drive(gpio, "digital", level, 0, passing)

    def pulses(self, gpio: int, value: int, period_us: int) -> None:
        if value > 0 and period_us:
            self._drive(gpio, "pwm", min(value, sensors.FULL_SCALE), period_us)
        else:
            self.level(gpio, 0)

    def let_go(self, gpio: int) -> None:
        self._drive(gpio, "off", 0, 0)

    def sound(self, gpio: int) -> None:
        self._share(gpio, self._sounding)

    def strip(self, gpio: int) -> None:
        self._share(gpio, self._strips)

    def glow(self, gpio: int, time: int, colours: list[Colour]) -> None:
        if colours and gpio in self.numbers:
            send = partial(
                self._world.recorder.record_neopixels, f"pin{self.numbers[gpio]}", colours
            )
            self._held.append(_Report(time, None, False, send))

    def take_back(self, gpio: int, *, only_passing: bool = False) -> None:
        """Forget the pin's last level or pulses, if it is still held."""
        self.catch_up(self._clock.now())
        for report in reversed(self._held):
            if report.gpio == gpio:
                if report.passing or not only_passing:
                    self._held.remove(report)
                return

    def take_back_since(self, gpio: int, time: int) -> None:
        self.catch_up(self._clock.now())
        self._held = deque(held for held in self._held if held.gpio != gpio or held.time < time)

    def catch_up(self, time: int) -> None:
        held = self._held
        while held and held[0].time + _HELD_FOR <= time:
            held.popleft().send()

    def power_down(self) -> None:
        for gpio in self.numbers:
            self.let_go(gpio)
        self.catch_up(NEVER)

    def _share(self, gpio: int, users: set[int]) -> None:
        self.let_go(gpio)
        users.add(gpio)
        if gpio in self._sounding and gpio in self._strips and gpio in self.numbers:
            self._world.recorder.record_notice(neopixels.SHARED_PIN.format(self.numbers[gpio]))

    def _drive(
        self, gpio: int, mode: PinMode, value: int, period_us: int, passing: bool = False
    ) -> None:
        if gpio in self.numbers:
            self.take_back(gpio, only_passing=True)
            now, name = self._clock.now(), f"pin{self.numbers[gpio]}"
            send = partial(self._world.recorder.record_pin, now // MS, name, mode, value, period_us)
            self._held.append(_Report(now, None if mode == "off" else gpio, passing, send))
