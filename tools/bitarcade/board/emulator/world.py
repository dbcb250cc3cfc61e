"""Everything outside the processor. It outlives a reset."""

import random
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from bitarcade.board import motion
from bitarcade.board.emulator.ambient import Ambient
from bitarcade.board.events import Packet
from bitarcade.board.outputs import Colour, Device, PinMode


@dataclass
class World:
    # Where the board's output goes.
    show: Callable[[int, str], None]
    sound: Callable[[int, int], None]
    print: Callable[[bytes], None]
    print_to_pins: Callable[[bytes], None]
    transmit: Callable[[int, Packet], None]
    notice: Callable[[str | Device], None]
    drive: Callable[[int, str, PinMode, int, int], None]
    glow: Callable[[str, list[Colour]], None]
    log_row: Callable[[dict[str, str]], None]
    clear_log: Callable[[], None]

    # What the board can sense.
    noise: random.Random
    acceleration: motion.Reading = motion.FLAT
    ambient: Ambient = field(default_factory=Ambient)
    pressed: set[str] = field(default_factory=set)
    levels: dict[str, int] = field(default_factory=dict)
    """What each wired pin is held at, from 0 to 1023."""
    highs: dict[str, bool] = field(default_factory=dict)
    """Whether each wired pin reads as digital 1."""
    typed: deque[int] = field(default_factory=deque)
    """Serial bytes on their way to the board."""
    log_storage: bytearray = field(default_factory=bytearray)
    """The flash inside V2's USB chip."""
