"""The stubs as a Board: the program runs on CPython, against sim_stubs, in virtual time."""

import os
import weakref
from functools import partial
from pathlib import Path

from bitarcade import disk, limits
from bitarcade.board.base import Board
from bitarcade.board.interface import Packet
from bitarcade.board.stubs import sim
from bitarcade.board.stubs.debugger import Debugger
from bitarcade.board.stubs.runner import Runner
from bitarcade.errors import BitarcadeError
from bitarcade.models import Model
from bitarcade.paths import ROOT
from bitarcade.program.bundle import BoardFile, Bundle
from bitarcade.source.decoding import decode


class StubBoard(sim.DeviceBoard, Board):
    """Acts as a V1 or a V2. Run each board from one thread, which may be any thread."""

    def __init__(self, model: Model, bundle: Bundle, *, seed: int = 0) -> None:
        super().__init__(model, bundle)
        self._console.tracebacks_are_crashes = False  # A crash comes through `record_error`.
        stored = bundle.stored()
        self._calibrate_for(stored)
        sources = {
            file.name: sim.ReadableCode(
                stored.get(file.name), file.source, file.source_line, _on_disk(file)
            )
            for file in bundle.files + bundle.folded
            if file.source is not None
        }
        # The device holds this board weakly, so that one nobody closed is still freed.
        device = partial(sim.Device, model, weakref.proxy(self), self.surroundings, stored, seed)
        try:
            self._runner = Runner(model, device, sources, self._console.restart)
        except sim.StorageFull:
            raise BitarcadeError(
                f"{bundle.name} does not fit in a micro:bit {model.upper()}'s storage.",
                "Leave a file out, or shorten one.",
            ) from None
        self._device = self._runner.device
        self.debugger: Debugger = Debugger(self._runner)
        weakref.finalize(self, self._runner.close).atexit = False

    def _advance(self, until_us: int) -> None:
        try:
            self._runner.advance(until_us)
        finally:  # A pause, or an exception from a hook, leaves the clock short.
            self._now_us = self._device.clock.now

    def record_serial(self, data: bytes) -> None:
        self._runner.call_out(super().record_serial, data)

    def record_packet(self, ms: int, packet: Packet) -> None:
        self._runner.call_out(super().record_packet, ms, packet)

    def reset(self) -> None:
        self.debugger.resume()
        self._runner.reset()

    def close(self) -> None:
        self._runner.close()


def _on_disk(file: BoardFile) -> str | None:
    """Code that was never saved, such as a test's or the build's own main.py, has no file."""
    path = Path(file.path) if file.own else ROOT / file.path
    try:
        saved = decode(disk.read_bytes(path, limits.SOURCE_BYTES), file.path) if file.own else ""
    except BitarcadeError:
        return None
    # In a menu, a script has `__name__` replaced.
    same = (file.makecode or file.source or "").startswith(saved.partition("__name__")[0])
    return os.path.abspath(path) if same and path.is_file() else None
