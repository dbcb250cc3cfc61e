"""The compasses: V1's MAG3110 and V2's LSM303AGR. They answer, but the field never changes."""

from collections.abc import Callable

from bitarcade.emulator import notices
from bitarcade.emulator.clock import MS, Clock
from bitarcade.emulator.parts.i2c import I2cSensor

_PERIOD = 20 * MS


class _Magnetometer(I2cSensor):
    def __init__(
        self, clock: Clock, signal_ready: Callable[[bool], None], notice: Callable[[str], None]
    ) -> None:
        super().__init__(clock, signal_ready)
        self._notice = notice

    def _sample(self) -> bytes:
        self._notice(notices.COMPASS)
        return bytes(6)


class Mag3110(_Magnetometer):
    ADDRESS = 0x0E
    IDENTITY = (0x07, 0xC4)
    STATUS = 0x00
    DATA = 0x01
    CTRL_REG1 = 0x10

    def _period(self) -> int | None:
        return _PERIOD if self._registers[self.CTRL_REG1] & 1 else None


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
