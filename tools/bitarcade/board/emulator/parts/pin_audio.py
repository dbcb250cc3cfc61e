"""Detects notes on V1's edge pins. It has no speaker, so `music` plays on one of them."""

from bitarcade.board.emulator.clock import MS, US, Clock
from bitarcade.board.emulator.parts.pitch import PitchMeter

_MUSIC_DUTY = 1 / 8
_LATENCY = 48 * US
_SERVO_PERIOD = 20 * MS  # What write_analog uses, unless told otherwise.
_NEOPIXEL_BIT = 4 * US


class PinAudioProbe:
    """Music is told from other PWM by its duty cycle."""

    def __init__(self, clock: Clock, pitch: PitchMeter) -> None:
        self._clock = clock
        self._pitch = pitch
        self._rose: dict[int, int] = {}
        self._fell: dict[int, int] = {}

    def written(self, before: int, after: int) -> None:
        now, changed = self._clock.now(), before ^ after
        while changed:
            pin = changed & -changed
            changed ^= pin
            if after & pin:
                self._rose[pin] = now
            else:
                self._pulse(self._fell.get(pin, 0), self._rose.get(pin, 0), now)
                self._fell[pin] = now

    def _pulse(self, start: int, rise: int, end: int) -> None:
        period, width = end - start, end - rise
        if period < _NEOPIXEL_BIT:
            return
        if abs(width - period * _MUSIC_DUTY) < _LATENCY < abs(period - _SERVO_PERIOD):
            self._pitch.cycle(start, end)
