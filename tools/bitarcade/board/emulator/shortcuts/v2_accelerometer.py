"""V2's reads of its accelerometer (NRF52I2C::readRegister), two for each of 50 samples a second.

Skips: the driver's 70 register accesses, by asking the chip directly.
Wakes: for any other chip, and when an interrupt may be due before the read would end.
"""

from typing import cast

from bitarcade.board.emulator.shortcuts.base import Routine
from bitarcade.board.emulator.v2 import V2

_CHIP, _REGISTER, _BUFFER = 1, 2, 3  # Arguments. The length is on the stack.
_SUCCESS = 0
_INSTRUCTIONS = 950


class V2Accelerometer(Routine):
    ADDRESS = 0x5_2F74

    def take(self, room: int) -> int:
        cpu, chip = self.cpu, cast(V2, self.circuit).accelerometer
        if room < _INSTRUCTIONS or cpu.register(_CHIP) != chip.ADDRESS << 1:
            return 0
        chip.write(bytes([cpu.register(_REGISTER) & 0xFF]))
        self.memory.write(cpu.register(_BUFFER), chip.read(self.memory.word(cpu.sp())))
        cpu.return_from_call(_SUCCESS)
        return _INSTRUCTIONS
