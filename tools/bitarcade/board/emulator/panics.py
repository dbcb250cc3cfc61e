"""A panic: the run-time stops, and shows a sad face and a number."""

import re
import struct

from bitarcade.board.emulator.memory import Memory

_SAD_FACE = bytes([0x1B, 0x1B, 0x00, 0x0E, 0x11])
_PUSH_REGISTERS = (b"\xf0\xb5", b"\x2d\xe9")
_LONGEST_FUNCTION = 1024

_CAUSES = {
    20: "the firmware ran out of memory",
    21: "the program ran out of memory",
    22: "the program asked for too much memory at once",
    30: "the firmware's memory is damaged",
    50: "the accelerometer did not answer",
    51: "the compass did not answer",
    52: "the USB chip did not answer",
    **dict.fromkeys(range(70, 74), "Bluetooth failed"),
    **dict.fromkeys((98, 108), "the program or an extension found a fault, and gave up"),
    902: "the program used a place that is past the end of a list or a buffer",
    908: "the program used a pin that the board does not have",
    927: "the program uses a block that needs a V2",
    928: "the data log is full",
    **dict.fromkeys((980, 989), "the program used a variable that has no value yet"),
    **dict.fromkeys(range(981, 986), "the program used a value as if it were of another kind"),
    999: "the program threw an error, and did not catch it",
}


def find_panic(memory: Memory) -> int | None:
    """The function microbit_panic, in any build: the one whose constants point to the sad face."""
    flash = memory.flash
    for face in re.finditer(_SAD_FACE, flash):
        pointer = flash.find(struct.pack("<I", face.start()))
        for at in range(pointer - 2, max(pointer - _LONGEST_FUNCTION, 0), -2):
            if flash.startswith(_PUSH_REGISTERS, at):
                return at
    return None


def explain_panic(code: int) -> str:
    cause = f", which usually means that {_CAUSES[code]}" if code in _CAUSES else ""
    return f"the board stopped with a sad face and the code {code:03}{cause}"
