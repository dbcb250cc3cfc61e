"""The Board interface. Front ends know nothing else about the stubs or the emulator."""

import heapq
import itertools
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from bitarcade.board import motion
from bitarcade.board.console import Console
from bitarcade.board.events import BLANK, Frame, Note, Packet, ProgramError, Screen, Tone
from bitarcade.board.inputs import GESTURE, PRESS, PRESS_MS, TILT, TOUCH
from bitarcade.bundling.bundle import Bundle
from bitarcade.errors import BitarcadeError
from bitarcade.models import FACTS, Model

if TYPE_CHECKING:
    from bitarcade.board.stubs.debugger import Debugger

_B = TypeVar("_B", bound="Board")


class Output(NamedTuple):
    """What a board gave out since it was last drained."""

    frames: list[Frame]
    tones: list[Tone]
    printed: str


class Board(ABC):
    """One micro:bit in virtual time. The caller owns the clock: act, `run`, then look.

    Inputs take effect at `now_ms` and never advance time. The same program, seed and
    inputs always give the same run.
    """

    def __init__(self, model: Model, bundle: Bundle | None) -> None:
        self.model = model
        self.bundle = bundle
        self.screen: Screen = BLANK
        self.frames: list[Frame] = []
        self.tones: list[Tone] = []
        self.notices: list[str] = []
        """Hardware that the program used and that is not modelled, each named once."""
        self.ran_ms = 0.0
        """About how long the program ran before any crash. Only the emulator keeps it."""
        self.on_packet: Callable[[Packet], None] | None = None
        self.on_serial: Callable[[bytes], None] | None = None
        self._console = Console(bundle)
        self._hz = 0
        self._agenda: list[tuple[int, int, Callable[[], None]]] = []
        self._order = itertools.count()
        self._asked_us = 0

    # What a back end provides.

    @abstractmethod
    def _advance(self, until_us: int) -> None:
        """Run the program up to this time since power-on."""

    @abstractmethod
    def _set_button(self, name: str, down: bool) -> None:
        """Press or release 'A' or 'B'."""

    @abstractmethod
    def _set_pin(self, name: str, level: int | None) -> None:
        """See `set_pin`. The name is one of `TOUCH.choices`."""

    @abstractmethod
    def set_acceleration(self, x: int, y: int, z: int) -> None:
        """Set what `accelerometer.get_values()` reads, in milli-g. At first, motion.FLAT."""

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

    def close(self) -> None:  # noqa: B027 - a back end may hold nothing
        """Free what the board holds."""

    # What a back end reports.

    def _show(self, ms: int, pixels: str) -> None:
        if pixels != self.screen:
            self.screen = Screen(pixels)
            self.frames.append(Frame(ms, self.screen))

    def _sound(self, ms: int, hz: int) -> None:
        if hz != self._hz:
            self._hz = hz
            self.tones.append(Tone(ms, hz))

    def _print(self, data: bytes) -> None:
        self._console.feed(data)
        if self.on_serial:
            self.on_serial(data)

    def _transmit(self, packet: Packet) -> None:
        if self.on_packet:
            self.on_packet(packet)

    def _notice(self, text: str) -> None:
        if text not in self.notices:
            self.notices.append(text)

    # Time.

    @property
    def now_ms(self) -> float:
        """Virtual milliseconds since power-on."""
        return self._asked_us / 1000

    def run(self, ms: float) -> None:
        """Let `ms` of virtual time pass."""
        if ms < 0:
            raise BitarcadeError(f"a board cannot run for {ms} ms.", "Time only goes forwards.")
        end_us = self._asked_us + round(ms * 1000)
        while self._agenda and self._agenda[0][0] <= end_us:
            due_us, _, action = heapq.heappop(self._agenda)
            self._run_to(due_us)
            action()
        self._run_to(end_us)

    def _run_to(self, until_us: int) -> None:
        if until_us > self._asked_us:
            self._advance(until_us)
            self._asked_us = until_us

    def at(self, ms: float, action: Callable[[], None]) -> None:
        """Call `action` when `run` reaches this time since power-on."""
        heapq.heappush(self._agenda, (round(ms * 1000), next(self._order), action))

    # Inputs.

    def hold(self, buttons: str) -> None:
        """Push 'A', 'B' or 'AB' down, until `release`."""
        for name in _button_names(buttons):
            self._set_button(name, True)

    def release(self, buttons: str = "AB") -> None:
        for name in _button_names(buttons):
            self._set_button(name, False)

    def press(self, buttons: str, ms: float = PRESS_MS) -> None:
        """Push 'A', 'B' or 'AB' down now; they come up by themselves after `ms`."""
        PRESS.give(self, buttons, ms)

    def set_pin(self, pin: int | str, level: int | None) -> None:
        """Wire pin 0, 1, 2 or 'logo' to a level from 0 (GND) to 1023 (3 V), or None to nothing."""
        if str(pin) not in TOUCH.choices:
            raise BitarcadeError(f"there is no pin {pin!r}.", "Use 0, 1, 2 or 'logo'.")
        if level is not None and not 0 <= level <= 1023:
            raise BitarcadeError(f"a pin cannot be at {level}.", "Use 0 (GND) to 1023 (3 V).")
        if pin != "logo" or FACTS[self.model].touch_logo:
            self._set_pin(str(pin), level)

    def touch(self, pin: int | str, ms: float = PRESS_MS) -> None:
        """Join a pin to GND for `ms`, as a finger or an extra button does."""
        TOUCH.give(self, pin, ms)

    def tilt(self, direction: str) -> None:
        """Lower the 'left', 'right', 'up' (logo) or 'down' edge, or lay the board 'flat'."""
        self.set_acceleration(*motion.TILTS[TILT.checked(direction)])

    def gesture(self, name: str) -> None:
        """Move the board as for this `accelerometer` gesture, such as 'shake' or 'face down'."""
        for after_ms, reading in motion.GESTURES[GESTURE.checked(name)]:
            self.at(self.now_ms + after_ms, partial(self.set_acceleration, *reading))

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
        """Hand over the output so far and forget it, so that a long run's memory stays flat."""
        output = Output(self.frames, self.tones, self._console.take_text())
        self.frames, self.tones = [], []
        return output

    def __enter__(self: _B) -> _B:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _button_names(buttons: str) -> str:
    names = buttons.upper().replace("+", "")
    if names not in ("A", "B", "AB", "BA"):
        raise BitarcadeError(f"there is no button {buttons!r}.", "Use A, B or AB.")
    return names
