"""The micro:bit V1.3: an nRF51822 at 16 MHz, with an MMA8653 and a MAG3110 on its I2C bus."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from bitarcade.board.devices import AUDIO_NOTICE
from bitarcade.board.emulator import circuit
from bitarcade.board.emulator.clock import US
from bitarcade.board.emulator.edge.v1 import EdgeV1
from bitarcade.board.emulator.memory import Memory
from bitarcade.board.emulator.parts import light_sensor, matrix_v1
from bitarcade.board.emulator.parts.accelerometer import Mma8653
from bitarcade.board.emulator.parts.magnetometer import Mag3110
from bitarcade.board.emulator.parts.pin_audio import PinAudioProbe
from bitarcade.board.emulator.parts.pitch import PitchMeter
from bitarcade.board.emulator.peripherals.adc import Adc
from bitarcade.board.emulator.peripherals.gpiote import Gpiote
from bitarcade.board.emulator.peripherals.rtc import Rtc
from bitarcade.board.emulator.peripherals.timer import TASKS_CAPTURE, Timer
from bitarcade.board.emulator.peripherals.twi import Twi
from bitarcade.board.emulator.peripherals.uart import Uart
from bitarcade.board.interface import sensors

_SCL, _SDA, _RESET, _USB_TX, _ACCELEROMETER_INT, _COMPASS_INT = 0, 30, 19, 24, 28, 29
_EDGE_GPIOS = (3, 2, 1, 4, 5, 17, 12, 11, 18, 10, 6, 26, 20, 23, 22, 21, 16, _SCL, _SDA)
_ANALOG_PINS = (26, 27, 1, 2, 3, 4, 5, 6)
_RTC1 = 17
_READ_MICROSECONDS = TASKS_CAPTURE + 8
_PPI_CH1_TEP = 0x51C
_TICKER_STEP = 16 * US  # The firmware makes its PWM in software, in steps of this length.


class V1(circuit.Circuit):
    CORTEX_M4 = False
    TICKS_PER_CYCLE = 4
    PINS: ClassVar = dict(zip(map(str, sensors.EDGE_PINS), _EDGE_GPIOS, strict=True))
    PULLED_UP = (_SCL, _SDA, _RESET, _ACCELEROMETER_INT)

    edge: EdgeV1

    @staticmethod
    def vector_table(memory: Memory) -> int:
        return 0

    def _build(self) -> None:
        clock, world, gpio = self.clock, self._world, self.gpio
        self.serial = Uart(
            self._slot(circuit.UART0), world.typed, world.recorder.record_serial, _USB_TX
        )
        Gpiote(self._slot(circuit.GPIOTE), gpio)
        Adc(self._slot(circuit.ADC), self._analog_input)
        ticker = Timer(self._slot(circuit.TIMER0))
        self.edge = EdgeV1(clock, self.nvic, self.memory, gpio, ticker, self._pin_events)
        for number in (circuit.TIMER1, circuit.TIMER2):
            Timer(self._slot(number))
        writers = self.peripheral(circuit.TIMER1).on_write
        writers[_READ_MICROSECONDS] = partial(self._time_read, writers[_READ_MICROSECONDS])
        Rtc(self._slot(_RTC1))

        def accelerometer_ready(ready: bool) -> None:
            gpio.drive(_ACCELEROMETER_INT, not ready)

        accelerometer = Mma8653(clock, self.motion_model.acceleration, accelerometer_ready)
        self.accelerometer = accelerometer
        field = partial(self.motion_model.field, accelerometer.measured)
        devices = {
            Mma8653.ADDRESS: accelerometer,
            Mag3110.ADDRESS: Mag3110(clock, field, partial(gpio.drive, _COMPASS_INT)),
        }
        for number in (circuit.TWI0, circuit.TWI1):
            Twi(self._slot(number), devices)

        self.pitch = PitchMeter(world.recorder.record_tone, jitter=48 * US, step=_TICKER_STEP)
        self._watch_outputs()

    def _watch_outputs(self) -> None:
        """Software makes the picture and the sound, and each firmware in its own way."""
        clock, world, gpio = self.clock, self._world, self.gpio
        # Audio is made by TIMER2 toggling a pin through PPI, and nothing else uses this channel.
        audio = self.peripheral(circuit.PPI).on_write
        audio[_PPI_CH1_TEP] = lambda _: world.recorder.record_notice(AUDIO_NOTICE)
        self.frames = matrix = matrix_v1.MatrixV1(clock, world.recorder.record_frame)
        gpio.display_pins, gpio.on_display = matrix_v1.PINS, matrix.written
        gpio.on_others = PinAudioProbe(clock, self.pitch).written

    def _time_read(self, capture: Callable[[int], None], value: int) -> None:
        """The calibration game waits by reading the time over and over: count that as run."""
        if self.motion_model.playing and not self.nvic.active:
            self.clock.skip_burst()
        capture(value)

    def _analog_input(self, channel: int) -> int:
        pin = _ANALOG_PINS[channel]
        # The light is sensed from a timer's handler, and a program reads a pin from outside any.
        if matrix_v1.PINS >> pin & 1 and self.nvic.active:
            return light_sensor.charge_left(self._world.inputs.light, pin)
        return self._level(pin)
