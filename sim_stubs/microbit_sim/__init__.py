"""A micro:bit for CPython, in virtual time. `board` is the one that `import microbit` reaches."""

from .device import Device, Outside
from .program import Program, Source
from .radio import Packet
from .standalone import SimBoard, board, forward
from .storage import StorageFull

__all__ = [
    "Device",
    "Outside",
    "Packet",
    "Program",
    "SimBoard",
    "Source",
    "StorageFull",
    "board",
    "forward",
]
