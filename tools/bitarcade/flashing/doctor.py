"""What is wrong with an attached board. It changes no file, but restarts the board's program."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field

from bitarcade.errors import BitarcadeError, Problem
from bitarcade.flashing import remote
from bitarcade.flashing.discovery import Attached
from bitarcade.flashing.drives import Drive
from bitarcade.flashing.failures import FIRMWARE_GUIDE, MAINTENANCE, NO_DRIVE, explain
from bitarcade.flashing.repl import ANSWER_SECONDS, connect
from bitarcade.hexes.storage import MAIN
from bitarcade.models import FACTS

_FLASH_IT = "Run `bitarcade flash`."


@dataclass
class Checkup:
    board: Attached
    found: remote.Inventory | None = None
    """None if MicroPython did not answer."""
    problems: list[Problem] = field(default_factory=list)


def examine(board: Attached, answer: float = ANSWER_SECONDS) -> Checkup:
    checkup = Checkup(board)
    problems = checkup.problems
    if board.drive and board.drive.maintenance:
        return Checkup(board, None, [MAINTENANCE])
    if board.drive:
        problems += _of_drive(board.drive)
    elif board.unique_id or "://" not in board.where:  # An emulated board has no drive to miss.
        problems.append(NO_DRIVE)
    if board.port:
        try:
            with connect(board, answer) as repl:
                checkup.found = remote.survey(repl, {})
            problems += _of_storage(checkup.found)
        except BitarcadeError as error:
            problems.append(Problem(error.what.rstrip("."), error.advice))
    elif board.possible_ports:
        ports = ", ".join(port.address for port in board.possible_ports)
        reason = f"it could be on any of these ports: {ports}"
        problems.append(Problem(reason, "Plug it in by itself."))
    else:
        reason = "it has no serial port, so its files cannot be saved or synced"
        replug = "Plug it in again, or try another cable."
        driver = "On Windows, interface firmware 0234 needs the Mbed serial driver."
        problems.append(Problem(reason, replug if board.unique_id else driver))
    return checkup


def _of_drive(drive: Drive) -> Iterator[Problem]:
    if drive.failure is not None:
        yield Problem(f"its last flash failed: {explain(drive.failure).what}", _FLASH_IT)
    if "ASSERT.TXT" in drive.names:
        reason = "its interface chip recovered from a fault, and left ASSERT.TXT"
        yield Problem(reason, "That does not mean that a flash failed. Replug it.")
    if not os.access(drive.path, os.W_OK):
        reason = "this computer may not write to its drive"
        yield Problem(reason, "`bitarcade sync TARGET` works over serial.")
    if not drive.unique_id:
        reason = "its old interface firmware gives no Unique ID, so such boards flash one at a time"
        yield Problem(reason, f"To update it, follow {FIRMWARE_GUIDE}")


def _of_storage(found: remote.Inventory) -> Iterator[Problem]:
    if warning := found.unusual_firmware:
        yield Problem(warning, _FLASH_IT)
    if MAIN not in found.sizes:
        yield Problem(f"it has no {MAIN} to run", _FLASH_IT)
    if found.chunks_used >= FACTS[found.model].storage_chunks:
        yield Problem("its storage is full, so a game can save nothing", _FLASH_IT)
