"""V1's edge pins. Software makes every signal on them, so each is classified by its timing.

Apart from PWM, what an interrupt handler writes is the firmware's own: the display, the light
sensor or sound.
"""

from functools import partial

from bitarcade.board.emulator.clock import MS, US, Clock
from bitarcade.board.emulator.edge import strips
from bitarcade.board.emulator.edge.pin_events import PinEvents
from bitarcade.board.emulator.edge.software_pwm import SoftwarePwm
from bitarcade.board.emulator.memory import Memory
from bitarcade.board.emulator.nvic import Nvic
from bitarcade.board.emulator.parts import matrix_v1
from bitarcade.board.emulator.peripherals.gpio import Gpio, pins_in
from bitarcade.board.emulator.peripherals.timer import Timer

_PULL = 3 << 2
_HIGH_DRIVE = 3 << 8  # Only speech and audio ask for it.
_SHORTEST_ONE = 5 * US // 8  # In a NeoPixel's bit.
_BETWEEN_BITS = 2 * US
# Python takes longer than these between two calls, so what comes sooner is part of the same one.
_SAME_CALL = 50 * US
_SAME_STEP = 5 * US


class EdgeV1:
    def __init__(
        self, clock: Clock, nvic: Nvic, memory: Memory, gpio: Gpio, timer: Timer, events: PinEvents
    ) -> None:
        self._clock, self._nvic, self._gpio = clock, nvic, gpio
        self._events = events
        self._pwm = SoftwarePwm(timer, gpio, events)
        self._pins = sum(1 << pin for pin in events.numbers)
        self._last_setup = (0, 0)  # A mask of pins, and the time.
        self._audio = 0
        layout_of = partial(strips.layout_on_v1, memory)
        self.strips = strips.BitBangedStrips(events, layout_of, _SHORTEST_ONE, _BETWEEN_BITS)
        gpio.on_write, gpio.on_setup = self._written, self._set_up
        # The display's pins are not watched until the program sets one up, to keep it quick.
        gpio.watched_writes = self._pins & ~matrix_v1.PINS
        gpio.watched_setups = self._pins | matrix_v1.ROWS

    def catch_up(self, time: int) -> None:
        self.strips.catch_up(time)
        self._events.catch_up(time)

    def _written(self, named: int, before: int) -> None:
        if self._pwm.in_interrupt:
            self.catch_up(self._clock.now())
            self._pwm.written(named, before)
        elif named and not (
            self._nvic.active or self.strips.takes(self._clock.now(), named, before)
        ):
            self._report_levels(named)

    def _report_levels(self, named: int) -> None:
        gpio = self._gpio
        for pin in pins_in(named & gpio.direction & ~self._audio):
            # The firmware lowers a pulsing pin before it puts it to any other use.
            self._events.level(pin, gpio.out >> pin & 1, transient=self._pwm.is_pulsing(pin))
            self._pwm.forget(pin)

    def _set_up(self, pin: int, setup: int, was_output: bool) -> None:
        gpio, now, mask = self._gpio, self._clock.now(), 1 << pin
        self.catch_up(now)
        self._audio &= ~mask
        if mask & matrix_v1.ROWS:  # The display is taking its columns back.
            for column in pins_in(gpio.watched_writes & matrix_v1.PINS):
                self._let_go(column)
            gpio.watched_writes &= ~matrix_v1.PINS
        elif self._nvic.active:
            return
        elif setup & _HIGH_DRIVE:
            self._retract_write(now)
            self._audio |= mask
            self._pwm.forget(pin)
            self._events.sound(pin)
        elif not setup & 1 or setup & _PULL:  # The serial port's pin is an output with a pull.
            self._retract_write(now)  # Audio looks for a speaker, by raising one pin.
            self._let_go(pin)
        else:
            gpio.watched_writes |= mask
            # write_analog sets its pin up twice. Music, whose pulses look the same, does so once.
            if self._last_setup[0] == mask and now - self._last_setup[1] < _SAME_CALL:
                self._pwm.expect(pin)
            self._last_setup = mask, now

    def _retract_write(self, now: int) -> None:
        named, time = self.strips.last_write
        if now - time < _SAME_STEP:
            for pin in pins_in(named & self._gpio.direction):
                self._events.retract_since(pin, now - MS)
                self._let_go(pin)

    def _let_go(self, pin: int) -> None:
        self._pwm.forget(pin)
        self._events.let_go(pin)
