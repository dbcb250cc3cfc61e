"""What FAIL.TXT and the other problems of a drive mean, in plain words."""

from bitarcade.errors import Problem, printable

FIRMWARE_GUIDE = "https://microbit.org/get-started/user-guide/firmware/"
_TRY_THE_CABLE = "Try another cable or USB socket."


class Passing(Problem):
    """A problem after which the same copy may well work."""


MAINTENANCE = Problem(
    "it is in MAINTENANCE mode, which takes no programs",
    "Unplug it, and plug it in again without holding the reset button. If it stays in "
    f"MAINTENANCE, follow {FIRMWARE_GUIDE}",
)
GONE = Problem("its drive went away before the copy", "Plug it in and flash it again.")
NO_DRIVE = Problem(
    "its serial port shows, but its drive does not",
    "Open the drive in your file manager to mount it, or name it with --drive. Where USB drives "
    "are blocked, `bitarcade sync TARGET` sends a game over serial.",
)

# Words of DAPLink's messages (source/daplink/error.c), and the code that a V2 then scrolls.
_MESSAGES = {
    "during the transfer": Passing("the copy broke off (error 503)", _TRY_THE_CABLE),
    "timed out": Passing("the copy stalled (error 504)", _TRY_THE_CABLE),
    "file size": Passing("part of the file went missing (error 505)", _TRY_THE_CABLE),
    "out of order": Passing("the computer sent the file out of order (error 506)", _TRY_THE_CABLE),
    "checksum calculation": Passing("the file arrived damaged (error 521)", _TRY_THE_CABLE),
    "parser logic": Passing("the file arrived scrambled (error 522)", _TRY_THE_CABLE),
    "not compatible with the target": Problem(
        "the hex is not made for this version of the micro:bit (error 529)",
        "Use a Universal Hex, such as `bitarcade build` makes.",
    ),
    "maintenance mode": MAINTENANCE,
    "in application programming": MAINTENANCE,
}


def explain(fail_txt: str) -> Problem:
    """Read FAIL.TXT: a bare message, or from firmware 0247 an `error:` and a `type:` line."""
    message, _, kinds = fail_txt.strip().removeprefix("error:").partition("\ntype:")
    for words, problem in _MESSAGES.items():
        if words in message.lower():
            return problem
    said = printable(" ".join(message.split())).rstrip(".")
    return (Passing if "transient" in kinds else Problem)(
        f'the board reported "{said}"' if said else "the board reported a failure",
        "Unplug it and anything wired to it, then try again.",
    )
