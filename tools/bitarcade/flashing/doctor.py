"""What is wrong with an attached board. It changes no file, but restarts the board's program."""

import os
from dataclasses import dataclass, field

from bitarcade.bundling.bundle import MAIN
from bitarcade.errors import BitarcadeError
from bitarcade.flashing import remote
from bitarcade.flashing.discovery import Attached
from bitarcade.flashing.drives import Drive
from bitarcade.flashing.failures import FIRMWARE_GUIDE, MAINTENANCE, NO_DRIVE, Trouble, explain
from bitarcade.flashing.repl import ANSWER_SECONDS, connect
from bitarcade.hexes.storage import CHUNKS

_FLASH_IT = "Run `bitarcade flash`."


@dataclass
class Checkup:
    board: Attached
    found: remote.Survey | None = None
    """None if MicroPython did not answer."""
    troubles: list[Trouble] = field(default_factory=list)


def examine(board: Attached, answer: float = ANSWER_SECONDS) -> Checkup:
    checkup = Checkup(board)
    troubles = checkup.troubles
    if board.drive and board.drive.maintenance:
        return Checkup(board, None, [MAINTENANCE])
    if board.drive:
        troubles += _of_drive(board.drive)
    elif board.unique_id or "://" not in board.where:  # An emulated board has no drive to miss.
        troubles.append(NO_DRIVE)
    if board.port:
        try:
            with connect(board, answer) as repl:
                checkup.found = remote.survey(repl, {})
            troubles += _of_storage(checkup.found)
        except BitarcadeError as error:
            troubles.append(Trouble(error.what.rstrip("."), error.advice))
    elif board.possible_ports:
        ports = ", ".join(port.address for port in board.possible_ports)
        troubles.append(
            Trouble(f"it could be on any of these ports: {ports}", "Plug it in by itself.")
        )
    else:
        troubles.append(
            Trouble(
                "it has no serial port, so its files cannot be saved or synced",
                "Plug it in again, or try another cable."
                if board.unique_id
                else "On Windows, interface firmware 0234 needs the Mbed serial driver.",
            )
        )
    return checkup


def _of_drive(drive: Drive) -> list[Trouble]:
    troubles = []
    if drive.failure is not None:
        troubles.append(
            Trouble(f"its last flash failed: {explain(drive.failure).reason}", _FLASH_IT)
        )
    if "ASSERT.TXT" in drive.names:
        reason = "its interface chip recovered from a fault, and left ASSERT.TXT"
        troubles.append(Trouble(reason, "That does not mean that a flash failed. Replug it."))
    if not os.access(drive.path, os.W_OK):
        reason = "this computer may not write to its drive"
        troubles.append(Trouble(reason, "`bitarcade sync TARGET` works over serial."))
    if not drive.unique_id:
        reason = "its old interface firmware gives no Unique ID, so such boards flash one at a time"
        troubles.append(Trouble(reason, f"To update it, follow {FIRMWARE_GUIDE}"))
    return troubles


def _of_storage(found: remote.Survey) -> list[Trouble]:
    troubles = []
    if warning := found.unusual_firmware:
        troubles.append(Trouble(warning, _FLASH_IT))
    if MAIN not in found.sizes:
        troubles.append(Trouble(f"it has no {MAIN} to run", _FLASH_IT))
    if found.chunks_used >= CHUNKS[found.model]:
        troubles.append(Trouble("its storage is full, so a game can save nothing", _FLASH_IT))
    return troubles
