"""Delays each pin event, since what follows may show that the firmware made it, not the program."""

from collections import deque
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from bitarcade.board.emulator.clock import MS, NEVER, Clock
from bitarcade.board.interface import PinMode, Recorder, neopixels, sensors

_HELD_FOR = 5 * MS  # V2 may take four to come round to a new touch pin.


class _PinEvent(NamedTuple):
    time: int
    gpio: int | None  # None unless it drives the pin, since only that is ever taken back.
    transient: bool
    send: Callable[[], None]


class StripLayout(NamedTuple):
    width: int  # Bytes in a pixel.
    red_first: bool = False


class PinEvents:
    """Pins are given by their GPIO numbers. `pins` has the GPIO of each edge pin, such as '0'."""

    def __init__(self, clock: Clock, recorder: Recorder, pins: Mapping[str, int]) -> None:
        self.numbers = {gpio: int(name) for name, gpio in pins.items() if name.isdigit()}
        self._clock = clock
        self._recorder = recorder
        self._held: deque[_PinEvent] = deque()
        self._sounding: set[int] = set()
        self._strips: set[int] = set()

    def level(self, gpio: int, level: int, *, transient: bool = False) -> None:
        """A `transient` level is dropped if anything else happens to the pin straight away."""
        self._drive(gpio, "digital", level, 0, transient)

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

    def strip_bits(self, gpio: int, time: int, bits: list[str], layout: StripLayout) -> None:
        """Bits left over at the end light nothing."""
        data = (int("".join(bits[at : at + 8]), 2) for at in range(0, len(bits) - 7, 8))
        if gpio in self.numbers and (colours := neopixels.colours(data, layout.width)):
            if layout.red_first:
                colours = [(red, green, *rest) for green, red, *rest in colours]
            send = partial(self._recorder.record_neopixels, f"pin{self.numbers[gpio]}", colours)
            self._held.append(_PinEvent(time, None, False, send))

    def retract(self, gpio: int, *, only_transient: bool = False) -> None:
        """Forget the pin's last level or pulses, if it is still held."""
        self.catch_up(self._clock.now())
        for report in reversed(self._held):
            if report.gpio == gpio:
                if report.transient or not only_transient:
                    self._held.remove(report)
                return

    def retract_since(self, gpio: int, time: int) -> None:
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
            self._recorder.record_notice(neopixels.SHARED_PIN.format(self.numbers[gpio]))

    def _drive(
        self, gpio: int, mode: PinMode, value: int, period_us: int, transient: bool = False
    ) -> None:
        if gpio in self.numbers:
            self.retract(gpio, only_transient=True)
            now, name = self._clock.now(), f"pin{self.numbers[gpio]}"
            send = partial(self._recorder.record_pin, now // MS, name, mode, value, period_us)
            self._held.append(_PinEvent(now, None if mode == "off" else gpio, transient, send))
