"""RNG (nRF51 Reference Manual, Random Number Generator). A byte is always ready."""

import random

from bitarcade.board.emulator.peripherals.base import Peripheral, Slot

TASKS_START = 0x000
TASKS_STOP = 0x004
EVENTS_VALRDY = 0x100
VALUE = 0x508


class Rng(Peripheral):
    """Each read takes the next byte of `noise`, so the bytes never depend on timing."""

    def __init__(self, slot: Slot, noise: random.Random) -> None:
        super().__init__(slot)
        self._running = False
        self.tasks[TASKS_START] = lambda: setattr(self, "_running", True)
        self.tasks[TASKS_STOP] = lambda: setattr(self, "_running", False)
        self.on_read[EVENTS_VALRDY] = lambda: int(self._running)
        self.on_read[VALUE] = lambda: noise.getrandbits(8)
