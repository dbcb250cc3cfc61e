"""What is wrong with an attached board. It changes no file, but stops the board's program."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field

from bitarcade.errors import BitarcadeError, Problem
from bitarcade.flashing import appended, remote, safeguard
from bitarcade.flashing.discovery import Attached, hidden_drives
from bitarcade.flashing.drives import Drive
from bitarcade.flashing.failures import (
    FIRMWARE_GUIDE,
    MAINTENANCE,
    NO_DRIVE,
    READ_ONLY,
    explain,
    no_port,
)
from bitarcade.flashing.repl import ANSWER_SECONDS, connect
from bitarcade.hexes.storage import MAIN
from bitarcade.models import FACTS

_FLASH_IT = "Run `bitarcade flash`."


@dataclass
class Checkup:
    board: Attached
    found: remote.Inventory | None = None
    """None if MicroPython did not answer."""
    appended: bytes = b""
    """A program that an older editor put after the firmware."""
    left_stopped: bool = False
    problems: list[Problem] = field(default_factory=list)


def examine(board: Attached, answer: float = ANSWER_SECONDS) -> Checkup:
    checkup = Checkup(board)
    problems = checkup.problems
    if board.drive and board.drive.maintenance:
        return Checkup(board, problems=[MAINTENANCE])
    if board.drive:
        problems += _of_drive(board.drive)
    elif board.unique_id or "://" not in board.where:  # An emulated board has no drive to miss.
        problems.append(hidden_drives() or NO_DRIVE)
    if board.port:
        try:
            with connect(board, answer) as repl:
                checkup.found = remote.survey(repl, {})
                checkup.appended = appended.read(repl, checkup.found)
                log = safeguard.data_log(repl, checkup.found)
                repl.may_restart = checkup.found.sizes.keys() <= {MAIN} and log == b""
                checkup.left_stopped = repl.left_stopped
            problems += _of_storage(checkup.found, checkup.appended)
        except BitarcadeError as error:
            problems.append(error.problem)
    elif board.possible_ports:
        ports = ", ".join(port.address for port in board.possible_ports)
        reason = f"it could be on any of these ports: {ports}."
        problems.append(Problem(reason, "Plug it in by itself."))
    elif board.drive:
        reason = "it has no serial port, so its files cannot be saved or synced."
        problems.append(Problem(reason, no_port(board.drive).advice))
    return checkup


def _of_drive(drive: Drive) -> Iterator[Problem]:
    if drive.failure is not None:
        yield Problem(f"its last flash failed: {explain(drive.failure).what}", _FLASH_IT)
    if "ASSERT.TXT" in drive.names:
        reason = "its interface chip recovered from a fault, and left ASSERT.TXT."
        yield Problem(reason, "That does not mean that a flash failed. Replug it.")
    if not os.access(drive.path, os.W_OK):
        yield READ_ONLY
    if not drive.starts_itself:
        reason = "it is set not to start a new program by itself."
        yield Problem(reason, "Press its reset button after each flash.")
    if not drive.unique_id:
        reason = "its old interface firmware gives no Unique ID, so such boards flash in turn."
        yield Problem(reason, f"To update it, follow {FIRMWARE_GUIDE}")


def _of_storage(found: remote.Inventory, program: bytes) -> Iterator[Problem]:
    if warning := found.unusual_firmware:
        yield Problem(f"{warning}.", f"{_FLASH_IT} It saves the board's program and files first.")
    if MAIN not in found.sizes and not program:
        yield Problem(f"it has no {MAIN} to run.", _FLASH_IT)
    if found.chunks_used >= FACTS[found.model].storage_chunks:
        yield Problem("its storage is full, so a game can save nothing.", _FLASH_IT)
