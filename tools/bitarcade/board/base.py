"""The Board interface. Front ends know nothing else about the stubs or the emulator."""

import heapq
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from bitarcade.board import motion, sensors
from bitarcade.board.console import Console
from bitarcade.board.events import BLANK, Frame, Note, Packet, ProgramError, Screen, Snapshot, Tone
from bitarcade.board.inputs import GESTURE, PRESS, PRESS_MS, TILT, TOUCH
from bitarcade.board.outputs import Colour, Device, Heard, PinMode, PinOutput, Sent
from bitarcade.board.sensors import ANGLES, AXES, FIELD, FULL_SCALE
from bitarcade.errors import BitarcadeError
from bitarcade.models import FACTS, Model
from bitarcade.program.bundle import Bundle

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
        self.pins: dict[str, PinOutput] = {}
        """How each pin that the program has written to is driven now, by names such as 'pin0'."""
        self.pin_changes: list[PinOutput] = []
        self.neopixels: dict[str, list[Colour]] = {}
        """The colours that each strip shows now, by its pin."""
        self.log: list[dict[str, str]] = []
        """The rows of V2's data log, each by its column headings."""
        self.radio: list[Sent] = []
        self.spoken: list[Heard] = []
        """What `speech` was asked to say. Only the stubs can tell."""
        self.sounds: list[Heard] = []
        """The names of the sounds played. Only the stubs can tell."""
        self.settings: dict[str, int] = {}
        """What each sensor was last set to."""
        self.notices: list[str] = []
        """Hardware that the program used and that is not modelled, each named once."""
        self.missing_devices: list[Device] = []
        """Those that the program called on, with no answer. Only the emulator keeps them."""
        self.ran_ms = 0.0
        """About how long the program ran before any crash. Only the emulator keeps it."""
        self.on_packet: Callable[[Packet], None] | None = None
        self.on_serial: Callable[[bytes], None] | None = None
        self._console = Console(bundle)
        self._hz = 0
        self._scheduled: list[tuple[int, int, Callable[[], None]]] = []
        self._actions_added = 0
        self._now_us = 0

    # What a back end provides.

    @abstractmethod
    def _advance(self, until_us: int) -> None:
        """Run the program up to this time since power-on."""

    @abstractmethod
    def _set_button(self, name: str, down: bool) -> None:
        """Press or release 'A' or 'B'."""

    @abstractmethod
    def _set_pin(self, name: str, level: int | None, high: bool) -> None:
        """Wire pin '0' to '20', or 'logo', so that it reads as `level`, and as digital `high`."""

    @abstractmethod
    def _set_sensor(self, name: str, value: int) -> None:
        """Set the 'light', 'temperature', 'heading' or 'sound' that the program reads."""

    @abstractmethod
    def _set_acceleration(self, x: int, y: int, z: int) -> None:
        """See `set_acceleration`."""

    @abstractmethod
    def _set_field(self, x: int, y: int, z: int) -> None:
        """See `set_field`."""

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

    def snapshot(self) -> Snapshot | None:
        """The whole state of the board just now, for `restore`. None on the stubs."""
        return None

    def restore(self, snapshot: Snapshot | None) -> None:
        """Go back, or forward, to a snapshot: its time, files, output and inputs still to come.

        `on_packet` and `on_serial` stay as they are.
        """
        raise BitarcadeError("the stubs cannot go back to a snapshot.", "Use a firmware: v1 or v2.")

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

    def _drive(self, ms: int, pin: str, mode: PinMode, value: int = 0, period_us: int = 0) -> None:
        output = PinOutput(ms, pin, mode, value, period_us)
        if output[1:] != self.pins.get(pin, PinOutput(ms, pin, "off", 0))[1:]:
            self.pins[pin] = output
            self.pin_changes.append(output)

    def _glow(self, pin: str, colours: Iterable[Colour]) -> None:
        self.neopixels[pin] = list(colours)
        self.pins.pop(pin, None)  # The pin is the strip's now.

    def _log_row(self, row: Mapping[str, str]) -> None:
        self.log.append(dict(row))

    def _clear_log(self) -> None:
        self.log = []

    def _say(self, ms: int, words: str) -> None:
        self.spoken.append(Heard(ms, words))

    def _play(self, ms: int, name: str) -> None:
        self.sounds.append(Heard(ms, name))

    def _transmit(self, ms: int, packet: Packet) -> None:
        self.radio.append(Sent(ms, packet))
        if self.on_packet:
            self.on_packet(packet)

    def _notice(self, what: str | Device) -> None:
        text = what.notice if isinstance(what, Device) else what
        if text not in self.notices:
            self.notices.append(text)
            if isinstance(what, Device):
                self.missing_devices.append(what)

    # Time.

    @property
    def now_ms(self) -> float:
        """Virtual milliseconds since power-on."""
        return self._now_us / 1000

    def run(self, ms: float) -> None:
        """Let `ms` of virtual time pass."""
        if ms < 0:
            raise BitarcadeError(f"a board cannot run for {ms} ms.", "Time only goes forwards.")
        end_us = self._now_us + round(ms * 1000)
        while self._scheduled and self._scheduled[0][0] <= end_us:
            due_us, _, action = heapq.heappop(self._scheduled)
            self._run_to(due_us)
            action()
        self._run_to(end_us)

    def _run_to(self, until_us: int) -> None:
        if until_us > self._now_us:
            self._advance(until_us)
            self._now_us = until_us

    def at(self, ms: float, action: Callable[[], None]) -> None:
        """Call `action` when `run` reaches this time since power-on."""
        self._actions_added += 1
        heapq.heappush(self._scheduled, (round(ms * 1000), self._actions_added, action))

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

    def set(self, name: str, value: int) -> None:
        """Set one of `sensors.SENSORS` to what the program will read. It stays so.

        A pin reads as digital 1 from 512 up, and also when it is set to 1.
        """
        sensor = sensors.named(name)
        sensor.check_on(self.model)
        value = sensor.checked(value)
        wanted = {**self.settings, name: value}
        if sensor.pin:
            self._set_pin(sensor.pin, value, value == 1 or value > FULL_SCALE // 2)
        elif name in AXES:
            self.set_acceleration(*_values(wanted, AXES))
        elif name in ANGLES:
            self.set_acceleration(*motion.tilted(*_values(wanted, ANGLES)))
            self.settings.update(zip(ANGLES, _values(wanted, ANGLES), strict=True))
        elif name in FIELD:
            self.set_field(*_values(wanted, FIELD))
        else:
            self._set_sensor(name, value)
        self.settings[name] = value

    def set_acceleration(self, x: int, y: int, z: int) -> None:
        """Set what `accelerometer.get_values()` reads, in milli-g. At first, motion.FLAT."""
        self._set_acceleration(x, y, z)
        self.settings.update(zip(AXES + ANGLES, (x, y, z, *motion.angles((x, y, z))), strict=True))

    def set_field(self, x: int, y: int, z: int) -> None:
        """Set what `compass.get_x()`, `get_y()` and `get_z()` read, in nanotesla."""
        field = {n: sensors.named(n).checked(v) for n, v in zip(FIELD, (x, y, z), strict=True)}
        self._set_field(*field.values())
        self.settings.update(field)

    def set_pin(self, pin: int | str, level: int | None) -> None:
        """Wire an edge pin or 'logo' to a level from 0 (GND) to 1023 (3 V), or None to nothing."""
        if pin != "logo" and f"pin{pin}" not in sensors.SENSORS:
            raise BitarcadeError(f"there is no pin {pin!r}.", "Use 0 to 16, 19, 20 or 'logo'.")
        if level is not None and not 0 <= level <= FULL_SCALE:
            raise BitarcadeError(f"a pin cannot be at {level}.", "Use 0 (GND) to 1023 (3 V).")
        if pin != "logo" or FACTS[self.model].touch_logo:
            self._set_pin(str(pin), level, (level or 0) > FULL_SCALE // 2)

    def let_go(self, pin: int | str) -> None:
        """End a touch. The pin goes back to what it was `set` to, if anything."""
        if (name := f"pin{pin}") in self.settings:
            self.set(name, self.settings[name])
        else:
            self.set_pin(pin, None)

    def touch(self, pin: int | str, ms: float = PRESS_MS) -> None:
        """Join a pin to GND for `ms`, as a finger or an extra button does."""
        TOUCH.give(self, pin, ms)

    def tilt(self, direction: str, degrees: float | None = None) -> None:
        """Lower the 'left', 'right', 'up' (logo) or 'down' edge, or lay the board 'flat'.

        Without `degrees` it is a steep tilt, enough for the gesture.
        """
        x, y, z = motion.TILTS[TILT.checked(direction)]
        if degrees is not None:
            if not 0 <= degrees <= 180:
                raise BitarcadeError(f"a board cannot tilt by {degrees} degrees.", "Use 0 to 180.")
            x, y, z = motion.tilted(*(degrees * ((way > 0) - (way < 0)) for way in (x, y)))
        self.set_acceleration(x, y, z)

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


def _values(settings: Mapping[str, int], names: Iterable[str]) -> list[int]:
    return [settings.get(name, sensors.SENSORS[name].at_first) for name in names]


def _button_names(buttons: str) -> str:
    names = buttons.upper().replace("+", "")
    if names not in ("A", "B", "AB", "BA"):
        raise BitarcadeError(f"there is no button {buttons!r}.", "Use A, B or AB.")
    return names
