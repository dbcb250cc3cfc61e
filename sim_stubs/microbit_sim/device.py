"""One simulated micro:bit: its clock and storage, and the parts that a program sees."""

import hashlib
from collections.abc import Callable

from .core.clock import Clock
from .core.context import PartContext
from .core.entropy import Entropy
from .core.firmware import FIRMWARES
from .core.leds import DARK, format_screen
from .core.storage import Storage
from .interface.controls import Controls, InputKind
from .interface.outputs import Packet
from .interface.recorder import Recorder
from .interface.surroundings import BUTTON_PINS, Surroundings
from .parts.accelerometer import MicroBitAccelerometer
from .parts.background import Background
from .parts.buttons import MicroBitButton
from .parts.compass import MicroBitCompass
from .parts.display import MicroBitDisplay
from .parts.files import Os, V2Os
from .parts.log import LogFlash
from .parts.microphone import MicroBitMicrophone
from .parts.music import Music
from .parts.pins import EdgeConnector
from .parts.radio import RadioModule
from .parts.serial import Serial
from .parts.system import MicrobitFunctions, V2MicrobitFunctions


class Device:
    def __init__(
        self,
        model: str,
        recorder: Recorder,
        surroundings: Surroundings,
        files: dict[str, bytes],
        seed: int,
        at_limit: Callable[[], None],
    ) -> None:
        self.firmware = FIRMWARES[model]
        self.recorder = recorder
        self.clock = Clock(self.firmware, at_limit)
        self.entropy = Entropy(seed)
        self.storage = Storage(self.firmware, self.entropy, files)
        self.unique_id = hashlib.sha256(f"{self.firmware.model} {seed}".encode()).digest()[:8]
        self.context = PartContext(self.firmware, self.clock, surroundings, recorder)
        self.serial = Serial(self.context)
        self.log_flash = LogFlash()
        self.restart()

    def restart(self) -> None:
        """Make every part anew. The storage and the surroundings stay."""
        context, v1 = self.context, self.firmware.model == "v1"
        self.clock.restart()
        self.recorder.record_frame(self.clock.now // 1000, format_screen(DARK))
        self.recorder.record_tone(self.clock.now // 1000, 0)
        self.entropy.reseed()
        self.storage.mount()
        self.serial.restart()
        self.connector = connector = EdgeConnector(context)
        self.pins = connector.pins
        self.buttons = {n: MicroBitButton(context, n) for n in "AB"}
        self.accelerometer = MicroBitAccelerometer(context)
        self.compass = MicroBitCompass(context, self.accelerometer)
        self.microphone = MicroBitMicrophone(context)
        self.display = MicroBitDisplay(context, self.pins)
        self.music = Music(context, connector, self.serial)
        self.background = Background(self.display, self.music)
        self.functions = (MicrobitFunctions if v1 else V2MicrobitFunctions)(
            context, self.background, self.serial
        )
        self.os = (Os if v1 else V2Os)(context, self.storage)
        self.radio: RadioModule | None = None  # Until a program imports it.

    @property
    def screen(self) -> str:
        """What the program has drawn, at this instant. The LEDs take a scan to show it."""
        return format_screen(self.display._levels if self.display._on else DARK)


class DeviceBoard(Controls, Recorder):
    """The inputs and outputs of a board that is built on a Device."""

    _device: Device

    @property
    def now_ms(self) -> float:
        return self._device.clock.now / 1000

    def files(self) -> dict[str, bytes]:
        return self._device.storage.contents()

    def write_serial(self, data: bytes) -> None:
        self._device.serial.arrive(data)

    def deliver(self, packet: Packet) -> None:
        if radio := self._device.radio:
            radio._hear(packet)

    def _input_changed(self, kind: InputKind, name: str = "") -> None:
        """Wake the parts that watch this input in `surroundings`."""
        device = self._device
        if kind == "acceleration":
            device.accelerometer._wake()
        elif kind == "sensor":
            device.microphone._hear()
        else:
            for button, its_pin in BUTTON_PINS.items():
                if name in (button, its_pin):
                    device.buttons[button]._contact.wake()
            if (pin := device.pins.get(f"pin{name}")) and pin._contact:
                pin._contact.wake()
