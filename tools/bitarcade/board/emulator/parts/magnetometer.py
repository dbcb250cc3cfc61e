"""The compass chips: V1's MAG3110 and V2's LSM303AGR. No noise, and no iron nearby.

Each is mounted on the back of the board, so its axes are not the program's.
"""

import struct

from bitarcade.board.emulator.clock import MS
from bitarcade.board.emulator.parts.i2c import I2cSensor
from bitarcade.board.interface import motion

_PERIOD = 20 * MS


class _Magnetometer(I2cSensor):
    def write(self, data: bytes) -> None:
        """The first sample is ready at once, since V1's firmware does not wait for one."""
        super().write(data)
        if len(data) > 1 and self._period():
            self._clock.after(0, self._sampled)


def _counts(axes: motion.Reading, nanotesla_each: int) -> list[int]:
    return [max(-0x8000, min(0x7FFF, round(axis / nanotesla_each))) for axis in axes]


class Mag3110(_Magnetometer):
    ADDRESS = 0x0E
    IDENTITY = (0x07, 0xC4)
    STATUS = 0x00
    DATA = 0x01
    CTRL_REG1 = 0x10

    def _period(self) -> int | None:
        return _PERIOD if self._registers[self.CTRL_REG1] & 1 else None

    def _sample(self) -> bytes:
        x, y, z = self._reading()
        return struct.pack(">3h", *_counts((-x, -y, -z), 100))


class Lsm303Magnetometer(_Magnetometer):
    ADDRESS = 0x1E
    IDENTITY = (0x4F, 0x40)
    STATUS = 0x67
    DATA = 0x68
    CFG_REG_A_M = 0x60
    CFG_REG_C_M = 0x62

    def _period(self) -> int | None:
        continuous = self._registers[self.CFG_REG_A_M] & 3 == 0
        return _PERIOD if continuous and self._registers[self.CFG_REG_C_M] & 1 else None

    def _sample(self) -> bytes:
        x, y, z = self._reading()
        return struct.pack("<3h", *_counts((x, -y, z), 150))
