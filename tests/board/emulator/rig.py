"""A clock, an NVIC and some memory, for working a peripheral through its registers."""

from array import array

from bitarcade.board.emulator.clock import US, Clock
from bitarcade.board.emulator.memory import Memory
from bitarcade.board.emulator.nvic import Nvic
from bitarcade.board.emulator.peripherals.base import Slot

IRQ = 8


class Rig:
    def __init__(self):
        self.meter = memoryview(array("Q", [0, 0]))
        self.clock = Clock(self.meter, ticks_per_instruction=2)
        self.resets = []
        self.nvic = Nvic(self.clock, 0, lambda: self.resets.append(self.clock.time), armv6=False)
        self.memory = Memory(flash_bytes=4096, page_bytes=1024, ram_bytes=4096)
        self.notices = []
        self.slot = Slot(IRQ, self.clock, self.nvic, self.memory, self.notices.append)

    def wait(self, us):
        end = self.clock.time + us * US
        while self.clock.next_due <= end:
            self.clock.time = max(self.clock.time, self.clock.next_due)
            self.clock.run_due()
        self.clock.time = end

    @property
    def interrupted(self):
        return bool(self.nvic.pending >> IRQ & 1)


def write(device, *pairs):
    for offset, value in pairs:
        device.writer(offset)(value)


def read(device, offset):
    return device.reader(offset)()
