"""Stands in for Nordic's Bluetooth stack, the SoftDevice: it starts, and nobody ever connects.

The program begins at its own vector table, so the stack's code in the hex never runs. Calls are
numbered as in nrf_sdm.h and nrf_soc.h. One that is not listed succeeds, and does nothing.
"""

import struct
from collections.abc import Callable
from typing import NamedTuple

from bitarcade.board.emulator.cpu import Cpu
from bitarcade.board.emulator.memory import ERASED, Memory
from bitarcade.board.emulator.nvic import ICER, ICPR, IPR, ISER, ISPR, Nvic
from bitarcade.board.emulator.world import World

_MAGIC_AT, _END_AT, _MAGIC = 0x3004, 0x3008, 0x51B1_E5DB
_SUCCESS, _NOT_ENABLED, _NOT_FOUND = 0, 2, 5
_ENABLE, _DISABLE, _IS_ENABLED, _ERASE, _WRITE, _BLE_EVENT = 0x10, 0x11, 0x12, 0x28, 0x29, 0x61
_FIRST_NEEDING_ENABLE = 0x2B
_FLASH_DONE, _EVENT_IRQ, _EVENT_PRIORITY = 2, 22, 6 << 5
_RANDOM_POOL = 64
# Only S110 works the interrupt controller for the program.
_NVIC_MASKS = {0x2E: ISER, 0x2F: ICER, 0x31: ISPR, 0x32: ICPR}
_SET_PRIORITY, _SYSTEM_RESET, _ENTER_CRITICAL, _EXIT_CRITICAL = 0x33, 0x35, 0x36, 0x37


class Calls(NamedTuple):
    """The numbers that differ between V1's stack and V2's."""

    random_available: int
    random: int
    wait: int
    event: int
    temperature: int


S110 = Calls(0x39, 0x3A, 0x48, 0x51, 0x52)
S113 = Calls(0x30, 0x31, 0x41, 0x4B, 0x4C)


def program_start(memory: Memory) -> int:
    """The program follows the stack, if the hex has one."""
    return memory.word(_END_AT) if memory.word(_MAGIC_AT) == _MAGIC else 0


class SoftDevice:
    def __init__(
        self, calls: Calls, memory: Memory, nvic: Nvic, world: World, on_enable: Callable[[], None]
    ) -> None:
        self._on_enable = on_enable
        self._calls, self._memory, self._nvic, self._world = calls, memory, nvic, world
        self._enabled = False
        self._flash_events = 0
        self._masked: int | None = None  # The interrupts that a critical region has disabled.

    def answer(self, cpu: Cpu, call: int) -> None:
        cpu.set_register(0, self._result(cpu, call, *map(cpu.register, range(3))))

    def _result(self, cpu: Cpu, call: int, first: int, second: int, third: int) -> int:
        memory, calls, world = self._memory, self._calls, self._world
        if call == _ENABLE:
            self._enable()
        elif call == _DISABLE:
            self._enabled = False
        elif call == _IS_ENABLED:
            memory.write(first, bytes([self._enabled]))
        elif call == _ERASE:
            self._flash(first * memory.page_size, ERASED * memory.page_size)
        elif call == _WRITE:
            size = min(4 * third, memory.page_size)
            pairs = zip(memory.read(first, size), memory.read(second, size), strict=True)
            self._flash(first, bytes(old & new for old, new in pairs))
        elif call >= _FIRST_NEEDING_ENABLE and not self._enabled:
            return _NOT_ENABLED
        elif call == calls.wait:
            cpu.wait_for_event()
        elif call == calls.event and self._flash_events:
            self._flash_events -= 1
            memory.write(first, struct.pack("<I", _FLASH_DONE))
        elif call in (calls.event, _BLE_EVENT):
            return _NOT_FOUND
        elif call == calls.temperature:
            memory.write(first, struct.pack("<i", 4 * world.inputs.temperature))
        elif call == calls.random_available:
            memory.write(first, bytes([_RANDOM_POOL]))
        elif call == calls.random:
            memory.write(first, world.noise.randbytes(second & 0xFF))
        elif calls is S110:
            self._control_interrupts(call, first, second)
        return _SUCCESS

    def _enable(self) -> None:
        self._enabled = True
        if self._calls is S113:  # Nordic's library panics unless the stack has set this.
            self._nvic.writer(IPR + _EVENT_IRQ)(_EVENT_PRIORITY)
        self._on_enable()

    def _flash(self, address: int, data: bytes) -> None:
        self._memory.load({address: data})
        if self._enabled:
            self._flash_events += 1
            self._nvic.pend(_EVENT_IRQ)

    def _control_interrupts(self, call: int, first: int, second: int) -> None:
        nvic = self._nvic
        if call in _NVIC_MASKS:
            nvic.writer(_NVIC_MASKS[call])(1 << first % 32)
        elif call == _SET_PRIORITY:
            word, shift = IPR + (first & 28), 8 * (first & 3)
            nvic.writer(word)(nvic.reader(word)() & ~(0xFF << shift) | (second & 3) << 6 + shift)
        elif call == _SYSTEM_RESET:
            nvic.request_reset()
        elif call == _ENTER_CRITICAL:
            self._memory.write(first, bytes([self._masked is not None]))
            if self._masked is None:
                self._masked, nvic.enabled = nvic.enabled, 0
        elif call == _EXIT_CRITICAL and not first & 0xFF and self._masked is not None:
            nvic.writer(ISER)(self._masked)
            self._masked = None
