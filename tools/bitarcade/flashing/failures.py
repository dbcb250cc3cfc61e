"""What FAIL.TXT and the other problems of a drive mean, in plain words."""

import sys
from collections.abc import Sequence
from pathlib import Path

from bitarcade.errors import Problem, printable
from bitarcade.flashing.drives import Drive

FIRMWARE_GUIDE = "https://microbit.org/get-started/user-guide/firmware/"
_ASK_IT = "ask the IT desk to allow the micro:bit, which is USB device 0D28:0204"
_USE_SERIAL = "Until then, `bitarcade sync TARGET` sends a game over serial."
BAD_COPY_ADVICE = (
    "The usual cause is the way that the operating system writes to the drive. Close any window "
    "that shows the drive, plug the board in again, and flash it at once. If it keeps happening, "
    f"update the computer, and the board's firmware: {FIRMWARE_GUIDE}"
)
TRANSIENT = "transient"
"""The code of a failure after which the same copy may succeed."""

MAINTENANCE = Problem(
    "it is in MAINTENANCE mode, which takes no programs.",
    "Unplug it, and plug it in again without holding the reset button. If it stays in "
    f"MAINTENANCE, follow {FIRMWARE_GUIDE}",
)
GONE = Problem("its drive went away before the copy.", "Plug it in and flash it again.")
NO_DRIVE = Problem(
    "its serial port shows, but its drive does not.",
    "Open the drive in your file manager to mount it, or name it with --drive. Where USB drives "
    "are blocked, `bitarcade sync TARGET` sends a game over serial.",
)
READ_ONLY = Problem(
    "this computer may not write to its drive.",
    "On a school computer that is usually BitLocker, or a policy on USB drives. Do not encrypt "
    f"the board's drive: {_ASK_IT}. {_USE_SERIAL}",
)
PRESS_RESET = "press its reset button to start the program: it is set not to start by itself"

_NOT_A_PROGRAM = "Check that the hex is a micro:bit program, and not a firmware update."
# Words of DAPLink's messages (source/daplink/error.c), and the code that a V2 then scrolls.
_BAD_COPIES = {
    "during the transfer": "the copy broke off (error 503)",
    "timed out": "the copy stalled (error 504)",
    "file size": "part of the file went missing (error 505)",
    "out of order": "the computer sent the file out of order (error 506)",
    "checksum calculation": "the file arrived damaged (error 521)",
    "parser logic": "the file arrived scrambled (error 522)",
    "cannot be programmed": "the file arrived scrambled (error 523)",
    "update sent was incomplete": "only part of the file arrived (error 537)",
}
_MESSAGES = {
    **{
        key: Problem(f"{why}.", BAD_COPY_ADVICE, code=TRANSIENT) for key, why in _BAD_COPIES.items()
    },
    "not compatible with the target": Problem(
        "the hex is not made for this version of the micro:bit (error 529).",
        "Use a Universal Hex, such as `bitarcade build` makes.",
    ),
    # The board only guesses at MAINTENANCE here. Its DETAILS.TXT is what tells.
    "maintenance mode": Problem("the hex is not for this chip (error 524).", _NOT_A_PROGRAM),
    "in application programming": Problem(
        "the board took the file for an update of its own firmware.", _NOT_A_PROGRAM
    ),
}


def unreadable(paths: Sequence[Path]) -> Problem:
    advice = f"If it is one, a policy on USB drives may be blocking it: {_ASK_IT}. {_USE_SERIAL}"
    if sys.platform == "darwin":
        advice = (
            "In System Settings, open Privacy & Security, then Files and Folders, and let your "
            "terminal or editor use Removable Volumes."
        )
    where = " or ".join(map(str, paths))
    return Problem(f"this computer may not read {where}, which could be a micro:bit.", advice)


def no_port(drive: Drive) -> Problem:
    """Why a board that shows its drive, and so has a good cable, may have no serial port."""
    if drive.maintenance:
        return MAINTENANCE
    advice = (
        "Its drive shows, so the cable is good. Give the computer half a minute to set the port "
        f"up, or plug the board in again. If no port comes, {_ASK_IT}."
    )
    if not drive.unique_id:
        advice = (
            "On Windows, interface firmware 0234 needs the Mbed serial driver. Or update the "
            f"board's firmware: {FIRMWARE_GUIDE}"
        )
    return Problem("it has no serial port.", advice)


def explain(fail_txt: str) -> Problem:
    """Read FAIL.TXT: a bare message, or from firmware 0247 an `error:` and a `type:` line."""
    message, _, kinds = fail_txt.strip().removeprefix("error:").partition("\ntype:")
    for words, problem in _MESSAGES.items():
        if words in message.lower():
            return problem
    said = printable(" ".join(message.split())).rstrip(".")
    return Problem(
        f'the board reported "{said}".' if said else "the board reported a failure.",
        "Unplug it and anything wired to it, then try again.",
        code=TRANSIENT if "transient" in kinds else None,
    )
