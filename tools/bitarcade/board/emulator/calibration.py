"""Where each firmware keeps the compass's calibration, and where its calibration game begins."""

import struct

from bitarcade.board.emulator.memory import Memory
from bitarcade.models import Model

_NO_CORRECTION = struct.pack("<7i", 0, 0, 0, 1024, 1024, 1024, 0)  # Centre, scale and radius.

_V1_MAGIC, _V1_APPENDED_SCRIPT = 0xC011_BA55, 0x3_E000
_DAL_MAGIC, _DAL_STORAGE = 0xCAFE, 0x3_BC00
_V2_MAGIC, _V2_STORAGE = 0xC_0DA1, 0x7_4000

_GAME_MESSAGE = b"TILT TO FILL SCREEN "
_PROLOGUES: dict[Model, bytes] = {  # Make room for an event, and push every register.
    "v1": bytes.fromhex("82b0 f0b5"),
    "v2": bytes.fromhex("82b0 2de9f04f"),
}


def store(model: Model, memory: Memory, *, native: bool) -> None:
    """Leave in flash what a perfect calibration would, for a pinned build or a native program."""
    if model == "v1" and not native:
        has_script = memory.read(_V1_APPENDED_SCRIPT, 1) == b"M"
        page = (_V1_APPENDED_SCRIPT if has_script else len(memory.flash)) - memory.page_size
        memory.load({page: struct.pack("<I", _V1_MAGIC) + _NO_CORRECTION})
    else:  # The run-time's storage of keys and values, with one pair.
        magic, page = (_DAL_MAGIC, _DAL_STORAGE) if model == "v1" else (_V2_MAGIC, _V2_STORAGE)
        pair = struct.pack("<16s32s", b"compassCal", _NO_CORRECTION)
        memory.load({page: struct.pack("<II", magic, 1) + pair})


def find_game(model: Model, memory: Memory) -> int | None:
    """The function calibrateUX, in any build: the one whose constants point to its message."""
    message = memory.flash.find(_GAME_MESSAGE)
    pointer = memory.flash.find(struct.pack("<i", message)) if message >= 0 else 0
    start = memory.flash.rfind(_PROLOGUES[model], 0, max(pointer, 0))
    return start if start >= 0 else None
