"""Keeps what a board gives out. A back end calls the `record` methods, with ms since power-on."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence

from .outputs import BLANK, Colour, Frame, Heard, Packet, PinMode, PinOutput, Screen, Sent, Tone

Stack = Sequence[tuple[str, int | None]]
"""The file and line of each call, outermost first."""
PAIRING = "a V2 starts Bluetooth pairing, and not main.py, if A and B are held as it starts"


class Recorder(ABC):
    def __init__(self) -> None:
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
        self.notices: list[str] = []
        """Hardware that the program used and that is not modelled, each named once."""
        self.on_packet: Callable[[Packet], None] | None = None
        self._screen = BLANK
        self._hz = 0

    @property
    def screen(self) -> Screen:
        return self._screen

    @abstractmethod
    def record_serial(self, data: bytes) -> None:
        """The program printed these bytes."""

    @abstractmethod
    def record_error(self, kind: str, message: str, stack: Stack = ()) -> None:
        """The program crashed, and the firmware's serial line is not how we know."""

    def record_frame(self, ms: int, pixels: str) -> None:
        if pixels != self._screen:
            self._screen = Screen(pixels)
            self.frames.append(Frame(ms, self._screen))

    def record_tone(self, ms: int, hz: int) -> None:
        if hz != self._hz:
            self._hz = hz
            self.tones.append(Tone(ms, hz))

    def record_pin(self, ms: int, pin: str, mode: PinMode, value: int, period_us: int) -> None:
        output = PinOutput(ms, pin, mode, value, period_us)
        if output[1:] != self.pins.get(pin, PinOutput(ms, pin, "off", 0))[1:]:
            self.pins[pin] = output
            self.pin_changes.append(output)

    def record_neopixels(self, pin: str, colours: Iterable[Colour]) -> None:
        self.neopixels[pin] = list(colours)
        self.pins.pop(pin, None)  # The pin is the strip's now.

    def record_log_row(self, row: Mapping[str, str]) -> None:
        self.log.append(dict(row))

    def record_log_cleared(self) -> None:
        self.log = []

    def record_speech(self, ms: int, words: str) -> None:
        self.spoken.append(Heard(ms, words))

    def record_sound(self, ms: int, name: str) -> None:
        self.sounds.append(Heard(ms, name))

    def record_packet(self, ms: int, packet: Packet) -> None:
        self.radio.append(Sent(ms, packet))
        if self.on_packet:
            self.on_packet(packet)

    def record_cut_message(self, bytes_sent: int) -> None:
        """A radio message was longer than a packet."""
        self.record_notice(f"only the first {bytes_sent} bytes of a radio message were sent.")

    def record_notice(self, text: str, /) -> None:
        if text not in self.notices:
            self.notices.append(text)
