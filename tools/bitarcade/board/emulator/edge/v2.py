"""V2's edge pins. A pin that is given to a peripheral is that peripheral's, and no longer GPIO's.

What an interrupt handler does to a pin is the firmware's own: it senses touch or light.
"""

from array import array
from collections.abc import Callable
from functools import partial

from bitarcade.board.emulator.clock import US, Clock
from bitarcade.board.emulator.edge import strips
from bitarcade.board.emulator.edge.pin_events import PinEvents
from bitarcade.board.emulator.memory import Memory
from bitarcade.board.emulator.nvic import Nvic
from bitarcade.board.emulator.parts import matrix_v2
from bitarcade.board.emulator.peripherals.base import Peripheral
from bitarcade.board.emulator.peripherals.gpio import Gpio, pins_in
from bitarcade.board.emulator.peripherals.pwm import (
    COUNTERTOP,
    OUTPUTS,
    SEQ_CNT,
    SEQ_PTR,
    SEQ_STRIDE,
    Pwm,
)

_STEPS = 1024
_COMPARE = 0x7FFF
_SHORTEST_ONE = 8  # In a NeoPixel's bit, in counts at 16 MHz.
_I2C_PINS = (19, 20)
_NEVER_WRITTEN = (5, 11, *_I2C_PINS)  # MicroPython keeps them for the buttons and I2C.


class EdgeV2:
    def __init__(
        self, clock: Clock, nvic: Nvic, memory: Memory, gpio: Gpio, events: PinEvents
    ) -> None:
        self._clock, self._nvic, self._memory, self._gpio = clock, nvic, memory, gpio
        self._events = events
        self._bits: list[str] = []
        self._strip = 0
        self._software: strips.BitBangedStrips | None = None
        self._held = 0  # The pins written since they were last sensed.
        self._columns = sum(1 << pin for pin in matrix_v2.COLUMN_PINS)
        gpio.on_write, gpio.on_setup = self._written, self._set_up
        gpio.watched_writes = gpio.watched_setups = sum(
            1 << pin for pin, number in events.numbers.items() if number not in _NEVER_WRITTEN
        )

    def watch_pwm(self, analogue: Pwm, sound: Pwm, neopixels: Pwm) -> None:
        analogue.listener = partial(self._pulsed, analogue)
        for sequence in (0, SEQ_STRIDE):
            neopixels.on_write[SEQ_CNT + sequence] = partial(self._queued, neopixels, sequence)
        for offset in OUTPUTS:
            self._watch(analogue, offset, None)
            self._watch(sound, offset, self._events.sound)
            self._watch(neopixels, offset, self._events.strip)

    def watch_software(self, software: strips.BitBangedStrips) -> None:
        """For a program that times a strip's bits itself, and may write to the buttons' pins."""
        self._software = software
        numbers = self._events.numbers
        pins = sum(1 << pin for pin in numbers if numbers[pin] not in _I2C_PINS)
        self._gpio.watched_writes = self._gpio.watched_setups = pins

    def watch_bus(self, bus: Peripheral, *selectors: int) -> None:
        """These registers choose the pins that a serial bus drives."""
        for offset in selectors:
            self._watch(bus, offset, self._events.let_go)

    def sensed(self, pin: int) -> None:
        """The pin is timed for touch. If it was just held low, that was to empty it."""
        if self._held >> pin & 1:
            self._held ^= 1 << pin
            self._events.retract(pin)
            self._events.let_go(pin)

    def catch_up(self, time: int) -> None:
        if self._software:
            self._software.catch_up(time)
        self._events.catch_up(time)

    def _watch(self, owner: Peripheral, offset: int, use: Callable[[int], None] | None) -> None:
        owner.on_write[offset] = partial(self._select, owner, offset, owner.writer(offset), use)

    def _select(
        self,
        owner: Peripheral,
        offset: int,
        write: Callable[[int], None],
        use: Callable[[int], None] | None,
        pin: int,
    ) -> None:
        old = owner.registers[offset]
        write(pin)
        if pin == old:
            return
        if not use:
            self._events.level(old, 0, transient=True)
        self._events.retract(pin)  # The driver first holds the pin at its idle level.
        if use:
            use(pin)

    def _written(self, named: int, before: int) -> None:
        gpio = self._gpio
        if named and not self._nvic.active:
            if self._software and self._software.takes(self._clock.now(), named, before):
                return
            if gpio.direction & matrix_v2.ROWS:  # A panic works the display by hand.
                named &= ~self._columns
            self._held |= named
            for pin in pins_in(named & gpio.direction):
                self._events.level(pin, gpio.out >> pin & 1)

    def _set_up(self, pin: int, setup: int, was_output: bool) -> None:
        if self._nvic.active or not setup & 1:
            self._events.let_go(pin)
        elif not was_output:
            self._written(1 << pin, 0)

    def _pulsed(self, pwm: Pwm, start: int, period: int, data: bytes) -> None:
        """Each pin is low until the count reaches its sample."""
        top = pwm.registers[COUNTERTOP] & _COMPARE
        for offset, sample in zip(OUTPUTS, array("H", data), strict=False):
            value = round(_STEPS * (1 - (sample & _COMPARE) / top)) if top else 0
            self._events.pulses(pwm.registers[offset], value, period // US)

    def _queued(self, pwm: Pwm, sequence: int, count: int) -> None:
        """Each sample is one bit, or no pulse at all, which ends the strip.

        A buffer is read as it is handed over. At two cycles an instruction the driver cannot
        quite keep up with the wire, so some would be played twice and others never.
        """
        pwm.registers[SEQ_CNT + sequence] = count
        data = self._memory.read(pwm.registers[SEQ_PTR + sequence], 2 * (count & _COMPARE))
        for sample in array("H", data):
            if sample & _COMPARE:
                if not self._bits:
                    self._strip = pwm.registers[OUTPUTS[0]]
                self._bits.append("1" if sample & _COMPARE >= _SHORTEST_ONE else "0")
            elif self._bits:
                bits, self._bits = self._bits, []
                number = self._events.numbers.get(self._strip, -1)
                layout = strips.layout_on_v2(self._memory, number, len(bits) // 8)
                self._events.strip_bits(self._strip, self._clock.now(), bits, layout)
