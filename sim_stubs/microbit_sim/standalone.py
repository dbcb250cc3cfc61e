"""The default board, which `import microbit` reaches in plain CPython."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

from .core import settings
from .core.clock import NEVER, Halt
from .core.context import Packet, PinMode, Stack
from .core.firmware import FIRMWARES
from .core.leds import DARK, spell
from .core.outputs import Heard, PinOutput, Sent
from .device import Device
from .running.interpreter import MAIN, Interpreter
from .running.modules import FirmwareModules

PRESS_MS = 100


class SimBoard:
    """Press its buttons and look at it. Time passes in the program's calls, and in `run`."""

    def __init__(self) -> None:
        self.power_on()

    def power_on(
        self, model: str = "v2", *, seed: int = 0, files: dict[str, bytes] | None = None
    ) -> None:
        """Start again with a new board. Names already imported from `microbit` follow it."""
        if model not in FIRMWARES:
            raise ValueError(f"there is no model {model!r}. Use v1 or v2.")
        self.frames: list[tuple[int, str]] = []
        self.tones: list[tuple[int, int]] = []
        self.pins: dict[str, PinOutput] = {}
        self.pin_changes: list[PinOutput] = []
        self.neopixels: dict[str, list[tuple[int, ...]]] = {}
        self.log: list[dict[str, str]] = []
        self.spoken: list[Heard] = []
        self.sounds: list[Heard] = []
        self.radio: list[Sent] = []
        self.packets: list[Packet] = []
        self.notices: list[str] = []
        self.printed = ""
        self.error: str | None = None
        self._device = Device(model, _Recorder(self), self._time_is_up, files or {}, seed)
        self._settings: dict[str, int] = {}
        self.tilt("flat")
        self._out_of_time = False
        self._boot()

    @property
    def now_ms(self) -> float:
        return self._device.clock.now / 1000

    @property
    def screen(self) -> str:
        """The 25 brightnesses at this instant, as '00900:00000:00000:00000:00500'."""
        return self._device.screen

    def files(self) -> dict[str, bytes]:
        return self._device.storage.contents()

    def open(self, filename: str, mode: str = "r") -> Any:
        """The board's `open`."""
        return self._device.os._open(filename, mode)

    def hold(self, buttons: str) -> None:
        for name in _button_names(buttons):
            self._device.set_button(name, True)

    def release(self, buttons: str = "AB") -> None:
        for name in _button_names(buttons):
            self._device.set_button(name, False)

    def press(self, buttons: str, ms: float = PRESS_MS) -> None:
        """Push 'A', 'B' or 'AB' down now; they come up by themselves after `ms`."""
        self.hold(buttons)
        self.at(self.now_ms + ms, lambda: self.release(buttons))

    def set(self, name: str | None = None, value: object = None, /, **sensors: int) -> None:
        """Set what sensors read, as `set(light=200, pin1=512)` or `set("light", 200)`."""
        model = self._device.firmware.model
        for one, level in (sensors if name is None else {name: value, **sensors}).items():
            self._set(one, settings.checked(one, level, model))

    def _set(self, name: str, value: int) -> None:
        self._settings[name] = value
        if name.startswith("pin"):
            high = True if value == 1 else None  # As well as from half way up.
            self._device.set_pin(name.removeprefix("pin"), value, high)
        elif name in settings.AXES:
            self.set_acceleration(*self._values(settings.AXES))
        elif name in settings.ANGLES:
            angles = self._values(settings.ANGLES)
            self.set_acceleration(*settings.from_angles(*angles))
            self._settings.update(zip(settings.ANGLES, angles, strict=True))
        elif name in settings.FIELD:
            self._device.set_field(*self._values(settings.FIELD))
        else:
            self._device.set_sensor(name, value)

    def _values(self, names: tuple[str, ...]) -> list[int]:
        return [self._settings.get(name, 0) for name in names]

    def set_field(self, x: int, y: int, z: int) -> None:
        """Set what `compass.get_x()`, `get_y()` and `get_z()` read, in nanotesla."""
        self.set(field_x=x, field_y=y, field_z=z)

    def set_pin(self, pin: int | str, level: int | None) -> None:
        """Wire an edge pin or 'logo' to a level from 0 (GND) to 1023 (3 V), or None to nothing."""
        self._device.set_pin(str(pin), level)

    def touch(self, pin: int | str, ms: float = PRESS_MS) -> None:
        self.set_pin(pin, 0)
        self.at(self.now_ms + ms, lambda: self._let_go(pin))

    def _let_go(self, pin: int | str) -> None:
        if (name := f"pin{pin}") in self._settings:
            self._set(name, self._settings[name])
        else:
            self.set_pin(pin, None)

    def tilt(self, direction: str, degrees: float | None = None) -> None:
        """Lower the 'left', 'right', 'up' (logo) or 'down' edge, or lay the board 'flat'."""
        self.set_acceleration(*settings.lowered(direction, degrees))

    def set_acceleration(self, x: int, y: int, z: int) -> None:
        self._device.set_acceleration(x, y, z)
        names, values = settings.AXES + settings.ANGLES, (x, y, z, *settings.to_angles(x, y, z))
        self._settings.update(zip(names, values, strict=True))

    def write_serial(self, data: bytes) -> None:
        self._device.serial.arrive(data)

    def deliver(self, packet: Packet) -> None:
        self._device.deliver(packet)

    def at(self, ms: float, action: Callable[[], object]) -> None:
        """Call `action` at this time since power-on."""
        self._device.clock.at(round(ms * 1000), action, over_resets=True)

    def run(self, ms: float) -> None:
        """Let time pass."""
        self._device.clock.idle_until(self._device.clock.now + round(ms * 1000))

    @contextlib.contextmanager
    def time_limit(self, ms: float) -> Iterator[None]:
        """Leave the block after `ms`, or at a `reset()`, even from inside `while True:`."""
        clock = self._device.clock
        clock.set_limit(clock.now + round(ms * 1000))
        self._out_of_time = False
        try:
            with contextlib.suppress(Halt):
                yield
        finally:
            clock.set_limit(NEVER)
            if clock.halted and not self._out_of_time:
                self._device.restart()
                self._boot()
            clock.halted = False

    def run_file(self, path: str | Path, ms: float) -> None:
        """Store a file as main.py, with the .py files that it names, and run it for `ms`.

        Unlike a plain import, this gives it the board's own `random`, `time`, `os` and `print`.
        """
        device, path = self._device, Path(path)
        for name, data in _with_neighbours(path).items():
            device.storage.put(name, data)
        with self.time_limit(ms):
            Interpreter(device, {}).run()
            while not self._out_of_time:
                device.restart()
                Interpreter(device, {}).run()
        self._modules = FirmwareModules(device)

    def module(self, name: str) -> ModuleType:
        """One of the firmware's modules, such as 'random' or 'os'."""
        if module := self._modules.get(name):
            return module
        raise ImportError(f"no module named '{name}'")

    def _boot(self) -> None:
        self._modules = FirmwareModules(self._device)
        self.run(self._device.firmware.boot_us / 1000)

    def _time_is_up(self) -> None:
        self._out_of_time = True
        self._device.clock.halt()


class _Recorder:
    def __init__(self, board: SimBoard) -> None:
        self._board = board

    def show(self, ms: int, pixels: str) -> None:
        frames = self._board.frames
        if pixels != (frames[-1][1] if frames else spell(DARK)):
            frames.append((ms, pixels))

    def sound(self, ms: int, hz: int) -> None:
        tones = self._board.tones
        if hz != (tones[-1][1] if tones else 0):
            tones.append((ms, hz))

    def drive(self, ms: int, pin: str, mode: PinMode, value: int, period_us: int) -> None:
        last = self._board.pins.get(pin)
        if (mode, value, period_us) != (last[2:] if last else ("off", 0, 0)):
            self._board.pins[pin] = output = PinOutput(ms, pin, mode, value, period_us)
            self._board.pin_changes.append(output)

    def glow(self, pin: str, colours: list[tuple[int, ...]]) -> None:
        self._board.neopixels[pin] = colours
        self._board.pins.pop(pin, None)

    def log_row(self, row: dict[str, str]) -> None:
        self._board.log.append(row)

    def clear_log(self) -> None:
        self._board.log = []

    def say(self, ms: int, words: str) -> None:
        self._board.spoken.append(Heard(ms, words))

    def play(self, ms: int, name: str) -> None:
        self._board.sounds.append(Heard(ms, name))

    def write(self, data: bytes) -> None:
        self._board.printed += data.decode("utf-8", "replace").replace("\r", "")

    def transmit(self, packet: Packet) -> None:
        self._board.packets.append(packet)
        self._board.radio.append(Sent(int(self._board.now_ms), packet))

    def notice(self, text: str) -> None:
        if text not in self._board.notices:
            self._board.notices.append(text)

    def fail(self, kind: str, message: str, stack: Stack) -> None:
        where = "{}, line {}: ".format(*stack[-1]) if stack else ""
        self._board.error = self._board.error or f"{where}{kind}: {message}"


class _Forward:
    """Stands for one name in a module of whichever board is now switched on."""

    def __init__(self, find: Callable[[], Any]) -> None:
        self._find = find
        self._members: dict[str, _Forward] = {}

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            return getattr(self._find(), name)
        return _follow(self._members, name, lambda: getattr(self._find(), name))

    def __call__(self, *args: object, **named: object) -> Any:
        return self._find()(*args, **named)

    def __dir__(self) -> list[str]:
        return dir(self._find())

    def __repr__(self) -> str:
        return repr(self._find())


def _follow(members: dict[str, _Forward], name: str, find: Callable[[], Any]) -> Any:
    """A name always gives the same proxy, so that a test's `mock.patch` reaches the program."""
    value = find()
    if isinstance(value, int | str | tuple | dict | type):
        return value
    return members.setdefault(name, _Forward(find))


def forward(name: str, **extra: object) -> Callable[[str], Any]:
    """The `__getattr__` that makes a file stand for the default board's module of this name."""
    board.module(name)
    members: dict[str, _Forward] = {}

    def find(attribute: str) -> Any:
        if attribute == "__all__":
            return [n for n in vars(board.module(name)) if not n.startswith("_")] + list(extra)
        if attribute in extra:
            return extra[attribute]
        return _follow(members, attribute, lambda: getattr(board.module(name), attribute))

    return find


def _button_names(buttons: str) -> str:
    names = buttons.upper().replace("+", "")
    if names not in ("A", "B", "AB", "BA"):
        raise ValueError(f"there is no button {buttons!r}. Use A, B or AB.")
    return names


def _with_neighbours(path: Path) -> dict[str, bytes]:
    files, unread = {MAIN: path.read_bytes()}, [MAIN]
    while unread:
        text = files[unread.pop()]
        for other in sorted(path.parent.glob("*.py")):
            if other.name not in files and other != path and other.stem.encode() in text:
                files[other.name] = other.read_bytes()
                unread.append(other.name)
    return files


board = SimBoard()
