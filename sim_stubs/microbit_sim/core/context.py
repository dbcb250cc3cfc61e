"""What a part may know of its board, and of the world beyond it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

from .clock import Clock
from .firmware import Firmware
from .gestures import Reading

Stack = Sequence[tuple[str, int | None]]
"""The file and line of each call, outermost first."""
PinMode = Literal["digital", "pwm", "off"]
BUTTON_PINS = {"A": "5", "B": "11"}
_PINS_BUTTONS = {pin: button for button, pin in BUTTON_PINS.items()}


class Packet(NamedTuple):
    channel: int
    address: int
    group: int
    data_rate: int
    payload: bytes


class Outside(Protocol):
    """Whoever is watching the board. Times are milliseconds since power-on."""

    def show(self, ms: int, pixels: str) -> None: ...
    def sound(self, ms: int, hz: int) -> None: ...
    def drive(self, ms: int, pin: str, mode: PinMode, value: int, period_us: int) -> None: ...
    def glow(self, pin: str, colours: list[tuple[int, ...]]) -> None: ...
    def log_row(self, row: dict[str, str]) -> None: ...
    def clear_log(self) -> None: ...
    def say(self, ms: int, words: str) -> None: ...
    def play(self, ms: int, name: str) -> None: ...
    def write(self, data: bytes) -> None: ...
    def transmit(self, packet: Packet) -> None: ...
    def notice(self, text: str) -> None: ...
    def fail(self, kind: str, message: str, stack: Stack) -> None: ...


class Surroundings:
    """What is pressed, wired and tilted, and what the sensors find. It outlives a reset."""

    def __init__(self) -> None:
        self.held: set[str] = set()
        self.wired: dict[str, int | None] = {}
        self.low: set[str] = set()  # The wired pins that read as digital 0.
        self.acceleration: Reading = (0, 0, -1024)
        self.light = self.sound = 0
        self.temperature = 21
        self.heading: int | None = None  # With None, the board is in `field` and not the Earth's.
        self.field: Reading = (0, 0, 0)
        self.calibration_stored = False

    def store_calibration(self) -> None:
        """The compass is in use, so it needs a field: the Earth's, unless another has been set."""
        self.calibration_stored = True
        if self.heading is None and not any(self.field):
            self.heading = 0

    def is_low(self, pin: str) -> bool:
        """A button and its pin are one wire, which either can ground."""
        return pin in self.low or _PINS_BUTTONS.get(pin) in self.held


class PartContext(NamedTuple):
    """What every part is given. One that needs more names it in its constructor."""

    firmware: Firmware
    clock: Clock
    outside: Outside

    def unmodelled(self, what: str) -> None:
        self.outside.notice(f"The stubs do not model {what}.")
