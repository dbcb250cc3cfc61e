"""The default board, which `import microbit` reaches in plain CPython."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

from .core.clock import NEVER, Halt
from .core.firmware import FIRMWARES
from .device import Device, DeviceBoard
from .interface.controls import Controls
from .interface.outputs import Packet, Screen
from .interface.recorder import Recorder, Stack
from .running.interpreter import MAIN, Interpreter
from .running.modules import FirmwareModules


class SimBoard(DeviceBoard):
    """Press its buttons and look at it. Time passes in the program's calls, and in `run`."""

    def __init__(self) -> None:
        self.power_on()

    def power_on(
        self, model: str = "v2", *, seed: int = 0, files: dict[str, bytes] | None = None
    ) -> None:
        """Start again with a new board. Names already imported from `microbit` follow it."""
        if model not in FIRMWARES:
            raise ValueError(f"there is no model {model!r}. Use v1 or v2.")
        Controls.__init__(self, model, lambda what, advice: ValueError(f"{what} {advice}"))
        Recorder.__init__(self)
        self.printed = ""
        self.error: str | None = None
        self._device = Device(model, self, self.surroundings, files or {}, seed, self._time_is_up)
        self.tilt("flat")
        self._out_of_time = False
        self._boot()

    @property
    def screen(self) -> Screen:
        """The 25 brightnesses at this instant, as '00900:00000:00000:00000:00500'."""
        return Screen(self._device.screen)

    def open(self, filename: str, mode: str = "r") -> Any:
        """The board's `open`."""
        return self._device.os._open(filename, mode)

    @property
    def packets(self) -> list[Packet]:
        return [sent.packet for sent in self.radio]

    def record_serial(self, data: bytes) -> None:
        self.printed += data.decode("utf-8", "replace").replace("\r", "")

    def record_error(self, kind: str, message: str, stack: Stack = ()) -> None:
        where = "{}, line {}: ".format(*stack[-1]) if stack else ""
        self.error = self.error or f"{where}{kind}: {message}"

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
        for name, data in _with_imported_files(path).items():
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


class _Proxy:
    """Stands for one name in a module of whichever board is now switched on."""

    def __init__(self, find: Callable[[], Any]) -> None:
        self._find = find
        self._members: dict[str, _Proxy] = {}

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            return getattr(self._find(), name)
        return _proxy_for(self._members, name, lambda: getattr(self._find(), name))

    def __call__(self, *args: object, **named: object) -> Any:
        return self._find()(*args, **named)

    def __dir__(self) -> list[str]:
        return dir(self._find())

    def __repr__(self) -> str:
        return repr(self._find())


def _proxy_for(members: dict[str, _Proxy], name: str, find: Callable[[], Any]) -> Any:
    """A name always gives the same proxy, so that a test's `mock.patch` reaches the program."""
    value = find()
    if isinstance(value, int | str | tuple | dict | type):
        return value
    return members.setdefault(name, _Proxy(find))


def forward(name: str, **extra: object) -> Callable[[str], Any]:
    """The `__getattr__` that makes a file stand for the default board's module of this name."""
    board.module(name)
    members: dict[str, _Proxy] = {}

    def find(attribute: str) -> Any:
        if attribute == "__all__":
            return [n for n in vars(board.module(name)) if not n.startswith("_")] + list(extra)
        if attribute in extra:
            return extra[attribute]
        return _proxy_for(members, attribute, lambda: getattr(board.module(name), attribute))

    return find


def _with_imported_files(path: Path) -> dict[str, bytes]:
    files, unread = {MAIN: path.read_bytes()}, [MAIN]
    while unread:
        text = files[unread.pop()]
        for other in sorted(path.parent.glob("*.py")):
            if other.name not in files and other != path and other.stem.encode() in text:
                files[other.name] = other.read_bytes()
                unread.append(other.name)
    return files


board = SimBoard()
