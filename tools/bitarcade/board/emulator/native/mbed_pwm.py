"""V1's PWM as mbed makes it: TIMER2 toggles up to three pins, through PPI and GPIOTE.

No GPIO moves: the pulses are read off the settings. The pins share one period. A note is such
pulses too, so it is known by the call that asks for it, and never by its period.
"""

import re
import struct
from collections.abc import Callable
from functools import partial

from bitarcade.board.emulator.clock import MS, US, Clock
from bitarcade.board.emulator.edge.pin_events import PinEvents
from bitarcade.board.emulator.memory import Memory
from bitarcade.board.emulator.peripherals.gpio import Gpio
from bitarcade.board.emulator.peripherals.gpiote import CONFIG, Gpiote
from bitarcade.board.emulator.peripherals.timer import TASKS_START, Timer

_CHANNELS, _PERIOD = range(3), 3  # Which of the timer's compare registers hold what.
_STEPS = 1024
_NOT_LOADED = 0xFFFF  # A new channel's width, until the period that is under way has ended.
_SETTLED = 300 * US  # The driver connects and disconnects a pin several times in one call.
_AT_ONCE = 10 * US
_SAME_PERIOD = 0.02
_US_IN_A_SECOND = 1_000_000

# ldr r0, [pc, #...]; bl divide; two instructions that set up the arguments; bl setAnalogPeriodUs
_DIVIDE_THEN_CALL = re.compile(
    rb"(?s)(?=(.)\x48.[\xf0-\xf7].[\xf8-\xff]....(.[\xf0-\xf7].[\xf8-\xff]))"
)


def find_pitch_call(memory: Memory) -> tuple[int, int] | None:
    """Where MakeCode calls `setAnalogPeriodUs(1000000 / frequency)`: that function's address, and
    the one that it returns to."""
    for found in _DIVIDE_THEN_CALL.finditer(memory.flash):
        constant = (found.start() + 4 & ~3) + 4 * found[1][0]
        if found.start() % 2 == 0 and memory.word(constant) == _US_IN_A_SECOND:
            high, low = struct.unpack("<HH", found[2])
            jump = ((high & 0x7FF ^ 0x400) - 0x400 << 12) + 2 * (low & 0x7FF)
            return found.end(2) + jump, found.end(2) | 1
    return None


class MbedPwm:
    def __init__(
        self,
        clock: Clock,
        timer: Timer,
        gpiote: Gpiote,
        gpio: Gpio,
        events: PinEvents,
        sound: Callable[[int, int], None],
    ) -> None:
        self._clock, self._timer, self._gpiote, self._gpio = clock, timer, gpiote, gpio
        self._events, self._sound = events, sound
        self._sounding: int | None = None  # The pin that has a note.
        self._note_period = self._note_at = self._loaded_at = 0
        self._released: set[int] = set()
        self._full: set[int] = set()
        timer.tasks[TASKS_START] = partial(self._loaded, timer.tasks[TASKS_START])
        for channel in _CHANNELS:
            offset = CONFIG + 4 * channel
            gpiote.ignore(4 * channel)
            gpiote.on_write[offset] = partial(self._configure, channel, gpiote.writer(offset))

    def play(self, pin: int, period_us: int) -> None:
        """The program has asked for a note."""
        self._sounding, self._note_period, self._note_at = pin, period_us, self._clock.now()
        self._sound(self._note_at // MS, round(_US_IN_A_SECOND / max(period_us, 1)))
        self._clock.after(_SETTLED, self._report)

    def stop(self) -> None:
        self._sounding = None
        self._sound(self._clock.now() // MS, 0)

    def _pin(self, channel: int) -> int:
        return self._gpiote.registers[CONFIG + 4 * channel] >> 8 & 31

    def _loaded(self, start: Callable[[], None]) -> None:
        start()
        self._loaded_at = self._clock.now()
        self._clock.after(_SETTLED, self._report)

    def _configure(self, channel: int, write: Callable[[int], None], value: int) -> None:
        if self._gpiote.drives_pin(channel):
            self._released.add(self._pin(channel))
            self._clock.after(_AT_ONCE, self._note_full)
        write(value)
        self._clock.after(_SETTLED, self._report)

    def _note_full(self) -> None:
        """For the top value the driver has no pulses: it lets the pin go, and leaves it high."""
        self._full = {pin for pin in self._released if self._gpio.out >> pin & 1}

    def _report(self) -> None:
        events, compare, now = self._events, self._timer.compare, self._clock.now()
        period = self._timer.interval() // US
        widths = {self._pin(n): compare[n] for n in _CHANNELS if self._gpiote.drives_pin(n)}
        released, self._released = self._released - widths.keys(), set()
        retuned = abs(period - self._note_period) > _SAME_PERIOD * period
        if self._sounding is not None:
            pin = self._sounding
            if pin not in widths or (retuned and self._loaded_at > self._note_at + _SETTLED):
                self.stop()
            if pin not in self._full and (self._sounding is not None or pin in released):
                events.retract_since(pin, now - MS)
                events.sound(pin)
                widths.pop(pin, None)
        for pin in released & self._full:
            events.retract_since(pin, now - MS)
            events.pulses(pin, _STEPS, period)
        for pin, width in widths.items():
            if width == _NOT_LOADED:
                events.retract_since(pin, now - MS)  # The driver first holds the pin low.
            else:
                events.pulses(pin, round(_STEPS * width / max(compare[_PERIOD], 1)), period)
        self._full = set()
