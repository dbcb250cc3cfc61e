"""One simulated micro:bit: what the world does to it, and the parts that a program sees."""

from collections.abc import Callable, Sequence
from typing import Protocol

from .accelerometer import MicroBitAccelerometer
from .buttons import MicroBitButton
from .chance import Entropy
from .clock import Clock
from .display import MicroBitDisplay
from .files import Os, V2Os
from .firmware import FIRMWARES
from .gestures import Reading
from .leds import DARK, spell
from .music import Music
from .pins import DISPLAY_PINS, Pin, make_pins
from .radio import Packet, Radio
from .serial import Serial
from .storage import Storage
from .system import Basics, Repeater, V2Basics

Stack = Sequence[tuple[str, int | None]]
"""The file and line of each call, outermost first."""


class Outside(Protocol):
    """Whoever is watching the board. Times are milliseconds since power-on."""

    def show(self, ms: int, pixels: str) -> None: ...
    def sound(self, ms: int, hz: int) -> None: ...
    def write(self, data: bytes) -> None: ...
    def transmit(self, packet: Packet) -> None: ...
    def notice(self, text: str) -> None: ...
    def fail(self, kind: str, message: str, stack: Stack) -> None: ...


class Device:
    def __init__(
        self,
        model: str,
        outside: Outside,
        at_limit: Callable[[], None],
        files: dict[str, bytes],
        seed: int,
    ) -> None:
        self.firmware = FIRMWARES[model]
        self.outside = outside
        self.clock = Clock(self.firmware, at_limit)
        self.entropy = Entropy(seed)
        self.storage = Storage(self.firmware, self.entropy, files)
        self.unique_id = (seed % (1 << 64)).to_bytes(8, "little")
        self.held: set[str] = set()
        self.wired: dict[str, int | None] = {}
        self.acceleration: Reading = (0, 0, -1024)
        self.restart()

    def restart(self) -> None:
        """Make every part anew. Storage, and whatever is pressed, wired or tilted, stay."""
        v1 = self.firmware.model == "v1"
        self.clock.restart()
        self.outside.show(self.clock.now // 1000, spell(DARK))
        self.outside.sound(self.clock.now // 1000, 0)
        self.entropy.reseed()
        self.storage.mount()
        self.pwm_period_us = 20_000
        self.repeaters: list[Repeater] = []
        self.in_callback = self.muted = False
        self.speaker_on = True
        self.serial = Serial(self)
        self.basics = Basics(self) if v1 else V2Basics(self)
        self.os = Os(self) if v1 else V2Os(self)
        self.display = MicroBitDisplay(self)
        self.buttons = {name: MicroBitButton(self, name) for name in "AB"}
        self.pins = make_pins(self)
        self.accelerometer = MicroBitAccelerometer(self)
        self.music = Music(self)
        self.radio: Radio | None = None  # Until a program imports it.

    @property
    def screen(self) -> str:
        """What the program has drawn, at this instant. The LEDs take a scan to show it."""
        return spell(self.display._levels if self.display._on else DARK)

    def set_button(self, name: str, down: bool) -> None:
        (self.held.add if down else self.held.discard)(name)
        self.buttons[name]._contact.wake()

    def set_pin(self, name: str, level: int | None) -> None:
        self.wired[name] = level
        pin = self.pins.get(f"pin{name}")
        if pin and pin._contact:
            pin._contact.wake()

    def set_acceleration(self, x: int, y: int, z: int) -> None:
        self.acceleration = (x, y, z)
        self.accelerometer._wake()

    def deliver(self, packet: Packet) -> None:
        if self.radio:
            self.radio._hear(packet)

    def display_pins(self) -> list[Pin]:
        return [self.pins[f"pin{number}"] for number in DISPLAY_PINS[self.firmware.model]]

    def unmodelled(self, what: str) -> None:
        self.outside.notice(f"The stubs do not model {what}.")

    def stop_repeaters(self) -> None:
        for repeater in self.repeaters:
            repeater._timer.cancel()

    def stop_background(self) -> None:
        self.stop_repeaters()
        self.display._stop()
        self.music._timer.cancel()
        self.music._silence()
