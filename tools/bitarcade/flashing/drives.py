"""A micro:bit's USB drive, recognised by its DETAILS.TXT and never by its label."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

import psutil

from bitarcade.errors import BitarcadeError
from bitarcade.flashing import windows
from bitarcade.models import FACTS, Model

DRIVES_VARIABLE = "BITARCADE_DRIVES"

# By the first four digits of the Unique ID.
REVISIONS: dict[str, tuple[Model, str]] = {
    start: (model, name) for model in FACTS for start, name in FACTS[model].revisions.items()
}
_OLD_BOOTLOADER_ID = "0000"
_LONGEST_REPORT = 4096
# FAT as each system names it. Reading anything else could wait on a network share.
_FAT = re.compile("fat|msdos|lifs|fuseblk|drvfs|9p", re.IGNORECASE)
_BOOT_PARTITIONS = ("/boot", "/efi")  # Linux keeps these FAT mounts from its users.


@dataclass(frozen=True)
class Drive:
    """What a board's drive showed at one moment."""

    path: Path
    unique_id: str | None
    """Lower case. Interface firmware 0234 gives none."""
    firmware: str | None
    """The version of DAPLink, the interface firmware, such as '0257'."""
    remounts: int | None
    maintenance: bool
    names: frozenset[str]
    """The files on the drive, in upper case."""
    failure: str | None
    """The text of FAIL.TXT."""
    lists_port: bool = False
    """DETAILS.TXT says that the board has a serial port. Firmware 0234 does not say."""
    starts_itself: bool = True
    """False if the board waits for its reset button after a flash."""

    @property
    def holds_a_hex(self) -> bool:
        """True from the start of a copy until the board has dealt with it."""
        return any(name.endswith(".HEX") for name in self.names)


def read_drive(path: Path) -> Drive | None:
    """The micro:bit drive at `path`, or None if something else, or nothing, is there."""
    try:
        return _read_drive(path)
    except OSError:
        return None


def is_forbidden(path: Path) -> bool:
    """Whether we may not read `path`, and so cannot tell if it is a micro:bit."""
    try:
        _read_drive(path)
    except OSError as error:
        # On Windows an empty card reader, or a board in mid-remount, is a PermissionError too.
        code = getattr(error, "winerror", None)
        return isinstance(error, PermissionError) and code in (None, windows.ERROR_ACCESS_DENIED)
    return False


def _read_drive(path: Path) -> Drive | None:
    windows.forbid_dialogs()
    names = {name.upper(): name for name in os.listdir(path)}
    if "DETAILS.TXT" not in names:
        return None
    text = _read_report(path / names["DETAILS.TXT"])
    failure = _read_report(path / names["FAIL.TXT"]) if "FAIL.TXT" in names else None

    pairs = (line.partition(":") for line in text.splitlines())
    details = {key.strip().lower(): value.strip() for key, _, value in pairs}
    found = re.match(r"[0-9a-f]{4,}", details.get("unique id", "").lower())
    unique_id = found[0] if found else None
    label = path.name.upper()
    if mode := details.get("daplink mode"):
        maintenance = mode.lower() == "bootloader"
    else:  # 0234 names no mode, and on Windows a path holds no label.
        maintenance = "HELP_FAQ.HTM" in names or label.startswith("MAINTENANCE")
    if unique_id:
        ours = unique_id[:4] in REVISIONS or (maintenance and unique_id[:4] == _OLD_BOOTLOADER_ID)
    else:  # Other makers' boards have the same title.
        branded = "MICROBIT.HTM" in names or label.startswith("MICROBIT")
        ours = "daplink firmware" in text.lower() and (branded or maintenance)
    if not ours:
        return None

    count = details.get("remount count", "")
    version = re.match(r"[\w.]+", details.get("interface version") or details.get("version", ""))
    return Drive(
        path=path,
        unique_id=unique_id,
        firmware=version[0] if version else None,
        remounts=int(count) if count.isdecimal() else None,
        maintenance=maintenance,
        names=frozenset(names),
        failure=failure,
        lists_port="CDC" in details.get("usb interfaces", ""),
        starts_itself=details.get("auto reset") != "0" and "HARD_RST.CFG" not in names,
    )


def mount_points() -> list[Path]:
    """Every folder that might be a board's drive."""
    windows.forbid_dialogs()
    roots = os.environ.get(DRIVES_VARIABLE)
    if roots is not None:
        folders = map(Path, filter(None, roots.split(os.pathsep)))
        return [path for folder in folders for path in sorted(folder.glob("*"))]
    if windows.KERNEL32:
        return windows.removable_drives()
    # Without `all`, psutil leaves out mounts whose device is no file, as macOS's may be.
    return [
        Path(partition.mountpoint)
        for partition in psutil.disk_partitions(all=True)
        if _FAT.search(partition.fstype) and not partition.mountpoint.startswith(_BOOT_PARTITIONS)
    ]


def check_not_on_a_board(path: Path) -> None:
    """A board's drive keeps nothing, and any hex that lands on it erases the board."""
    real = Path(os.path.realpath(path))
    for place in mount_points():
        if real.is_relative_to(os.path.realpath(place)) and read_drive(place):
            raise BitarcadeError(
                f"{real} is on a micro:bit's drive, which cannot keep files.",
                "Work in a folder on the computer.",
            )


def _read_report(path: Path) -> str:
    with path.open("rb") as file:
        return file.read(_LONGEST_REPORT).decode("ascii", errors="replace")
