"""A micro:bit for CPython, in virtual time. `board` is the one that `import microbit` reaches.

Each layer imports only those before it: `core`, `parts`, `device`, `running`, `standalone`.
"""

from .core.context import Outside, Packet
from .core.storage import StorageFull
from .device import Device
from .parts.font import FONT
from .running.interpreter import Interpreter, ReadableCode
from .standalone import SimBoard, board, forward

__all__ = ["Packet", "SimBoard", "board", "forward"]
# For a caller that makes boards of its own:
__all__ += ["FONT", "Device", "Interpreter", "Outside", "ReadableCode", "StorageFull"]
