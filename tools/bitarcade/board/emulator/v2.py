"""The micro:bit V2: an nRF52833 at 64 MHz, with an LSM303AGR and the USB chip on an inner bus."""

from functools import partial
from typing import ClassVar

from bitarcade.board.emulator import circuit
from bitarcade.board.emulator.clock import US
from bitarcade.board.emulator.cpu import Cpu, Fault
from bitarcade.board.emulator.edge.v2 import EdgeV2
from bitarcade.board.emulator.memory import Memory
from bitarcade.board.emulator.nvic import IRQS
from bitarcade.board.emulator.parts import light_sensor, matrix_v2
from bitarcade.board.emulator.parts.accelerometer import Lsm303Accelerometer
from bitarcade.board.emulator.parts.data_log import DataLog
from bitarcade.board.emulator.parts.i2c import I2cDevice
from bitarcade.board.emulator.parts.magnetometer import Lsm303Magnetometer
from bitarcade.board.emulator.parts.microphone import Microphone
from bitarcade.board.emulator.parts.speaker import Speaker
from bitarcade.board.emulator.parts.usb_chip import UsbProperties, UsbStorage
from bitarcade.board.emulator.peripherals.base import BASE
from bitarcade.board.emulator.peripherals.gpiote import Gpiote
from bitarcade.board.emulator.peripherals.ppi import Ppi
from bitarcade.board.emulator.peripherals.pwm import Pwm
from bitarcade.board.emulator.peripherals.saadc import Saadc
from bitarcade.board.emulator.peripherals.spim import PSEL_MOSI, PSEL_SCK, Spim
from bitarcade.board.emulator.peripherals.timer import Timer
from bitarcade.board.emulator.peripherals.twim import Twim
from bitarcade.board.emulator.peripherals.uart import PSELTXD
from bitarcade.board.emulator.peripherals.uarte import Uarte
from bitarcade.board.interface import PAIRING, sensors

RTC1, TIMER3, TIMER4, PWM0, PWM1, PWM2 = 17, 26, 27, 28, 33, 34
_SPIMS = (35, 47)

_INNER_SCL, _INNER_SDA, _EDGE_SCL, _EDGE_SDA = 8, 16, 26, 32
_USB_TX, _MICROPHONE, SHARED_INT = 6, 5, 25
_EDGE_GPIOS = (2, 3, 4, 31, 28, 14, 37, 11, 10, 9, 30, 23, 12, 17, 1, 13, 34, _EDGE_SCL, _EDGE_SDA)
_ANALOG_PINS = (2, 3, 4, 5, 28, 29, 30, 31)
_UNTOUCHED_RISE = 100 * US  # A bare pad, charging through its pull-up.

# Calls to the Bluetooth stack, which is never enabled.
_SVC_BOOTLOADER, _SVC_ENABLE, _SVC_IS_ENABLED, _SVC_SET_VECTOR_TABLE = 0x00, 0x10, 0x12, 0x13
_SVCS_WHILE_OFF = (_SVC_BOOTLOADER, _SVC_IS_ENABLED, _SVC_SET_VECTOR_TABLE)
_SUCCESS, _ERROR_NOT_ENABLED = 0, 2
_RTC_START, _RTC_STOP = 0x000, 0x004


class V2(circuit.Circuit):
    CORTEX_M4 = True
    TICKS_PER_CYCLE = 1
    PINS: ClassVar = dict(zip(map(str, sensors.EDGE_PINS), _EDGE_GPIOS, strict=True), logo=36)
    PULLED_UP = (_INNER_SCL, _INNER_SDA, _EDGE_SCL, _EDGE_SDA, SHARED_INT)

    edge: EdgeV2
    frames: matrix_v2.MatrixV2

    @staticmethod
    def vector_table(memory: Memory) -> int:
        return 0x1_C000  # The application's own: the bootloader and Bluetooth are skipped.

    def _build(self) -> None:
        clock, world, gpio, slot = self.clock, self._world, self.gpio, self._slot
        self.serial = Uarte(slot(circuit.UART0), world.typed, world.recorder.record_serial, _USB_TX)
        ppi = Ppi(slot(circuit.PPI), self._write)
        gpiote = Gpiote(slot(circuit.GPIOTE), gpio, ppi.signal, self._rise_time)
        gpiote.on_detect = self.power.wake
        timers = {
            number: Timer(slot(number))
            for number in (circuit.TIMER0, circuit.TIMER1, circuit.TIMER2, TIMER3, TIMER4)
        }
        interval = timers[circuit.TIMER2].interval
        self._saadc = Saadc(slot(circuit.ADC), self._analog_input, interval, ppi.signal)
        self.microphone = Microphone(world.inputs)
        self._saadc.waves[_ANALOG_PINS.index(_MICROPHONE)] = self.microphone.listen
        self.peripheral(RTC1).ignore(_RTC_START, _RTC_STOP)  # Bluetooth's, paused in deep sleep.
        self._build_inner_bus()

        self.frames = matrix = matrix_v2.MatrixV2(
            clock, gpio, gpiote, timers[TIMER4], world.recorder.record_frame
        )
        gpio.display_pins, gpio.on_display = matrix_v2.ROWS, matrix.written

        speaker = Speaker(world.recorder.record_tone, world.recorder.record_notice)
        self.pitch = speaker.pitch
        self.edge = edge = EdgeV2(clock, self.nvic, self.memory, gpio, self._pin_events)
        edge.watch_pwm(
            analogue=Pwm(slot(PWM0)),
            sound=Pwm(slot(PWM1), speaker.play),
            neopixels=Pwm(slot(PWM2)),
        )
        for number in _SPIMS:
            edge.watch_bus(Spim(slot(number)), PSEL_SCK, PSEL_MOSI)
        edge.watch_bus(self.serial, PSELTXD)

    def _build_inner_bus(self) -> None:
        clock, world = self.clock, self._world
        log = DataLog(
            world.log_storage, world.recorder.record_log_row, world.recorder.record_log_cleared
        )
        calling: set[int] = set()

        def line(device: int, wanted: bool) -> None:
            """Every device on the bus can pull the one interrupt line low."""
            (calling.add if wanted else calling.discard)(device)
            self.gpio.drive(SHARED_INT, not calling)

        motion, compass, properties, storage = (partial(line, number) for number in range(4))
        accelerometer = Lsm303Accelerometer(clock, self.motion_model.acceleration, motion)
        self.accelerometer = accelerometer
        field = partial(self.motion_model.field, accelerometer.measured)
        devices: dict[int, I2cDevice] = {
            Lsm303Accelerometer.ADDRESS: accelerometer,
            Lsm303Magnetometer.ADDRESS: Lsm303Magnetometer(clock, field, compass),
            UsbProperties.ADDRESS: UsbProperties(properties),
            UsbStorage.ADDRESS: UsbStorage(storage, world.log_storage, log.changed),
        }
        for number in (circuit.TWI0, circuit.TWI1):
            Twim(self._slot(number), {_INNER_SCL: devices})

    def supervisor_call(self, cpu: Cpu, call: int) -> None:
        if call == _SVC_IS_ENABLED:
            self.memory.write(cpu.register(0), b"\0")
        elif call == _SVC_ENABLE:
            self._world.recorder.record_error("Pairing", PAIRING)
            raise Fault("started Bluetooth, which is not emulated")
        cpu.set_register(0, _SUCCESS if call in _SVCS_WHILE_OFF else _ERROR_NOT_ENABLED)

    def sense_inputs(self) -> None:
        super().sense_inputs()
        self._saadc.resample()

    def _write(self, address: int, value: int) -> None:
        number, offset = divmod(address - BASE, 0x1000)
        if 0 <= number < IRQS:
            self.peripheral(number).writer(offset)(value)

    def _rise_time(self, pin: int) -> int | None:
        """How long a pin that was low takes to drift high. This is how touch is sensed."""
        if matrix_v2.ROWS >> pin & 1:
            return light_sensor.time_to_drain(self._world.inputs.light)
        self.edge.sensed(pin)
        return None if self.gpio.held_low(pin) else _UNTOUCHED_RISE

    def _analog_input(self, channel: int) -> int:
        return self._level(_ANALOG_PINS[channel])
