"""Copies a hex to one drive, and follows the board through its remount to a verdict."""

import errno
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

import uflash

from bitarcade.flashing.discovery import Scanner
from bitarcade.flashing.drives import Drive, read_drive
from bitarcade.flashing.failures import GONE, MAINTENANCE, Trouble, explain
from bitarcade.flashing.repl import ANSWER_SECONDS

HEX_NAME = "program.hex"
ATTEMPTS = 3

Outcome = Literal["flashed", "failed", "unconfirmed"]

_CHECK_IT = "See whether the game starts; if it does not, flash this board again."
_UNPLUGGED = Trouble("it was unplugged before it confirmed the flash", _CHECK_IT)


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


class Verdict(NamedTuple):
    outcome: Outcome
    trouble: Trouble | None = None


class Copier:
    """Flashes one board. `drive` is wherever that board was last seen."""

    def __init__(self, drive: Drive, scanner: Scanner, timing: Timing) -> None:
        self.drive = drive
        self.attempts = 0
        self._scanner = scanner
        self._timing = timing
        drives, ports = scanner.look() if drive.unique_id else scanner.scan()
        self._had_port = any(port.unique_id == drive.unique_id for port in ports if port.unique_id)
        # Boards with no Unique ID are flashed in turn, so the others stay where they are now.
        self._bystanders = {other.path for other in drives if not other.unique_id} - {drive.path}

    def flash(self, data: bytes, on_stage: Callable[[str], None]) -> Verdict:
        """Copy until it works, or trying again is useless. Stages are 'copying', 'confirming'
        and 'retrying'."""
        while True:
            self.attempts += 1
            verdict = self._attempt(data, on_stage)
            if not (verdict.trouble and verdict.trouble.transient) or self.attempts == ATTEMPTS:
                return verdict
            on_stage("retrying")

    def locate(self) -> Drive | None:
        """A fresh reading of this board's drive, wherever it is mounted now."""
        drive = read_drive(self.drive.path)
        if not self._is_mine(drive):
            moved = [other for other in self._scanner.look()[0] if self._is_mine(other)]
            drive = read_drive(moved[0].path) if len(moved) == 1 else None
        if drive and self._is_mine(drive):
            self.drive = drive
            return drive
        return None

    def _is_mine(self, drive: Drive | None) -> bool:
        if drive is None or drive.unique_id != self.drive.unique_id:
            return False
        return bool(drive.unique_id) or not (drive.path in self._bystanders or drive.maintenance)

    def _attempt(self, data: bytes, on_stage: Callable[[str], None]) -> Verdict:
        before = self._await_drive()
        if before is None:
            return Verdict("failed", GONE)
        if before.maintenance:
            return Verdict("failed", MAINTENANCE)
        on_stage("copying")
        error = _write(data, before, self._timing.copy)
        if isinstance(error, _StillWriting):
            reason = f"the copy had not ended after {self._timing.copy:g} s"
            return Verdict("unconfirmed", Trouble(reason, "Unplug it, and flash it again."))
        if error and error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
            advice = "Where USB drives are blocked, `bitarcade sync TARGET` works over serial."
            return Verdict("failed", Trouble("this computer may not write to its drive", advice))
        on_stage("confirming")
        verdict = self._confirm(before)
        if error is None or verdict.outcome == "failed":
            return verdict
        reason = f"the computer could not copy the file ({error.strerror or error})"
        still_here = self.locate() is not None
        return Verdict("failed", Trouble(reason, "Try another cable or USB socket.", still_here))

    def _await_drive(self) -> Drive | None:
        # A drive with no Unique ID that goes and comes back may be another board's.
        deadline = time.monotonic() + (self._timing.remount if self.drive.unique_id else 0)
        while not (drive := self.locate()) and time.monotonic() < deadline and self._plugged_in():
            time.sleep(self._timing.poll)
        return drive

    def _confirm(self, before: Drive) -> Verdict:
        deadline = time.monotonic() + self._timing.remount
        left = False
        previous = None
        while True:
            drive = self.locate()
            if drive is None:
                left = True
                if not self._plugged_in():
                    return Verdict("unconfirmed", _UNPLUGGED)
            elif drive == previous and (verdict := _judge(before, drive, left)):
                return verdict  # Two readings agree, so neither caught the drive half mounted.
            if time.monotonic() >= deadline:
                what = "come back" if drive is None else "restart"
                reason = f"its drive did not {what} within {self._timing.remount:g} s"
                return Verdict("unconfirmed", Trouble(reason, _CHECK_IT))
            previous = drive
            time.sleep(self._timing.poll)

    def _plugged_in(self) -> bool:
        """A remount leaves the serial port in place; pulling the cable does not."""
        ports = self._scanner.look()[1]
        return not self._had_port or any(port.unique_id == self.drive.unique_id for port in ports)


def _judge(before: Drive, now: Drive, left: bool) -> Verdict | None:
    """None until there has been a remount: any FAIL.TXT before that is an old one."""
    if HEX_NAME.upper() in now.names:
        return None
    if now.maintenance:
        return Verdict("unconfirmed", MAINTENANCE)
    if before.remounts is None or now.remounts is None:
        if not left:
            return None
    elif now.remounts <= before.remounts:  # Losing power sets the count back to 0.
        return Verdict("unconfirmed", _UNPLUGGED) if left else None
    return Verdict("flashed") if now.failure is None else Verdict("failed", explain(now.failure))


class _StillWriting(OSError):
    """The system has not returned from the write, and may never."""


def _write(data: bytes, drive: Drive, seconds: float) -> OSError | None:
    result: list[OSError | None] = [_StillWriting()]

    def save() -> None:
        try:
            uflash.save_hex(data.decode("ascii"), str(drive.path / HEX_NAME))
            result[0] = None
        except OSError as error:
            result[0] = error

    writer = threading.Thread(target=save, daemon=True)
    writer.start()
    writer.join(seconds)
    return result[0]
