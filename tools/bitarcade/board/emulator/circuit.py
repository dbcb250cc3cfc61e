"""What V1 and V2 have in common: how a chip's peripherals are wired to each other and the board."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import ClassVar

from bitarcade.board.emulator.clock import Clock
from bitarcade.board.emulator.cpu import Cpu, Fault
from bitarcade.board.emulator.edge.pin_events import PinEvents
from bitarcade.board.emulator.edge.v1 import EdgeV1
from bitarcade.board.emulator.edge.v2 import EdgeV2
from bitarcade.board.emulator.memory import Memory
from bitarcade.board.emulator.nvic import Nvic
from bitarcade.board.emulator.parts.frames import FrameAssembler
from bitarcade.board.emulator.parts.motion_model import MotionModel
from bitarcade.board.emulator.parts.pitch import PitchMeter
from bitarcade.board.emulator.peripherals.base import Peripheral, Slot
from bitarcade.board.emulator.peripherals.gpio import Gpio
from bitarcade.board.emulator.peripherals.nvmc import Nvmc
from bitarcade.board.emulator.peripherals.power import Power
from bitarcade.board.emulator.peripherals.radio import Radio
from bitarcade.board.emulator.peripherals.rng import Rng
from bitarcade.board.emulator.peripherals.temp import Temp
from bitarcade.board.emulator.peripherals.uart import SerialPort
from bitarcade.board.emulator.world import World
from bitarcade.board.interface import BUTTON_PINS

_RINGS = ("0", "1", "2", "logo")  # A finger can touch these. Each has a 10 megohm pull-up.

# A peripheral's ID gives both its address and its interrupt.
POWER, RADIO, UART0, TWI0, TWI1 = range(5)
GPIOTE, ADC, TIMER0, TIMER1, TIMER2 = range(6, 11)
TEMP, RNG, NVMC, PPI = 12, 13, 30, 31


class Circuit(ABC):
    """One board's hardware, from a reset until the next."""

    CORTEX_M4: ClassVar[bool]
    TICKS_PER_CYCLE: ClassVar[int]
    PINS: ClassVar[Mapping[str, int]]
    """The GPIO behind each pin of the edge connector, such as '0', and V2's 'logo'."""
    PULLED_UP: ClassVar[tuple[int, ...]]
    """GPIOs that a resistor on the board holds high."""
    BACKGROUND_IRQS: ClassVar[frozenset[int]] = frozenset()
    """Interrupts whose handlers leave the main program nothing to do, so need not end its WFE."""

    serial: SerialPort
    frames: FrameAssembler
    pitch: PitchMeter
    edge: EdgeV1 | EdgeV2

    def __init__(self, clock: Clock, nvic: Nvic, memory: Memory, world: World) -> None:
        self.clock = clock
        self.nvic = nvic
        self.memory = memory
        self._world = world
        self.gpio = Gpio(weakly_high=(self.PINS[name] for name in _RINGS if name in self.PINS))
        self._pin_names = {pin: name for name, pin in self.PINS.items()}
        self._pin_events = PinEvents(clock, world.recorder, self.PINS)
        for pin in self.PULLED_UP:
            self.gpio.drive(pin, True)
        self.power = Power(self._slot(POWER))
        self.radio = Radio(self._slot(RADIO), world.recorder.record_packet)
        self.nvmc = Nvmc(self._slot(NVMC))
        Temp(self._slot(TEMP), world.inputs)
        Rng(self._slot(RNG), world.noise)
        self.motion_model = MotionModel(clock, world.inputs)
        self._build()
        self.serial.send_to_pins = world.print_to_pins
        self.sense_inputs()

    @staticmethod
    @abstractmethod
    def vector_table(memory: Memory) -> int:
        """The address at which the program starts."""

    @classmethod
    def watched_calls(cls, memory: Memory) -> dict[int, Callable[..., None]]:
        """Functions in flash, by address, and the method to give the Cpu as each one starts."""
        return {}

    @abstractmethod
    def _build(self) -> None:
        """Add what only this model has."""

    def peripheral(self, number: int) -> Peripheral:
        return self.nvic.sources.get(number) or Peripheral(self._slot(number))

    def supervisor_call(self, cpu: Cpu, call: int) -> None:
        raise Fault("made a system call that nothing answers")

    def sense_inputs(self) -> None:
        """Bring the pins into line with the world's buttons and wires."""
        inputs = self._world.inputs
        for name, pin in self.PINS.items():
            pulled_up = name in BUTTON_PINS.values() or pin in self.PULLED_UP
            driven = pulled_up or inputs.wired.get(name) is not None
            self.gpio.drive(pin, not inputs.is_low(name) if driven else None)

    def report(self) -> None:
        """Report what only the passing of time shows: darkness, silence and steady pins."""
        self.frames.catch_up(self.clock.time)
        self.pitch.catch_up(self.clock.time)
        self.edge.catch_up(self.clock.time)

    def power_down(self) -> None:
        self.report()
        self.frames.go_dark(self.clock.time)
        self.pitch.stop()
        self._pin_events.power_down()

    def _level(self, pin: int) -> int:
        """The voltage on a GPIO, from 0 to 1023. With nothing wired to it, 0."""
        return self._world.inputs.wired.get(self._pin_names.get(pin, "")) or 0

    def _slot(self, number: int) -> Slot:
        return Slot(number, self.clock, self.nvic, self.memory, self._world.recorder.record_notice)
