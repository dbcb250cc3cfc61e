"""A hub of simulated DAPLink drives. They are real folders, so any process can flash them.

A drive takes a hex, goes away, and comes back at the first free mount name with its remount
count raised. `Hub.environment` points bitarcade's discovery at the hub and at nothing else.
"""

import itertools
import shutil
import threading
from collections.abc import Iterator, MutableMapping, Sequence
from contextlib import suppress
from pathlib import Path

from tests.no_boards import NO_BOARDS

TIMED_OUT = "The transfer timed out."
OUT_OF_ORDER = "File sent out of order by PC. Target might not be programmed correctly."
CHECKSUM = "The hex file cannot be decoded. Checksum calculation failure occurred."
INCOMPLETE = "In application programming failed because the update sent was incomplete."
INCOMPATIBLE = "The application image is not compatible with the target."

# What a board can do with a copy. Anything else in its script is a message for FAIL.TXT.
WORK, STALL, HANG, UNPLUG, REPLUG = "work", "stall", "hang", "unplug", "replug"

_FACTORY_FIRMWARE = {"9900": 241, "9901": 249, "9904": 255, "9905": 256, "9906": 257}
_END_OF_FILE = b":00000001FF\n"


class Daplink:
    """One board. `script` says what happens to each copy; after that, copies work."""

    def __init__(
        self,
        hub: "Hub",
        unique_id: str,
        firmware: int,
        script: Sequence[str],
        port: str | None,
        seconds: float,
    ) -> None:
        self.unique_id = unique_id
        self.firmware = firmware
        self.port = port
        self.lists_port = port is not None
        """Whether DETAILS.TXT promises a port, even while `port` is None."""
        self.seconds = seconds
        """How long the drive stays away."""
        self.failure: str | None = None
        self.copies: list[bytes] = []
        self.program: bytes | None = None
        """The hex on the chip, if the last copy worked."""
        self.path: Path | None = None
        self.powered = False
        self.away = threading.Event()
        self.may_return = threading.Event()
        """Clear this to hold the drive away."""
        self.may_return.set()
        self._hub = hub
        self._script = list(script)
        self._remounts = 0
        self._maintenance = False
        self._hung = False

    def plug(self, name: str | None = None, *, maintenance: bool = False) -> None:
        self._remounts, self._maintenance, self._hung = 0, maintenance, False
        self.powered = True
        self._hub.publish_ports()
        self._mount(name or ("MAINTENANCE" if maintenance else None))

    def unplug(self) -> None:
        self._unmount()
        self.powered, self.failure = False, None
        self._hub.publish_ports()

    @property
    def has_port(self) -> bool:
        return self.powered and self.port is not None and not self._maintenance

    def details(self) -> str:
        if self.firmware == 234:
            return (
                "DAPLink Firmware - see https://mbed.com/daplink\r\nVersion: 0234\r\nBuild: x\r\n"
            )
        lines = [
            "# DAPLink Firmware - see https://mbed.com/daplink",
            f"Unique ID: {self.unique_id}",
            f"HIC ID: {self.unique_id[-8:]}",
            f"Auto Reset: {self._hub.auto_reset:d}",
            f"Daplink Mode: {'Bootloader' if self._maintenance else 'Interface'}",
            f"Interface Version: {self.firmware:04}",
            f"USB Interfaces: MSD, {'CDC, ' * self.lists_port}HID",
        ]
        if self.firmware >= 243:
            lines.append(f"Remount count: {self._remounts}")
        if self.firmware >= 247:
            lines.append("URL: https://microbit.org/device/?id=9900&v=0249")
        return "".join(f"{line}\r\n" for line in lines)

    def serve(self) -> None:
        while not self._hub.closed.wait(0.02):
            if not self._hung and (data := self._whole_hex()):
                self.copies.append(data)
                self._take(data, self._script.pop(0) if self._script else WORK)

    def _whole_hex(self) -> bytes | None:
        with suppress(OSError):
            for file in self.path.glob("*.hex") if self.path else ():
                if (data := file.read_bytes()).endswith(_END_OF_FILE):
                    return data
        return None

    def _take(self, data: bytes, fate: str) -> None:
        self.program = None
        if fate == HANG:
            self._hung = True
            return
        if fate in (UNPLUG, REPLUG):
            self.unplug()
            if fate == REPLUG and not self._hub.closed.wait(self.seconds):
                self.plug()
            return
        if fate == STALL or b"\r" in data:
            self._hub.closed.wait(self.seconds)
            fate = TIMED_OUT
        self._unmount()
        self.away.set()
        self._hub.closed.wait(self.seconds)
        self.may_return.wait()
        self.program, self.failure = (data, None) if fate == WORK else (None, fate)
        self._remounts += 1
        self.away.clear()
        self._mount(None)

    def _mount(self, name: str | None) -> None:
        with self._hub.lock:
            draft = self._hub.spare_folder()
            draft.mkdir()
            (draft / "DETAILS.TXT").write_bytes(self.details().encode("ascii"))
            (draft / ("HELP_FAQ.HTM" if self._maintenance else "MICROBIT.HTM")).touch()
            if self.firmware == 234:
                (draft / ("AUTO_RST.CFG" if self._hub.auto_reset else "HARD_RST.CFG")).touch()
            if self.failure:
                typed = f"error: {self.failure}\r\ntype: user\r\n"
                text = typed if self.firmware >= 247 else f"{self.failure}\r\n"
                (draft / "FAIL.TXT").write_bytes(text.encode("ascii"))
            names = [name] if name else self._hub.mount_names()
            free = next(n for n in names if not (self._hub.media / n).exists())
            self.path = draft.rename(self._hub.media / free)

    def _unmount(self) -> None:
        while self.path:
            with self._hub.lock, suppress(PermissionError):  # Windows, while a file is open.
                gone, self.path = self.path.rename(self._hub.spare_folder()), None
                shutil.rmtree(gone, ignore_errors=True)


class Hub:
    """Where the boards are mounted. It keeps discovery's variables up to date in `environment`."""

    def __init__(self, root: Path, environment: MutableMapping[str, str] | None = None) -> None:
        self.media = root / "media"
        self.media.mkdir(parents=True)
        self.boards: list[Daplink] = []
        self.environment = {} if environment is None else environment
        self.environment["BITARCADE_DRIVES"] = str(self.media)
        self.auto_reset = True
        self.lock = threading.RLock()
        self.closed = threading.Event()
        self._root = root
        self._numbers = itertools.count(1)
        self._threads: list[threading.Thread] = []
        self.publish_ports()

    def plug(
        self,
        board_id: str = "9904",
        *,
        firmware: int | None = None,
        script: Sequence[str] = (),
        port: str | None = None,
        seconds: float = 0.05,
        name: str | None = None,
        maintenance: bool = False,
    ) -> Daplink:
        """Plug in a new board. `port` is a pyserial URL."""
        unique_id = f"{board_id}000032044e45{len(self.boards) + 1:016x}0000000097969901"
        firmware = firmware or _FACTORY_FIRMWARE[board_id]
        if firmware < 243:  # With no remount count, a busy machine must not miss the gap.
            seconds = max(seconds, 1.0)
        board = Daplink(self, unique_id, firmware, script, port, seconds)
        self.boards.append(board)
        board.plug(name, maintenance=maintenance)
        self._threads.append(threading.Thread(target=board.serve, daemon=True))
        self._threads[-1].start()
        return board

    def publish_ports(self) -> None:
        with self.lock:
            ports = (
                f"{board.unique_id.upper()}={board.port}" for board in self.boards if board.has_port
            )
            self.environment["BITARCADE_PORTS"] = ",".join(ports) or NO_BOARDS["BITARCADE_PORTS"]

    def mount_names(self) -> Iterator[str]:
        return (f"MICROBIT{number or ''}" for number in itertools.count())

    def spare_folder(self) -> Path:
        return self._root / f"unmounted-{next(self._numbers)}"

    def __enter__(self) -> "Hub":
        return self

    def __exit__(self, *exception: object) -> None:
        self.closed.set()
        for board in self.boards:
            board.may_return.set()
        for thread in self._threads:
            thread.join()
