"""The Board interface. Front ends know nothing else about the stubs or the emulator."""

import heapq
from abc import abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from bitarcade.board.console import Console, blame
from bitarcade.board.devices import Device
from bitarcade.board.events import Note, ProgramError, Snapshot
from bitarcade.board.interface import Controls, Frame, Packet, Recorder, Stack, Tone
from bitarcade.errors import BitarcadeError, Problem
from bitarcade.models import Model
from bitarcade.program.bundle import Bundle
from bitarcade.program.from_hex import stored_program

if TYPE_CHECKING:
    from bitarcade.board.emulator.bytecode import LinesRun
    from bitarcade.board.stubs.debugger import Debugger

_B = TypeVar("_B", bound="Board")


class Output(NamedTuple):
    """What a board gave out since it was last drained."""

    frames: list[Frame]
    tones: list[Tone]
    printed: str


class Board(Controls, Recorder):
    """One micro:bit in virtual time. The caller owns the clock: act, `run`, then look.

    Inputs take effect at `now_ms` and never advance time. The same program, seed and
    inputs always give the same run.
    """

    model: Model

    def __init__(self, model: Model, bundle: Bundle | None) -> None:
        Controls.__init__(self, model, BitarcadeError)
        Recorder.__init__(self)
        self.bundle = bundle
        self.missing_devices: list[Device] = []
        """Those that the program called on, with no answer. Only the emulator keeps them."""
        self.warnings: list[Problem] = []
        """What the run showed to be wrong, though nothing crashed."""
        self.ran_ms = 0.0
        """About how long the program ran before any crash. Only the emulator keeps it."""
        self.on_serial: Callable[[bytes], None] | None = None
        self._console = Console(bundle)
        self._scheduled: list[tuple[int, int, Callable[[], None]]] = []
        self._actions_added = 0
        self._now_us = 0

    # What a back end provides.

    @abstractmethod
    def _advance(self, until_us: int) -> None:
        """Run the program up to this time since power-on, and move `_now_us` on."""

    @abstractmethod
    def write_serial(self, data: bytes) -> None:
        """Send bytes to the board, at the line's 115200 baud."""

    @abstractmethod
    def deliver(self, packet: Packet) -> None:
        """Put a packet on the air. The board hears it if its radio is on and tuned to it."""

    @abstractmethod
    def files(self) -> dict[str, bytes]:
        """Every file now in the board's storage."""

    @abstractmethod
    def reset(self) -> None:
        """Press the reset button. Files survive, and `now_ms` carries on."""

    # What only some back ends provide. The others answer None.

    debugger: "Debugger | None" = None
    heap_bytes: int | None = None
    """`gc.mem_free() + gc.mem_alloc()`, where the heap has a limit."""

    @property
    def instructions(self) -> int | None:
        """How many the processor has run since power-on: a repeatable measure of work."""
        return None

    def free_heap(self) -> int | None:
        """Bytes that would be free after a collection, without disturbing the program.

        None on the stubs, and on firmware that we do not know or that is still starting.
        """
        return None

    def watch_lines(self) -> "LinesRun | None":
        """Ask at power-on to have the lines that run noted. None unless we know the firmware."""
        return None

    def snapshot(self) -> Snapshot | None:
        """The whole state of the board just now, for `restore`. None on the stubs."""
        return None

    def restore(self, snapshot: Snapshot | None) -> None:
        """Go back, or forward, to a snapshot: its time, files, output and inputs still to come.

        `on_packet` and `on_serial` stay as they are.
        """
        raise BitarcadeError("the stubs cannot go back to a snapshot.", "Use a firmware: v1 or v2.")

    def close(self) -> None:
        """Free what the board holds."""

    def _calibrate_for(self, files: Mapping[str, bytes]) -> None:
        """A program that reads the compass's heading starts on a calibrated board."""
        if any(b"heading" in data for data in files.values()):  # Spares the others a parse.
            program = self.bundle.program if self.bundle else stored_program(files)
            if "heading" in program.uses.sensors:
                self.surroundings.store_calibration()

    # What a back end reports.

    def record_error(self, kind: str, message: str, stack: Stack = ()) -> None:
        error = ProgramError(kind, message, None, None)
        if stack:
            error = blame(self.bundle, kind, message, stack, shrunk=False)
        self._console.fail(error)

    def record_serial(self, data: bytes) -> None:
        self._console.feed(data)
        if self.on_serial:
            self.on_serial(data)

    def record_notice(self, what: str | Device) -> None:
        if isinstance(what, Device) and what not in self.missing_devices:
            self.missing_devices.append(what)
        super().record_notice(what.notice if isinstance(what, Device) else what)

    def record_cut_message(self, bytes_sent: int, stack: Stack = ()) -> None:
        what = f"a radio message was cut short: only its first {bytes_sent} bytes were sent."
        advice = "Send less, or raise radio.config(length=...), up to 251, on every board."
        self.record_warning(Problem(what, advice, code="radio-cut-short"), stack)

    def record_warning(self, problem: Problem, stack: Stack) -> None:
        """`stack` counts the lines of the stored files."""
        if stack:
            found = blame(self.bundle, "", "", stack, shrunk=True)
            problem = problem.at(found.file, found.line)
        if (problem := replace(problem, severity="warning")) not in self.warnings:
            self.warnings.append(problem)

    # Time.

    @property
    def now_ms(self) -> float:
        """Virtual milliseconds since power-on."""
        return self._now_us / 1000

    def run(self, ms: float) -> None:
        """Let `ms` of virtual time pass, or less if the debugger pauses the program."""
        if ms < 0:
            raise BitarcadeError(f"a board cannot run for {ms} ms.", "Time only goes forwards.")
        end_us = self._now_us + round(ms * 1000)
        while self._scheduled and self._scheduled[0][0] <= end_us:
            if not self._run_to(self._scheduled[0][0]):
                return
            _, _, action = heapq.heappop(self._scheduled)
            action()
        self._run_to(end_us)

    def _run_to(self, until_us: int) -> bool:
        """False if the program is paused, which stops the clock and holds back the inputs."""
        if not (self.debugger and self.debugger.paused):
            self._advance(max(until_us, self._now_us))
        return not (self.debugger and self.debugger.paused)

    def at(self, ms: float, action: Callable[[], None]) -> None:
        """Call `action` when `run` reaches this time since power-on."""
        self._actions_added += 1
        heapq.heappush(self._scheduled, (round(ms * 1000), self._actions_added, action))

    # Outputs.

    @property
    def printed(self) -> str:
        """The program's serial output as text: LF line ends, and no REPL banner."""
        return self._console.text

    @property
    def error(self) -> ProgramError | None:
        """The first exception that the program did not catch."""
        return self._console.error

    @property
    def finished(self) -> bool:
        """True once the program has ended and the REPL has taken over."""
        return self._console.finished

    @property
    def notes(self) -> list[Note]:
        """`tones`, with the silences left out and each pitch's length worked out."""
        ends = [tone.ms for tone in self.tones[1:]] + [int(self.now_ms)]
        return [
            Note(t.ms, t.hz, end - t.ms) for t, end in zip(self.tones, ends, strict=False) if t.hz
        ]

    def drain(self) -> Output:
        """Hand over the output so far and forget it, so that a long run's memory stays flat.

        `pin_changes`, `radio`, `spoken` and `sounds` are forgotten too: read them first.
        """
        # Copies, since going back to a snapshot would refill the lists themselves.
        output = Output(self.frames[:], self.tones[:], self._console.take_text())
        self.frames, self.tones = [], []
        self.pin_changes, self.radio, self.spoken, self.sounds = [], [], [], []
        return output

    def __enter__(self: _B) -> _B:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
