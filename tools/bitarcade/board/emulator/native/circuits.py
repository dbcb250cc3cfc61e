"""The two boards, watched as a native program uses them."""

from collections.abc import Callable
from functools import partial
from typing import cast

from bitarcade.board.devices import BLUETOOTH_NOTICE, UNKNOWN_PANIC
from bitarcade.board.emulator import circuit, panics
from bitarcade.board.emulator.clock import MS, US
from bitarcade.board.emulator.cpu import LR, Cpu, Fault
from bitarcade.board.emulator.edge.pin_events import StripLayout
from bitarcade.board.emulator.edge.strips import BitBangedStrips
from bitarcade.board.emulator.memory import Memory
from bitarcade.board.emulator.native import objects, soft_device
from bitarcade.board.emulator.native.matrix import DalMatrix, linear_level
from bitarcade.board.emulator.native.mbed_pwm import MbedPwm, find_pitch_call
from bitarcade.board.emulator.native.soft_device import S110, S113, Calls, SoftDevice
from bitarcade.board.emulator.parts import matrix_v1
from bitarcade.board.emulator.peripherals.gpiote import Gpiote
from bitarcade.board.emulator.peripherals.timer import Timer
from bitarcade.board.emulator.v1 import V1
from bitarcade.board.emulator.v2 import TIMER3, TIMER4, V2

PAIRING = (
    "the board starts Bluetooth pairing, and not the program, if A and B are held as it starts"
)
UNKNOWN_DISPLAY = (
    "This hex works the LEDs in a way that the emulator cannot read, so it cannot be judged. "
    "Open it in today's MakeCode, and download it again."
)
_FIRST_SCAN_BY = 250 * MS  # Both run-times scan the LEDs, lit or not, well before the program runs.
_GPIO_IN_PIN = 14  # Where a MicroBitPin has it.
_V2_SHORTEST_ONE, _V2_BIT_GAP = US // 2, US


class NativeCircuit(circuit.Circuit):
    STACK_CALLS: Calls

    @staticmethod
    def vector_table(memory: Memory) -> int:
        return soft_device.program_start(memory)

    def _build(self) -> None:
        super()._build()  # type: ignore[safe-super]
        self._stack = SoftDevice(
            self.STACK_CALLS, self.memory, self.nvic, self._world, self._bluetooth_started
        )
        self.clock.after(_FIRST_SCAN_BY, self._check_readable)

    def supervisor_call(self, cpu: Cpu, call: int) -> None:
        self._stack.answer(cpu, call)

    def _bluetooth_started(self) -> None:
        """Nothing is lit so early, unless A and B have filled the screen, which starts pairing."""
        if "0" not in self.frames.latest_scan:
            self._world.recorder.record_error("Pairing", PAIRING)
            raise Fault("started Bluetooth pairing, which is not emulated")
        self._world.recorder.record_notice(BLUETOOTH_NOTICE)

    def _check_readable(self) -> None:
        if not self.frames.ever_complete:
            self._world.recorder.record_error("UnknownDisplay", UNKNOWN_DISPLAY)
        elif not panics.find_panic(self.memory):
            self._world.recorder.record_notice(UNKNOWN_PANIC)

    def _strip_layout(self, gpio: int, size: int) -> StripLayout:
        return objects.strip_layout(self.memory, self._pin_events.numbers.get(gpio, 0), size)


class NativeV1(NativeCircuit, V1):
    STACK_CALLS = S110

    @classmethod
    def watched_calls(cls, memory: Memory) -> dict[int, Callable[..., None]]:
        call = find_pitch_call(memory)
        return {call[0]: partial(cls._period_set, pitch_caller=call[1])} if call else {}

    def _watch_outputs(self) -> None:
        clock, gpio, recorder = self.clock, self.gpio, self._world.recorder
        self.frames = matrix = DalMatrix(clock, recorder.record_frame)
        gpio.display_pins, gpio.on_display = matrix_v1.PINS, matrix.written
        # The routine that sends a strip's bytes always adds one more.
        self.edge.strips.layout_of = lambda gpio, size: self._strip_layout(gpio, size - 1)
        timer = cast(Timer, self.peripheral(circuit.TIMER2))
        gpiote = cast(Gpiote, self.peripheral(circuit.GPIOTE))
        self._pwm = MbedPwm(clock, timer, gpiote, gpio, self._pin_events, recorder.record_tone)

    def power_down(self) -> None:
        self._pwm.stop()
        super().power_down()

    def _period_set(self, cpu: Cpu, pitch_caller: int) -> None:
        if cpu.register(LR) == pitch_caller:
            self._pwm.play(self.memory.read(cpu.register(0) + _GPIO_IN_PIN, 1)[0], cpu.register(1))


class NativeV2(NativeCircuit, V2):
    STACK_CALLS = S113
    BACKGROUND_IRQS = frozenset((TIMER3, TIMER4))  # Touch sensing, and the display.

    def _build(self) -> None:
        super()._build()
        self.frames.level_of = linear_level
        self.microphone.find_scale = partial(objects.sound_scale, self.memory)
        self.edge.watch_software(
            BitBangedStrips(self._pin_events, self._strip_layout, _V2_SHORTEST_ONE, _V2_BIT_GAP)
        )
