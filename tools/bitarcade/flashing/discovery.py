"""Which boards are plugged in: each one's drive, matched to its serial port."""

import os
import threading
import time
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from bitarcade.errors import BitarcadeError, Problem
from bitarcade.flashing.drives import REVISIONS, Drive, is_forbidden, mount_points, read_drive
from bitarcade.flashing.failures import unreadable
from bitarcade.flashing.ports import Port, find_ports
from bitarcade.models import Model

NO_BOARD_ADVICE = (
    "Plug one in with a cable that carries data: some only charge. `bitarcade doctor` shows what "
    "is found."
)
_FIRST_REVISION = "9900"  # The only one that was sold with interface firmware 0234.


@dataclass(frozen=True)
class Attached:
    """A physical board. Its drive or its port may be missing, but not both."""

    drive: Drive | None
    port: Port | None = None
    possible_ports: tuple[Port, ...] = ()
    """With several drives that give no Unique ID: the ports, one of which is this board's."""

    @property
    def unique_id(self) -> str | None:
        return (self.drive and self.drive.unique_id) or (self.port and self.port.unique_id) or None

    @property
    def has_no_id(self) -> bool:
        """Whether its drive can be told from others only by its path."""
        return self.drive is not None and self.drive.unique_id is None

    @property
    def id(self) -> str:
        """A short name: the board id, and the part of the Unique ID that tells boards apart."""
        full = self.unique_id
        if not full:
            return "no-id"
        # The last 16 digits name the type of interface chip.
        return f"{full[:4]}-{full[16:32]}" if len(full) == 48 else full

    @property
    def model(self) -> Model | None:
        return self._revision[0]

    @property
    def version(self) -> str:
        """'V1.5', 'V2.00' and so on, or 'unknown'."""
        return self._revision[1]

    @property
    def where(self) -> str:
        """The drive's path when it was found, or else the port."""
        return str(self.drive.path) if self.drive else self.port.address if self.port else ""

    @property
    def _revision(self) -> tuple[Model | None, str]:
        if not self.unique_id and self.drive and self.drive.firmware == "0234":
            return REVISIONS[_FIRST_REVISION]
        return REVISIONS.get((self.unique_id or "")[:4], (None, "unknown"))

    def __str__(self) -> str:
        return f"{self.id} ({self.version}) at {self.where}"


def find_boards(drives: Sequence[str | Path] = ()) -> list[Attached]:
    """Every attached board, or just those whose drives are at the given paths."""
    given = [Path(path) for path in drives]
    boards = match(_read_drives([*given, *mount_points()]), find_ports())
    if not given:
        return boards
    by_path = {os.path.realpath(board.drive.path): board for board in boards if board.drive}
    for path in given:
        if os.path.realpath(path) not in by_path:
            if is_forbidden(path):
                raise unreadable([path]).as_error()
            problem = (
                "it has no micro:bit's DETAILS.TXT" if os.path.isdir(path) else "no such folder"
            )
            raise BitarcadeError(
                f"{path} is not a micro:bit drive: {problem}.",
                "Nothing was written. `bitarcade doctor` lists the drives.",
            )
    return list(dict.fromkeys(by_path[os.path.realpath(path)] for path in given))


def hidden_drives() -> Problem | None:
    """Why a board's drive may not have been found: there are drives that we may not read."""
    paths = [path for path in mount_points() if is_forbidden(path)]
    return unreadable(paths) if paths else None


def no_board(what: str = "no micro:bit was found") -> Problem:
    return hidden_drives() or Problem(f"{what}.", NO_BOARD_ADVICE)


def board_on(address: str) -> Attached:
    """The board on this serial port, with its drive if that can be found."""
    known = (board for board in find_boards() if board.port and board.port.address == address)
    return next(known, Attached(None, Port(address)))


def serial_boards() -> list[Attached]:
    """A board for each serial port."""
    boards = find_boards()
    unmatched = dict.fromkeys(port for board in boards for port in board.possible_ports)
    return [board for board in boards if board.port] + [Attached(None, port) for port in unmatched]


def match(
    drives: Sequence[Drive], ports: Sequence[Port], known_ids: Collection[str] = ()
) -> list[Attached]:
    """Pair drives with ports. `known_ids` are boards whose drives may be away for a remount."""
    by_id = {port.unique_id: port for port in ports if port.unique_id}
    claimed = {drive.unique_id for drive in drives if drive.unique_id}.union(known_ids)
    spare = [port for port in ports if port.unique_id not in claimed]
    unpaired = [drive for drive in drives if drive.unique_id not in by_id and not drive.maintenance]

    def could_share(drive: Drive, port: Port) -> bool:
        if not port.unique_id:
            return True
        return not drive.unique_id and port.unique_id.startswith(_FIRST_REVISION)

    boards = []
    for drive in drives:
        options = tuple(port for port in spare if drive in unpaired and could_share(drive, port))
        if len(options) == 1 and sum(could_share(other, options[0]) for other in unpaired) == 1:
            boards.append(Attached(drive, options[0]))
        else:
            boards.append(Attached(drive, by_id.get(drive.unique_id or ""), options))
    alone = [port for port in spare if not any(could_share(drive, port) for drive in unpaired)]
    return boards + [Attached(None, port) for port in alone]


class Scanner:
    """One recent view of the drives and ports, shared by all the boards being flashed."""

    def __init__(self, also: Iterable[Path], every: float) -> None:
        self._also = list(also)
        self._every = every
        self._lock = threading.Lock()
        self._due = 0.0
        self._view = self.scan()

    def look(self) -> tuple[list[Drive], list[Port]]:
        # No thread queues behind a scan, which a sick drive can hold up.
        if time.monotonic() >= self._due and self._lock.acquire(blocking=False):
            try:
                self._view = self.scan()
                self._due = time.monotonic() + self._every
            finally:
                self._lock.release()
        return self._view

    def scan(self) -> tuple[list[Drive], list[Port]]:
        return _read_drives([*self._also, *mount_points()]), find_ports()


def _read_drives(paths: Iterable[Path]) -> list[Drive]:
    """Each board once, though it be mounted twice or named by a link."""
    drives: dict[str, Drive] = {}
    for path in paths:
        if drive := read_drive(path):
            drives.setdefault(os.path.realpath(path), drive)
    unique: dict[str, Drive] = {}
    for place, drive in drives.items():
        unique.setdefault(place if drive.maintenance else drive.unique_id or place, drive)
    return list(unique.values())
