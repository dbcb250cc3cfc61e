"""Everything outside the processor. It outlives a reset."""

import random
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from bitarcade.board.base import Board
from bitarcade.board.interface import Surroundings


@dataclass
class World:
    recorder: Board
    """Takes the outputs."""
    inputs: Surroundings
    print_to_pins: Callable[[bytes], None]
    noise: random.Random
    typed: deque[int] = field(default_factory=deque)
    """Serial bytes on their way to the board."""
    log_storage: bytearray = field(default_factory=bytearray)
    """The flash inside V2's USB chip."""
