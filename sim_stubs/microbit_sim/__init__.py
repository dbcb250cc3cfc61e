"""A micro:bit for CPython, in virtual time. `board` is the one that `import microbit` reaches.

The layers, lowest first: `interface`, `core`, `parts`, `device`, `running`, `standalone`.
"""

from .core.storage import StorageFull
from .device import Device, DeviceBoard
from .interface.outputs import Packet
from .running.interpreter import Interpreter, ReadableCode
from .standalone import SimBoard, board, forward

__all__ = ["Packet", "SimBoard", "board", "forward"]
# For a caller that makes boards of its own:
__all__ += ["Device", "DeviceBoard", "Interpreter", "ReadableCode", "StorageFull"]
