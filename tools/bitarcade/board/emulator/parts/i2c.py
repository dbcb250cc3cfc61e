"""What the devices on an I2C bus have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import ClassVar, Protocol

from bitarcade.board.emulator.clock import Clock
from bitarcade.board.interface import motion


class I2cDevice(Protocol):
    def write(self, data: bytes) -> None: ...

    def read(self, size: int) -> bytes: ...


class I2cSensor(ABC):
    """A chip with numbered registers, which takes samples at a set rate and signals each one."""

    ADDRESS: ClassVar[int]
    IDENTITY: ClassVar[tuple[int, int]]
    """The WHO_AM_I register, and its value."""
    STATUS: ClassVar[int]
    DATA: ClassVar[int]
    """The first of the six bytes of a sample."""

    _NEW_DATA = 0x0F

    def __init__(
        self,
        clock: Clock,
        reading: Callable[[], motion.Reading],
        signal_ready: Callable[[bool], None],
    ) -> None:
        """`reading` is along the program's axes, in milli-g or nanotesla."""
        self._clock, self._reading = clock, reading
        self._signal_ready = signal_ready
        self._registers = bytearray(128)
        self._registers[self.IDENTITY[0]] = self.IDENTITY[1]
        self._pointer = self.samples_read = 0

    @abstractmethod
    def _period(self) -> int | None:
        """Ticks from one sample to the next, or None in standby."""

    @abstractmethod
    def _sample(self) -> bytes: ...

    def write(self, data: bytes) -> None:
        self._pointer = data[0] & 0x7F
        for byte in data[1:]:
            self._registers[self._pointer] = byte
            self._pointer = (self._pointer + 1) & 0x7F
        if len(data) > 1:
            self._await_sample()

    def read(self, size: int) -> bytes:
        data = bytearray()
        for _ in range(size):
            if self._pointer == self.DATA:
                self._registers[self.DATA : self.DATA + 6] = self._sample()
                self.samples_read += 1
                self._await_sample()
            data.append(self._registers[self._pointer])
            self._pointer = (self._pointer + 1) & 0x7F
        return bytes(data)

    def _await_sample(self) -> None:
        self._registers[self.STATUS] = 0
        self._signal_ready(False)
        if period := self._period():
            self._clock.after(period - self._clock.now() % period, self._sampled)
        else:
            self._clock.cancel(self._sampled)

    def _sampled(self) -> None:
        self._registers[self.STATUS] = self._NEW_DATA
        self._signal_ready(True)
