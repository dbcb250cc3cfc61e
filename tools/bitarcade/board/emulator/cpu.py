"""The Cortex-M core. This is the only file that calls Unicorn.

Calls made thousands of times a virtual second go straight to Unicorn's C functions, with
arguments built once. Its Python binding would cost more than the work itself.
"""

import ctypes
import struct
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from ctypes import PYFUNCTYPE, byref, c_bool, c_int, c_size_t, c_uint32, c_uint64, c_void_p
from functools import partial
from typing import Any

from unicorn import arm_const as arm
from unicorn import unicorn_const as uc
from unicorn.unicorn_py3.unicorn import Uc, uclib

from bitarcade.board.emulator import code_buffer
from bitarcade.board.emulator.clock import COUNTED
from bitarcade.board.emulator.memory import FICR, RAM, Memory
from bitarcade.errors import BitarcadeError

PC, SP, PRIMASK = range(3)
"""Positions in `Cpu.state`."""

HANDLER_RETURN = 0xEFFF_0000
"""Handlers return to a WFI here, which ends the burst with no call into Python."""

CpuState = tuple[tuple[bytes, ...], tuple[tuple[Any, int, int], ...]]
"""The bytes of the registers and the meter, and the stack of interrupted code."""

_PAGE = 1024
_ROM_TABLE = 0xF000_0000  # Start-up code reads the chip's revision here.
_WFI, _WFE, _NOP = b"\x30\xbf", b"\x20\xbf", b"\x00\xbf"
_THUMB_BIT = 1 << 24
_EXCEPTION_FRAME = 32
_EXCEPTION_SVC, _EXCEPTION_DATA = 2, 4
_METER_SEARCH = 2048  # Bytes; Unicorn's engine structure is several times this size.
LR = 13
"""The link register's number for `Cpu.register`."""
_GENERAL = [getattr(arm, f"UC_ARM_REG_R{n}") for n in range(13)] + [arm.UC_ARM_REG_LR]

_FAULTS = {
    uc.UC_ERR_READ_UNMAPPED: "read from an address where there is no memory",
    uc.UC_ERR_WRITE_UNMAPPED: "wrote to an address where there is no memory",
    uc.UC_ERR_WRITE_PROT: "wrote to memory that cannot be written",
    uc.UC_ERR_FETCH_UNMAPPED: "jumped to an address where there is no code",
    uc.UC_ERR_FETCH_PROT: "jumped to an address where there is no code",
}
_BAD_ACCESS = "used an address that is not lined up for the size of its data"
_BAD_INSTRUCTION = "met an instruction that it cannot run"

# PyDLL keeps the interpreter lock, which every callback would otherwise have to take back.
_lib = ctypes.PyDLL(uclib._name, handle=uclib._handle)

# Each prototype stops at the last argument that we use, so that ctypes converts no more.
_READ = PYFUNCTYPE(c_uint64, c_void_p, c_uint64)
_WRITE = PYFUNCTYPE(None, c_void_p, c_uint64, c_int, c_uint64)
_PROTECTED_WRITE = PYFUNCTYPE(c_bool, c_void_p, c_int, c_uint64, c_int, c_uint64)
_TLB_FILL = PYFUNCTYPE(c_bool, c_void_p, c_uint64, c_int, ctypes.POINTER(c_uint64))
_EXCEPTION = PYFUNCTYPE(None, c_void_p, c_uint32)
_BLOCK = PYFUNCTYPE(None, c_void_p)


class Fault(Exception):
    """The processor cannot go on. The text finishes the sentence 'The processor ...'."""


class Cpu:
    """Runs bursts of instructions, and enters and leaves interrupt handlers."""

    def __init__(self, memory: Memory, *, cortex_m4: bool) -> None:
        # Not UC_MODE_MCLASS, which makes every core a Cortex-M33 whatever model is asked for.
        self._uc: Any = Uc(uc.UC_ARCH_ARM, uc.UC_MODE_THUMB)
        self._uc.ctl_set_cpu_model(
            arm.UC_CPU_ARM_CORTEX_M4 if cortex_m4 else arm.UC_CPU_ARM_CORTEX_M0
        )
        self._uc.ctl_set_tcg_buffer_size(code_buffer.SIZE)
        self._engine: Any = self._uc._uch
        self.memory = memory
        self.reloads = 0
        self._kept: list[object] = []  # What C holds pointers to.
        self._wiring: list[tuple[Callable[[], object], object]] = []  # How to undo each, and those.
        self._raised: BaseException | None = None
        self._waiting = False
        self._code_in_ram: set[int] = set()
        self._value = c_uint32()
        self._value_at = byref(self._value)
        self._thumb = byref(c_uint32(_THUMB_BIT))

        with code_buffer.committed_whole():  # The first mapping starts the engine.
            self._map(0, memory.flash, uc.UC_PROT_READ | uc.UC_PROT_EXEC)
        self._map(FICR, memory.information, uc.UC_PROT_READ)
        self._map(RAM, memory.ram, uc.UC_PROT_ALL)
        self._map(_ROM_TABLE, bytearray(4 * _PAGE), uc.UC_PROT_READ)
        stub = bytearray((_WFI + _NOP * 8).ljust(_PAGE, b"\0"))
        self._map(HANDLER_RETURN, stub, uc.UC_PROT_READ | uc.UC_PROT_EXEC)
        self._uc.ctl_set_tlb_mode(uc.UC_TLB_VIRTUAL)
        self._hook(uc.UC_HOOK_TLB_FILL, _TLB_FILL(self._fill_tlb))
        self._kept.append(self._wiring.pop())  # This hook is never undone.

        self._at_reset: Any = self._uc.context_save()
        self.meter = self._find_meter()
        """Instructions counted in this burst, and their limit: see Clock."""
        self.state, self._read_state = self._batch(
            arm.UC_ARM_REG_PC, arm.UC_ARM_REG_SP, arm.UC_ARM_REG_PRIMASK
        )
        self._entry, self._write_entry = self._batch(
            arm.UC_ARM_REG_SP, arm.UC_ARM_REG_IPSR, arm.UC_ARM_REG_LR
        )
        self._entry[2] = HANDLER_RETURN | 1
        self._begin, self._count = c_uint64(), c_size_t()
        self._start = (self._engine, self._begin, c_uint64(0), c_uint64(0), self._count)
        self._contexts: list[Any] = []
        self._interrupted: list[tuple[Any, int, int]] = []

    # Running.

    def reset(self, vector_table: int) -> None:
        self._uc.context_restore(self._at_reset)
        self._interrupted.clear()
        self.state[SP] = self.memory.word(vector_table)
        self.state[PC] = self.memory.word(vector_table + 4)
        self.state[PRIMASK] = 0
        self._uc.reg_write(arm.UC_ARM_REG_SP, self.state[SP])

    def run(self, instructions: int) -> bool:
        """Run until the meter's limit or a WFI. True if it was a WFE that ended the burst."""
        self._begin.value = self.state[PC] | 1
        self._count.value = instructions
        error = _lib.uc_emu_start(*self._start)
        _lib.uc_reg_read_batch(*self._read_state)
        if self._raised:
            raised, self._raised = self._raised, None
            raise raised
        if not error:
            waiting, self._waiting = self._waiting, False
            return waiting
        # Unicorn takes WFE for a bad instruction, having stepped over it.
        if error == uc.UC_ERR_INSN_INVALID and self.memory.read(self.state[PC] - 2, 2) == _WFE:
            return True
        raise Fault(_FAULTS.get(error, _BAD_INSTRUCTION))

    def enter(self, exception: int, handler: int) -> None:
        """Take an exception. Registers are kept aside, but the stack gives up a frame's room."""
        state, depth = self.state, len(self._interrupted)
        if depth == len(self._contexts):
            self._contexts.append(self._uc.context_save())
        context = self._contexts[depth]._context
        _lib.uc_context_save(self._engine, context)
        self._interrupted.append((context, state[PC], state[SP]))
        state[PC] = handler
        state[SP] = self._entry[0] = (state[SP] - _EXCEPTION_FRAME) & 0xFFFF_FFF8
        self._entry[1] = exception
        _lib.uc_reg_write_batch(*self._write_entry)

    def leave(self) -> None:
        """Return from the innermost exception."""
        state = self.state
        context, state[PC], state[SP] = self._interrupted.pop()
        state[PRIMASK] = 0
        _lib.uc_context_restore(self._engine, context)

    def wait_for_event(self) -> None:
        """From a supervisor call: end the burst as a WFE would."""
        self._waiting = True
        _lib.uc_emu_stop(self._engine)

    # Registers.

    def register(self, number: int) -> int:
        _lib.uc_reg_read(self._engine, _GENERAL[number], self._value_at)
        return self._value.value

    def sp(self) -> int:
        """The stack pointer just now. Within a burst, `state` has the one that it began with."""
        _lib.uc_reg_read(self._engine, arm.UC_ARM_REG_SP, self._value_at)
        return self._value.value

    def set_register(self, number: int, value: int) -> None:
        self._value.value = value
        _lib.uc_reg_write(self._engine, _GENERAL[number], self._value_at)

    def return_from_call(self, result: int) -> None:
        """From `on_call`: go back to the caller, without running the function."""
        self.set_register(0, result)
        self._value.value = self.register(LR)
        _lib.uc_reg_write(self._engine, arm.UC_ARM_REG_PC, self._value_at)

    def live_values(self) -> list[int]:
        """The general registers of the running code, and of all the code that it interrupted."""
        holders = [self._uc, *self._contexts[: len(self._interrupted)]]
        return [holder.reg_read(register) for holder in holders for register in _GENERAL]

    # Snapshots.

    def save(self) -> CpuState:
        """Every register of the running code, and of all the code that it interrupted."""
        holders = [self._uc.context_save(), *self._contexts[: len(self._interrupted)]]
        return tuple(map(bytes, [self.state, self.meter, *holders])), tuple(self._interrupted)

    @contextmanager
    def restoring(self, saved: CpuState) -> Iterator[None]:
        """Put this round the restoring of memory."""
        with self._retranslating():
            yield
        (state, meter, *registers), self._interrupted[:] = saved
        self.state.cast("B")[:], self.meter.cast("B")[:] = state, meter
        running = self._uc.context_save()
        for holder, data in zip([running, *self._contexts], registers, strict=False):
            ctypes.memmove(holder._context, data, len(data))
        self._uc.context_restore(running)

    @contextmanager
    def _retranslating(self) -> Iterator[None]:
        """Forget the translation of any code that is overwritten meanwhile."""
        flash, before = self.memory.flash, bytes(self.memory.flash)
        yield
        stale = [page * _PAGE for page in self._code_in_ram if page * _PAGE < HANDLER_RETURN]
        if flash != before:
            starts = range(0, len(flash), _PAGE)
            stale += [at for at in starts if not flash.startswith(before[at : at + _PAGE], at)]
        for start in stale:
            self._uc.ctl_remove_cache(start, start + _PAGE)

    # Wiring.

    def map_registers(
        self,
        base: int,
        size: int,
        readers: Mapping[int, Callable[[], int]],
        writers: Mapping[int, Callable[[int], None]],
    ) -> None:
        """Send each access in this range to the function for its offset."""

        def read(_: int, offset: int) -> int:
            try:
                return readers[offset]()
            except BaseException as error:
                self._raise_later(error)
                return 0

        def write(_: int, offset: int, _size: int, value: int) -> None:
            try:
                writers[offset](value)
            except BaseException as error:
                self._raise_later(error)

        on_read, on_write = _READ(read), _WRITE(write)
        self._wiring.append((partial(self._uc.mem_unmap, base, size), (on_read, on_write)))
        _lib.uc_mmio_map(
            self._engine, c_uint64(base), c_uint64(size), on_read, None, on_write, None
        )

    def on_flash_write(self, program: Callable[[int, bytes], None]) -> None:
        """Stores to flash change nothing by themselves: `program` is told of them."""

        def store(_: int, _access: int, address: int, size: int, value: int) -> bool:
            self._forget_it_block()
            self._guarded(program, address, value.to_bytes(8, "little")[:size])
            return True

        callback = _PROTECTED_WRITE(store)
        self._hook(uc.UC_HOOK_MEM_WRITE_PROT, callback, 0, RAM - 1)

    def on_supervisor_call(self, answer: Callable[[int], None]) -> None:
        """`answer` gets each SVC's number. Any other exception is a Fault."""

        def dispatch(exception: int) -> None:
            if exception != _EXCEPTION_SVC:
                raise Fault(_BAD_ACCESS if exception == _EXCEPTION_DATA else _BAD_INSTRUCTION)
            answer(self.memory.read(self._uc.reg_read(arm.UC_ARM_REG_PC) - 2, 1)[0])

        self._hook(uc.UC_HOOK_INTR, _EXCEPTION(lambda _, number: self._guarded(dispatch, number)))

    def on_call(self, address: int, watch: Callable[[], None]) -> None:
        """Call `watch` whenever the function at this address starts."""
        self._hook(uc.UC_HOOK_BLOCK, _BLOCK(lambda _: self._guarded(watch)), address, address)
        self._uc.ctl_remove_cache(address, address + 1)

    def unwire(self) -> None:
        """Let go of the board, and keep the code that has been translated."""
        while self._wiring:
            self._wiring.pop()[0]()

    def reload(self, contents: Memory) -> None:
        """Make an unwired core as good as a new one, with a copy of these contents."""
        with self._retranslating():
            self.memory.load(contents.whole())
        self.reloads += 1
        self._code_in_ram.clear()
        self._uc.ctl(uc.UC_CTL_TLB_FLUSH, uc.UC_CTL_IO_WRITE)
        self._raised, self._waiting, self.meter[COUNTED] = None, False, 0

    def close(self) -> None:
        """Free the engine now. Nothing here may be used afterwards."""
        self.meter.release()
        self._contexts.clear()
        self._wiring.clear()  # It refers to the engine too.
        self._at_reset = self._uc = None

    def _map(self, address: int, content: bytearray, access: int) -> None:
        shared = (ctypes.c_char * len(content)).from_buffer(content)
        self._kept.append(shared)
        self._uc.mem_map_ptr(address, len(content), uc.UC_PROT_ALL, shared)
        self._uc.mem_protect(address, len(content), access)  # Only this makes it discard stores.

    def _hook(self, kind: int, callback: object, first: int = 1, last: int = 0) -> None:
        handle = c_size_t()
        _lib.uc_hook_add(
            self._engine, byref(handle), kind, callback, None, c_uint64(first), c_uint64(last)
        )
        self._wiring.append((partial(_lib.uc_hook_del, self._engine, handle), callback))

    def _batch(self, *registers: int) -> tuple[memoryview, tuple[object, ...]]:
        """Room for these registers' values, and the arguments that read or write them all."""
        count = len(registers)
        values = (c_uint32 * count)()
        places = (c_void_p * count)(*(ctypes.addressof(values) + 4 * n for n in range(count)))
        arguments = (self._engine, (c_int * count)(*registers), places, c_int(count))
        return memoryview(values).cast("B").cast("I"), arguments

    def _guarded(self, function: Callable[..., None], *arguments: object) -> None:
        try:
            function(*arguments)
        except BaseException as error:
            self._raise_later(error)

    def _raise_later(self, error: BaseException) -> None:
        """An exception cannot cross C, so it waits for the end of the burst."""
        self._raised = self._raised or error
        _lib.uc_emu_stop(self._engine)

    def _find_meter(self) -> memoryview:
        """Unicorn counts instructions but has no call to ask it: find its two words by trial."""
        found = None
        for limit in (5, 7):
            self._uc.emu_start(HANDLER_RETURN + 2 | 1, 0, count=limit)
            engine = ctypes.string_at(self._engine, _METER_SEARCH)
            offset = engine.find(struct.pack("NN", limit + 1, limit))
            if offset < 0 or found not in (None, offset):
                raise BitarcadeError(
                    "the emulator does not work with this version of Unicorn.",
                    "Install bitarcade again, to get the version that it needs.",
                )
            found = offset
        words = (c_size_t * 2).from_address(self._engine.value + offset)
        meter = memoryview(words).cast("B").cast("Q" if ctypes.sizeof(c_size_t) == 8 else "I")
        meter[COUNTED] = 0
        return meter

    def _fill_tlb(self, _: int, address: int, access: int, entry: Any) -> bool:
        """Deny execution to RAM until code runs there: a store to executable RAM is slow."""
        if access == uc.UC_MEM_FETCH:
            if address >= RAM:
                self._code_in_ram.add(address // _PAGE)
        else:
            self._forget_it_block()
        executable = address < RAM or address // _PAGE in self._code_in_ram
        entry[0] = address
        entry[1] = uc.UC_PROT_ALL if executable else uc.UC_PROT_READ | uc.UC_PROT_WRITE
        return True

    def _forget_it_block(self) -> None:
        """Before a memory hook Unicorn stores the IT state, which would then outlive its block."""
        _lib.uc_reg_write(self._engine, arm.UC_ARM_REG_EPSR, self._thumb)
