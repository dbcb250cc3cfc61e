"""Copies a hex to one drive, and follows the board through its remount to the end."""

import errno
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeVar

import uflash

from bitarcade.errors import Problem
from bitarcade.flashing.discovery import Scanner
from bitarcade.flashing.drives import Drive, read_drive
from bitarcade.flashing.failures import (
    BAD_COPY_ADVICE,
    GONE,
    MAINTENANCE,
    READ_ONLY,
    TRANSIENT,
    explain,
)
from bitarcade.flashing.repl import ANSWER_SECONDS

HEX_NAME = "program.hex"
ATTEMPTS = 3

_T = TypeVar("_T")
Outcome = Literal["flashed", "failed", "unconfirmed"]

_CHECK_IT = "See whether the game starts; if it does not, flash this board again."
_UNPLUGGED = Problem("it was unplugged before it confirmed the flash.", _CHECK_IT)


@dataclass(frozen=True)
class Timing:
    """Limits, in seconds."""

    copy: float = 300
    """For the system to write the file. Usually 8 to 15 s; minutes on a faulty Windows."""
    remount: float = 45
    """For the drive to come back afterwards. A stalled board gives up after 20 s."""
    answer: float = ANSWER_SECONDS
    """For MicroPython to answer on serial."""
    poll: float = 0.1
    """Between looks at the drives."""
    port: float = 30
    """For a serial port that is missing or busy, before a board is erased with no backup."""
    refusal: float = 3
    """For a drive that refused the file to show whether its board got any of it."""


class Ending(NamedTuple):
    outcome: Outcome
    problem: Problem | None = None


class Copier:
    """Flashes one board. `drive` is wherever that board was last seen."""

    def __init__(self, drive: Drive, scanner: Scanner, timing: Timing) -> None:
        self.drive = drive
        self.attempts = 0
        self._scanner = scanner
        self._timing = timing
        self._only_denied = True
        """Every copy so far was denied before it reached the board."""
        drives, ports = scanner.look() if drive.unique_id else scanner.scan()
        self._had_port = any(port.unique_id == drive.unique_id for port in ports if port.unique_id)
        # Boards with no Unique ID are flashed in turn, so the others stay where they are now.
        self._other_drives = {other.path for other in drives if not other.unique_id} - {drive.path}

    def flash(self, data: bytes, on_stage: Callable[[str], None]) -> Ending:
        """Copy until it works, or trying again is useless. Stages are 'copying', 'confirming'
        and 'retrying'."""
        while True:
            self.attempts += 1
            ending = self._attempt(data, on_stage)
            if not ending.problem or ending.problem.code != TRANSIENT or self.attempts == ATTEMPTS:
                return ending
            on_stage("retrying")

    def locate(self) -> Drive | None:
        """A fresh reading of this board's drive, wherever it is mounted now."""
        drive = read_drive(self.drive.path)
        if not self._is_this_board(drive):
            moved = [other for other in self._scanner.look()[0] if self._is_this_board(other)]
            drive = read_drive(moved[0].path) if len(moved) == 1 else None
        if drive and self._is_this_board(drive):
            self.drive = drive
            return drive
        return None

    def _is_this_board(self, drive: Drive | None) -> bool:
        if drive is None or drive.unique_id != self.drive.unique_id:
            return False
        return bool(drive.unique_id) or not (drive.path in self._other_drives or drive.maintenance)

    def _attempt(self, data: bytes, on_stage: Callable[[str], None]) -> Ending:
        # A drive with no Unique ID that goes and comes back may be another board's.
        readings = self._watch(self._timing.remount if self.drive.unique_id else 0)
        before = next((drive for drive in readings if drive or not self._plugged_in()), None)
        if before is None:
            return Ending("failed", GONE)
        if before.maintenance:
            return Ending("failed", MAINTENANCE)
        on_stage("copying")
        copy = in_background(uflash.save_hex, data.decode("ascii"), str(before.path / HEX_NAME))
        if not wait([copy], self._timing.copy).done:
            reason = f"the copy had not ended after {self._timing.copy:g} s."
            return Ending("unconfirmed", Problem(reason, "Unplug it, and flash it again."))
        if not isinstance(error := copy.exception(), OSError | None):
            raise error
        if error and error.errno in (errno.EPERM, errno.EROFS):
            return Ending("failed", READ_ONLY)
        readings = self._watch(self._timing.refusal)
        untouched = error is not None and all(now == before for now in readings)
        self._only_denied &= untouched and isinstance(error, PermissionError)
        if self._only_denied:  # Windows gives the same error for a policy and a passing fault.
            return Ending("failed", replace(READ_ONLY, code=TRANSIENT))
        if not untouched:
            on_stage("confirming")
            ending = self._confirm(before)
            if error is None or ending.outcome == "failed":
                return ending
        why = "a device error" if isinstance(error, PermissionError) else error and error.strerror
        code = TRANSIENT if self.locate() else None
        reason = f"the computer could not copy the file ({why or error})."
        return Ending("failed", Problem(reason, BAD_COPY_ADVICE, code=code))

    def _watch(self, seconds: float) -> Iterator[Drive | None]:
        """A reading of the drive now, and at each poll until the time is up."""
        deadline = time.monotonic() + seconds
        yield self.locate()
        while time.monotonic() < deadline:
            time.sleep(self._timing.poll)
            yield self.locate()

    def _confirm(self, before: Drive) -> Ending:
        left = False
        previous = None
        for drive in self._watch(self._timing.remount):
            if drive is None:
                left = True
                if not self._plugged_in():
                    return Ending("unconfirmed", _UNPLUGGED)
            elif drive == previous and (ending := _outcome_after_remount(before, drive, left)):
                return ending  # Two readings agree, so neither caught the drive half mounted.
            previous = drive
        what = "come back" if previous is None else "restart"
        reason = f"its drive did not {what} within {self._timing.remount:g} s."
        return Ending("unconfirmed", Problem(reason, _CHECK_IT))

    def _plugged_in(self) -> bool:
        """A remount leaves the serial port in place; pulling the cable does not."""
        ports = self._scanner.look()[1]
        return not self._had_port or any(port.unique_id == self.drive.unique_id for port in ports)


def _outcome_after_remount(before: Drive, now: Drive, left: bool) -> Ending | None:
    """None until there has been a remount: any FAIL.TXT before that is an old one."""
    if HEX_NAME.upper() in now.names:
        return None
    if now.maintenance:
        return Ending("unconfirmed", MAINTENANCE)
    if before.remounts is None or now.remounts is None:
        if not left:
            return None
    elif now.remounts <= before.remounts:  # Losing power sets the count back to 0.
        return Ending("unconfirmed", _UNPLUGGED) if left else None
    return Ending("flashed") if now.failure is None else Ending("failed", explain(now.failure))


def in_background(function: Callable[..., _T], *args: object) -> Future[_T]:
    """Call it in a daemon thread. In an executor, a stuck drive would keep the process alive."""
    future: Future[_T] = Future()

    def run() -> None:
        try:
            future.set_result(function(*args))
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future
