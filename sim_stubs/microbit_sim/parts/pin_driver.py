"""What the chip drives onto the edge pins: levels, pulses, sound and NeoPixels' colours."""

from functools import partial

from ..core.context import PartContext
from ..interface import neopixels
from ..interface.outputs import PinMode

_LAST_EDGE_PIN = 20
_V1_TICK_US = 16
_V2_CHANNELS = 4
_V2_COUNTS_A_US, _V2_MOST_COUNTS, _V2_MOST_HALVINGS = 16, 0x7FFF, 7


class PinDriver:
    """Pins are given by number. Every pulsing pin has the same period."""

    def __init__(self, context: PartContext) -> None:
        self.period_us = 20_000
        self._context = context
        self._v1 = context.firmware.model == "v1"
        self._pulsing: dict[int, int] = {}
        self._high = set(context.firmware.display_pins)  # A dark column is a high one.
        self._channels: list[int | None] = [None] * _V2_CHANNELS  # The next to be used is first.
        self._sounding: set[int] = set()
        self._strips: set[int] = set()

    def hold(self, pin: int, level: int) -> None:
        clock = self._context.clock
        if self._v1 and level and pin in self._pulsing:  # V1 lowers it again as the period ends.
            clock.at(clock.now + self.period_us // 2, partial(self._lower, pin))
        self._forget_pulses(pin)
        (self._high.add if level else self._high.discard)(pin)
        self._report(pin, "digital", level)

    def pulse(self, pin: int, value: int) -> None:
        if self._v1 and not value:  # V1 only stops the pulses: a pin that was held high stays so.
            self.hold(pin, int(pin in self._high and pin not in self._pulsing))
            return
        if not self._v1 and pin not in self._channels:  # It takes the next channel, free or not.
            if (loser := self._channels[0]) is not None:
                self.hold(loser, 0)
            self._channels = [*self._channels[1:], pin]
        self._pulsing[pin] = value
        self._report_pulses(pin)

    def stop_pulses(self, pin: int) -> None:
        if pin in self._pulsing:
            self.hold(pin, 0)

    def set_period(self, us: int) -> None:
        """Take the nearest period below that the timer can count. V2 ignores one too long."""
        if self._v1:
            self.period_us = us // _V1_TICK_US * _V1_TICK_US
        elif us >= 0:
            counts = us * _V2_COUNTS_A_US
            halvings = max(counts.bit_length() - _V2_MOST_COUNTS.bit_length(), 0)
            if halvings <= _V2_MOST_HALVINGS:
                self.period_us = (counts >> halvings << halvings) // _V2_COUNTS_A_US
        for pin in self._pulsing:
            self._report_pulses(pin)

    def let_go(self, pin: int) -> None:
        self._forget_pulses(pin)
        self._report(pin, "off", 0)

    def sound(self, pin: int) -> None:
        """Sound is not a write to the pin that carries it, but it ends the last one."""
        self._share(pin, self._sounding)

    def send_neopixels(self, pin: int, data: bytes, width: int) -> None:
        """Send a strip `width` bytes a pixel: green, red, blue and perhaps white."""
        self._share(pin, self._strips)
        colours = neopixels.colours(data, width)
        self._context.clock.spend(len(data) * (10 if self._v1 else 16))
        if colours:
            self._context.recorder.record_neopixels(f"pin{pin}", colours)

    def _lower(self, pin: int) -> None:
        if pin in self._high and pin not in self._pulsing:
            self.hold(pin, 0)

    def _share(self, pin: int, users: set[int]) -> None:
        self.let_go(pin)
        self._high.discard(pin)
        users.add(pin)
        if pin in self._sounding and pin in self._strips:
            self._context.recorder.record_notice(neopixels.SHARED_PIN.format(pin))

    def _forget_pulses(self, pin: int) -> None:
        if self._pulsing.pop(pin, None) is not None:
            self._high.discard(pin)
            self._channels = [None if user == pin else user for user in self._channels]

    def _report_pulses(self, pin: int) -> None:
        if self._pulsing[pin] and self.period_us:
            self._report(pin, "pwm", self._pulsing[pin], self.period_us)
        else:
            self._report(pin, "digital", 0)

    def _report(self, pin: int, mode: PinMode, value: int, period_us: int = 0) -> None:
        if pin <= _LAST_EDGE_PIN:
            ms = self._context.clock.now // 1000
            self._context.recorder.record_pin(ms, f"pin{pin}", mode, value, period_us)
