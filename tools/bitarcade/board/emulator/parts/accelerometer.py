"""The accelerometers: V1's MMA8653FC and V2's LSM303AGR. No noise, and no gesture engines.

Each is mounted on the back of the board, so its axes are not the program's. A g is 1024 milli-g,
as the firmware counts it. `measured` is what the firmware makes of a sample, in the chip's counts.
"""

import struct

from bitarcade.board.emulator.clock import MS, US
from bitarcade.board.emulator.parts.i2c import I2cSensor
from bitarcade.board.interface import motion


def _counts(axes: motion.Reading, range_g: int) -> list[int]:
    """Ten bits, at the top of sixteen."""
    return [max(-512, min(511, round(milli_g / (2 * range_g)))) << 6 for milli_g in axes]


class Mma8653(I2cSensor):
    ADDRESS = 0x1D
    IDENTITY = (0x0D, 0x5A)
    STATUS = 0x00
    DATA = 0x01
    XYZ_DATA_CFG = 0x0E
    CTRL_REG1 = 0x2A

    _PERIODS_US = (1250, 2500, 5000, 10_000, 20_000, 80_000, 160_000, 640_000)

    def _period(self) -> int | None:
        control = self._registers[self.CTRL_REG1]
        return self._PERIODS_US[control >> 3 & 7] * US if control & 1 else None

    def _sample(self) -> bytes:
        x, y, z = self._reading()
        return struct.pack(
            ">3h", *_counts((-x, -y, z), 2 << (self._registers[self.XYZ_DATA_CFG] & 3))
        )

    def measured(self) -> motion.Reading:
        x, y, z = struct.unpack("bxbxbx", self._sample())  # It reads only the top eight bits.
        return -x, -y, z


class Lsm303Accelerometer(I2cSensor):
    ADDRESS = 0x19
    IDENTITY = (0x0F, 0x33)
    STATUS = 0x27
    DATA = 0x28
    CTRL_REG1_A = 0x20
    CTRL_REG4_A = 0x23

    _RATES_HZ = (0, 1, 10, 25, 50, 100, 200, 400, 1620, 1344)

    def _period(self) -> int | None:
        choice = self._registers[self.CTRL_REG1_A] >> 4
        return 1000 * MS // self._RATES_HZ[choice] if 0 < choice < len(self._RATES_HZ) else None

    def _sample(self) -> bytes:
        x, y, z = self._reading()
        range_g = 2 << (self._registers[self.CTRL_REG4_A] >> 4 & 3)
        return struct.pack("<3h", *_counts((x, -y, z), range_g))

    def measured(self) -> motion.Reading:
        x, y, z = struct.unpack("<3h", self._sample())
        return x, -y, z
