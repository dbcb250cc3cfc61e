"""One simulated micro:bit: what the world does to it, and the parts that a program sees."""

import hashlib
from collections.abc import Callable

from .core.clock import Clock
from .core.context import BUTTON_PINS, Outside, Packet, PartContext, Surroundings
from .core.entropy import Entropy
from .core.firmware import FIRMWARES
from .core.leds import DARK, spell
from .core.storage import Storage
from .parts.accelerometer import MicroBitAccelerometer
from .parts.background import Background
from .parts.buttons import MicroBitButton
from .parts.compass import MicroBitCompass
from .parts.display import MicroBitDisplay
from .parts.files import Os, V2Os
from .parts.log import LogFlash
from .parts.microphone import MicroBitMicrophone
from .parts.music import Music
from .parts.pins import FULL_SCALE, EdgeConnector
from .parts.radio import RadioModule
from .parts.serial import Serial
from .parts.system import Basics, V2Basics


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
        self.unique_id = hashlib.sha256(f"{self.firmware.model} {seed}".encode()).digest()[:8]
        self.context = PartContext(self.firmware, self.clock, outside)
        self.surroundings = Surroundings()
        if any(b"compass" in text and b"heading" in text for text in files.values()):
            self.surroundings.store_calibration()
        self.serial = Serial(self.context)
        self.log_flash = LogFlash()
        self.restart()

    def restart(self) -> None:
        """Make every part anew. The storage and the surroundings stay."""
        context, v1 = self.context, self.firmware.model == "v1"
        self.clock.restart()
        self.outside.show(self.clock.now // 1000, spell(DARK))
        self.outside.sound(self.clock.now // 1000, 0)
        self.entropy.reseed()
        self.storage.mount()
        self.serial.restart()
        self.connector = connector = EdgeConnector(context, self.surroundings)
        self.pins = connector.pins
        self.buttons = {n: MicroBitButton(context, self.surroundings, n) for n in "AB"}
        self.accelerometer = MicroBitAccelerometer(context, self.surroundings)
        self.compass = MicroBitCompass(context, self.surroundings, self.accelerometer)
        self.microphone = MicroBitMicrophone(context, self.surroundings)
        self.display = MicroBitDisplay(context, self.surroundings, self.pins)
        self.music = Music(context, connector, self.serial)
        self.background = Background(self.display, self.music)
        self.basics = (Basics if v1 else V2Basics)(
            context, self.surroundings, self.background, self.serial
        )
        self.os = (Os if v1 else V2Os)(context, self.storage)
        self.radio: RadioModule | None = None  # Until a program imports it.

    @property
    def screen(self) -> str:
        """What the program has drawn, at this instant. The LEDs take a scan to show it."""
        return spell(self.display._levels if self.display._on else DARK)

    def set_button(self, name: str, down: bool) -> None:
        (self.surroundings.held.add if down else self.surroundings.held.discard)(name)
        self.buttons[name]._contact.wake()

    def set_pin(self, name: str, level: int | None, high: bool | None = None) -> None:
        """Unless `high` says otherwise, the pin reads as digital 1 from half way up."""
        self.surroundings.wired[name] = level
        low = level is not None and not (level > FULL_SCALE // 2 if high is None else high)
        (self.surroundings.low.add if low else self.surroundings.low.discard)(name)
        for button, its_pin in BUTTON_PINS.items():
            if name == its_pin:
                self.buttons[button]._contact.wake()
        pin = self.pins.get(f"pin{name}")
        if pin and pin._contact:
            pin._contact.wake()

    def set_acceleration(self, x: int, y: int, z: int) -> None:
        self.surroundings.acceleration = (x, y, z)
        self.accelerometer._wake()

    def set_sensor(self, name: str, value: int) -> None:
        """Set 'light', 'temperature', 'heading' or 'sound'."""
        setattr(self.surroundings, name, value)
        self.microphone._hear()

    def set_field(self, x: int, y: int, z: int) -> None:
        self.surroundings.heading, self.surroundings.field = None, (x, y, z)

    def deliver(self, packet: Packet) -> None:
        if self.radio:
            self.radio._hear(packet)
