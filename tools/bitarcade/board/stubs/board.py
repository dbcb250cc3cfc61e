"""The stubs as a Board: the program runs on CPython, against sim_stubs, in virtual time."""

import os
import weakref
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from bitarcade import disk, limits
from bitarcade.board.base import Board
from bitarcade.board.console import blame
from bitarcade.board.events import Packet, ProgramError
from bitarcade.board.outputs import Colour, PinMode
from bitarcade.board.stubs.debugger import Debugger
from bitarcade.board.stubs.loader import sim
from bitarcade.board.stubs.runner import Runner
from bitarcade.errors import BitarcadeError
from bitarcade.models import Model
from bitarcade.paths import ROOT
from bitarcade.program.bundle import BoardFile, Bundle
from bitarcade.source.decoding import decode


class StubBoard(Board):
    """Acts as a V1 or a V2. Run each board from one thread, which may be any thread."""

    def __init__(self, model: Model, bundle: Bundle, *, seed: int = 0) -> None:
        super().__init__(model, bundle)
        self._console.tracebacks_are_crashes = False  # A crash comes through `_Relay.fail`.
        stored = bundle.stored()
        sources = {
            file.name: sim.ReadableCode(
                stored.get(file.name), file.source, file.source_line, _on_disk(file)
            )
            for file in bundle.files + bundle.folded
            if file.source is not None
        }
        try:
            self._runner = Runner(model, _Relay(self), stored, sources, self._console.restart, seed)
        except sim.StorageFull:
            raise BitarcadeError(
                f"{bundle.name} does not fit in a micro:bit {model.upper()}'s storage.",
                "Leave a file out, or shorten one.",
            ) from None
        self._device = self._runner.device
        self.debugger: Debugger = Debugger(self._runner)
        weakref.finalize(self, self._runner.close).atexit = False

    @property
    def now_ms(self) -> float:
        return self._device.clock.now / 1000

    def run(self, ms: float) -> None:
        """Let `ms` pass, or less if the debugger pauses the program: its clock stops with it."""
        if ms < 0 or not self.debugger.attached:
            return super().run(ms)
        end_us = self._now_us + round(ms * 1000)
        while not self.debugger.paused:
            # Go from one scheduled input to the next, so that none lands early in a pause.
            until_us = min(self._scheduled[0][0], end_us) if self._scheduled else end_us
            self._advance(max(until_us, self._now_us))
            if not self.debugger.paused:
                super().run(0)
                if self._now_us >= end_us:
                    return

    def _advance(self, until_us: int) -> None:
        try:
            self._runner.advance(until_us)
        finally:  # A pause, or an exception from a hook, leaves the clock short.
            self._now_us = self._device.clock.now

    def _set_button(self, name: str, down: bool) -> None:
        self._device.set_button(name, down)

    def _set_pin(self, name: str, level: int | None, high: bool) -> None:
        self._device.set_pin(name, level, high)

    def _set_sensor(self, name: str, value: int) -> None:
        self._device.set_sensor(name, value)

    def _set_field(self, x: int, y: int, z: int) -> None:
        self._device.set_field(x, y, z)

    def _set_acceleration(self, x: int, y: int, z: int) -> None:
        self._device.set_acceleration(x, y, z)

    def write_serial(self, data: bytes) -> None:
        self._device.serial.arrive(data)

    def deliver(self, packet: Packet) -> None:
        self._device.deliver(sim.Packet(*packet))

    def files(self) -> dict[str, bytes]:
        return self._device.storage.contents()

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


class _Relay:
    """Passes output on. It holds the board weakly, so that one nobody closed is still freed."""

    def __init__(self, board: StubBoard) -> None:
        self._board: StubBoard = weakref.proxy(board)

    def show(self, ms: int, pixels: str) -> None:
        self._board._show(ms, pixels)

    def sound(self, ms: int, hz: int) -> None:
        self._board._sound(ms, hz)

    def drive(self, ms: int, pin: str, mode: PinMode, value: int, period_us: int) -> None:
        self._board._drive(ms, pin, mode, value, period_us)

    def glow(self, pin: str, colours: list[Colour]) -> None:
        self._board._glow(pin, colours)

    def log_row(self, row: dict[str, str]) -> None:
        self._board._log_row(row)

    def clear_log(self) -> None:
        self._board._clear_log()

    def say(self, ms: int, words: str) -> None:
        self._board._say(ms, words)

    def play(self, ms: int, name: str) -> None:
        self._board._play(ms, name)

    def write(self, data: bytes) -> None:
        self._board._runner.call_out(self._board._print, data)

    def transmit(self, packet: sim.Packet) -> None:
        board = self._board
        board._runner.call_out(partial(board._transmit, int(board.now_ms)), Packet(*packet))

    def notice(self, text: str) -> None:
        self._board._notice(text)

    def fail(self, kind: str, message: str, stack: Sequence[tuple[str, int | None]]) -> None:
        error = ProgramError(kind, message, None, None)
        if stack:
            error = blame(self._board.bundle, kind, message, stack, shrunk=False)
        self._board._console.fail(error)
