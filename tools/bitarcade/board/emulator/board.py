"""The Board that runs a hex on the real firmware."""

import copy
import hashlib
import random
import struct
from collections.abc import Mapping
from contextlib import suppress

from bitarcade.board.base import Board
from bitarcade.board.console import blame
from bitarcade.board.emulator import (
    bytecode,
    calibration,
    heap,
    panics,
    runtimes,
    shortcuts,
    spares,
)
from bitarcade.board.emulator.circuit import Circuit
from bitarcade.board.emulator.clock import US
from bitarcade.board.emulator.cpu import LR, SP, Cpu
from bitarcade.board.emulator.ctrl_c import ctrl_c_deferred
from bitarcade.board.emulator.machine import Machine
from bitarcade.board.emulator.memory import FICR, Memory
from bitarcade.board.emulator.native.circuits import NativeV1, NativeV2
from bitarcade.board.emulator.native.console import NativeConsole
from bitarcade.board.emulator.snapshots import Snapshots
from bitarcade.board.emulator.symptoms import Symptoms
from bitarcade.board.emulator.v1 import V1
from bitarcade.board.emulator.v2 import V2
from bitarcade.board.emulator.world import World
from bitarcade.board.events import ProgramError, Snapshot
from bitarcade.board.interface import InputKind, Packet, Stack
from bitarcade.errors import BitarcadeError
from bitarcade.hexes.hexfile import is_micropython
from bitarcade.hexes.live_files import LiveFiles
from bitarcade.models import FACTS, Model
from bitarcade.program.bundle import Bundle

_DESIGNS: dict[Model, type[Circuit]] = {"v1": V1, "v2": V2}
_NATIVE_DESIGNS: dict[Model, type[Circuit]] = {"v1": NativeV1, "v2": NativeV2}
_CODEPAGESIZE, _DEVICEID = FICR + 0x10, FICR + 0x60
_SAD_FACE_TIME = 100_000 * US
_LONGEST_STEP_US = 200_000  # Ctrl-C is noticed between steps.


class EmulatedBoard(Board):
    """A micro:bit with `image` (start address to bytes) in its flash.

    `bundle` is what the image was built from, if known: it places errors in the user's source.
    A `plain` board takes no shortcuts. It is slower, and tests hold the usual one to it.
    """

    def __init__(
        self,
        model: Model,
        image: Mapping[int, bytes],
        bundle: Bundle | None,
        *,
        seed: int = 0,
        plain: bool = False,
    ) -> None:
        super().__init__(model, bundle)
        self._native = not is_micropython(dict(image))
        design = (_NATIVE_DESIGNS if self._native else _DESIGNS)[model]
        self.heap_bytes = None if self._native else FACTS[model].heap_bytes
        self._memory = _programmed(model, design, image, seed)
        if self._native:
            self._console = NativeConsole(bundle)
        self._world = World(
            self, self.surroundings, self._console.feed_from_pins, random.Random(seed)
        )
        self._files: LiveFiles | None = None
        self._runtime = runtimes.recognise(model, self._memory)
        if self._runtime:
            # A damaged hex still runs, and MotionModel can calibrate it.
            with suppress(BitarcadeError):
                self._calibrate_for(bundle.stored() if bundle else self.files())
        if self._native:  # There is no source to say whether it reads the heading.
            self.surroundings.store_calibration()
        if self.surroundings.calibration_stored:
            calibration.store(model, self._memory, native=self._native)
        known = shortcuts.PINNED[model] if self._runtime and not plain else ()
        spare = spares.take(model, self._memory) if self._runtime else None
        cpu = spare or Cpu(self._memory, cortex_m4=design.CORTEX_M4)
        self._memory, self._files = cpu.memory, None
        machine = Machine(design, cpu, self._world, known, self._restarted)
        self._open: Machine | None = machine
        self._snapshots = Snapshots(self, machine.cpu)
        if game := calibration.find_game(model, self._memory):
            machine.cpu.on_call(game, self._calibrating)
        if self._native and (panic := panics.find_panic(self._memory)):
            machine.cpu.on_call(panic, self._panicked)
        self._console.other_runtime = not self._runtime
        self._symptoms = Symptoms(self, machine, self._runtime) if self._runtime else None
        if self._runtime:
            machine.cpu.on_call(self._runtime.panic, self._panicked)
            machine.cpu.on_call(self._runtime.print_exception, self._printing_exception)
        self._expect_no_crash()

    @property
    def instructions(self) -> int:
        return self._machine.instructions

    @property
    def _machine(self) -> Machine:
        if self._open is None:
            raise BitarcadeError("this board has been closed.", "Power on a new one.")
        return self._open

    def _advance(self, until_us: int) -> None:
        while (now_us := self._machine.clock.time // US) < until_us:
            if not self.error:
                self.ran_ms = now_us / 1000
            with ctrl_c_deferred():
                self._machine.run_until(min(until_us, now_us + _LONGEST_STEP_US) * US)
        self._now_us = until_us

    def _input_changed(self, kind: InputKind, name: str = "") -> None:
        if kind in ("button", "pin"):  # The sensor chips read `surroundings` as they sample.
            self._machine.circuit.sense_inputs()

    def write_serial(self, data: bytes) -> None:
        self._world.typed.extend(data)
        self._machine.circuit.serial.listen()

    def deliver(self, packet: Packet) -> None:
        self._machine.circuit.radio.hear(packet)

    def files(self) -> dict[str, bytes]:
        if self._native:
            return {}
        memory, settings = self._memory, {FICR: bytes(self._memory.information)}
        self._files = self._files or LiveFiles(memory.flash, settings, memory.page_size)
        return self._files.read()

    def reset(self) -> None:
        self._machine.reset()

    def free_heap(self) -> int | None:
        if not self._runtime:
            return None
        cpu = self._machine.cpu
        return heap.free_bytes(self._memory, self._runtime, cpu.state[SP], cpu.live_values())

    def watch_lines(self) -> bytecode.LinesRun | None:
        if not self._runtime:
            return None
        return bytecode.watch_lines(self._machine.cpu, self._memory, self.model)

    def snapshot(self) -> Snapshot:
        return self._snapshots_unless_running().take(self.now_ms)

    def restore(self, snapshot: Snapshot | None) -> None:
        with ctrl_c_deferred():
            self._snapshots_unless_running().restore(snapshot)

    def _snapshots_unless_running(self) -> Snapshots:
        if self._machine.running:
            raise BitarcadeError(
                "a snapshot cannot be taken or restored from on_serial or on_packet.",
                "Wait until run() returns.",
            )
        return self._snapshots

    def close(self) -> None:
        machine, self._open = self._open, None
        if not machine:
            return
        machine.halt()
        if machine.running:  # C is using the engine, so the garbage collector must free it.
            return
        if self._runtime:
            self._memory, self._files = copy.deepcopy(self._memory), None  # For `files()`.
            spares.keep(self.model, machine.cpu)
        else:
            machine.cpu.close()

    def record_error(self, kind: str, message: str, stack: Stack = ()) -> None:
        if kind == "HardFault" and self._symptoms and self._symptoms.heap_overflowed_stack():
            message = "too little was left to report it, so the firmware crashed with a HardFault"
            error = blame(self.bundle, "MemoryError", message, self._symptoms.stack(), shrunk=True)
            self._console.fail(error)
        super().record_error(kind, message, stack)

    def _calibrating(self) -> None:
        self._machine.circuit.motion_model.play_calibration()

    def _restarted(self) -> None:
        self._console.restart()
        if self._symptoms:
            self._symptoms.restart()
        self._expect_no_crash()

    def _expect_no_crash(self) -> None:
        """Only on a MicroPython that we do not know is a traceback the sole sign of one."""
        self._console.tracebacks_are_crashes = not (self._runtime or self._native)

    def _printing_exception(self) -> None:
        if self._runtime and self._machine.cpu.register(LR) != self._runtime.from_sys:
            self._console.expect_crash()

    def _panicked(self) -> None:
        code = self._machine.cpu.register(0)
        self._console.fail(ProgramError("Panic", panics.explain_panic(code), None, None, code=code))
        self._machine.freeze_after(_SAD_FACE_TIME)  # A panic's delay loops are slow to emulate.


def _programmed(
    model: Model, design: type[Circuit], image: Mapping[int, bytes], seed: int
) -> Memory:
    """Memory as the factory and then the programmer leave it."""
    facts = FACTS[model]
    flash_size, page_size = facts.flash_bytes, facts.page_bytes
    memory = Memory(flash_size, page_size, facts.ram_bytes)
    memory.load(image)
    fits = all(memory.holds(address, len(data)) for address, data in image.items())
    vectors = design.vector_table(memory)
    stack, start = memory.word(vectors), memory.word(vectors + 4)
    if not (fits and memory.holds(stack - 4, 4) and start & 1 and start < flash_size):
        raise BitarcadeError(
            f"this hex holds no program that a micro:bit {model.upper()} can start.",
            "Build it again, or try it on the other board.",
        )
    device_id = hashlib.sha256(f"{model} {seed}".encode()).digest()[:8]
    pages = struct.pack("<II", page_size, flash_size // page_size)
    memory.load({_CODEPAGESIZE: pages, _DEVICEID: device_id})
    return memory
