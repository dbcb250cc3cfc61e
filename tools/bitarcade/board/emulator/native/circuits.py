"""The two boards, watched as a native program uses them."""

from bitarcade.board.emulator.cpu import Cpu
from bitarcade.board.emulator.memory import Memory
from bitarcade.board.emulator.native import soft_device
from bitarcade.board.emulator.native.matrix import DalMatrix, linear_level
from bitarcade.board.emulator.native.soft_device import S110, S113, SoftDevice
from bitarcade.board.emulator.parts import matrix_v1
from bitarcade.board.emulator.v1 import V1
from bitarcade.board.emulator.v2 import TIMER3, TIMER4, V2


class NativeV1(V1):
    @staticmethod
    def vector_table(memory: Memory) -> int:
        return soft_device.program_start(memory)

    def _build(self) -> None:
        super()._build()
        self._stack = SoftDevice(S110, self.memory, self.nvic, self._world)
        self.frames = matrix = DalMatrix(self.clock, self._world.recorder.record_frame)
        self.gpio.display_pins, self.gpio.on_display = matrix_v1.PINS, matrix.written

    def supervisor_call(self, cpu: Cpu, call: int) -> None:
        self._stack.answer(cpu, call)


class NativeV2(V2):
    BACKGROUND_IRQS = frozenset((TIMER3, TIMER4))  # Touch sensing, and the display.

    @staticmethod
    def vector_table(memory: Memory) -> int:
        return soft_device.program_start(memory)

    def _build(self) -> None:
        super()._build()
        self._stack = SoftDevice(S113, self.memory, self.nvic, self._world)
        self.frames.level_of = linear_level

    def supervisor_call(self, cpu: Cpu, call: int) -> None:
        self._stack.answer(cpu, call)
