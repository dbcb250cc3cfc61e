"""Where each firmware keeps the compass's calibration, and where its calibration game begins."""

import struct

from bitarcade.board.emulator.memory import Memory
from bitarcade.models import Model

_NO_CORRECTION = struct.pack("<7i", 0, 0, 0, 1024, 1024, 1024, 0)  # Centre, scale and radius.

_V1_MAGIC, _V1_APPENDED_SCRIPT = 0xC011_BA55, 0x3_E000
_V2_MAGIC, _V2_STORAGE = 0xC_0DA1, 0x7_4000

_GAME_MESSAGE = b"TILT TO FILL SCREEN "
_PROLOGUES: dict[Model, bytes] = {  # Make room for an event, and push every register.
    "v1": bytes.fromhex("82b0 f0b5"),
    "v2": bytes.fromhex("82b0 2de9f04f"),
}


def store(model: Model, memory: Memory) -> None:
    """Leave in a pinned build's flash what a perfect calibration would."""
    if model == "v1":
        has_script = memory.read(_V1_APPENDED_SCRIPT, 1) == b"M"
        page = (_V1_APPENDED_SCRIPT if has_script else len(memory.flash)) - memory.page_size
        memory.load({page: struct.pack("<I", _V1_MAGIC) + _NO_CORRECTION})
    else:  # CODAL's KeyValueStorage, with one pair.
        pair = struct.pack("<16s32s", b"compassCal", _NO_CORRECTION)
        memory.load({_V2_STORAGE: struct.pack("<II", _V2_MAGIC, 1) + pair})


def find_game(model: Model, memory: Memory) -> int | None:
    """The function calibrateUX, in any build: the one whose constants point to its message."""
    message = memory.flash.find(_GAME_MESSAGE)
    pointer = memory.flash.find(struct.pack("<i", message)) if message >= 0 else 0
    start = memory.flash.rfind(_PROLOGUES[model], 0, max(pointer, 0))
    return start if start >= 0 else None
