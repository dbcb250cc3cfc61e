"""SAADC (nRF52833 Product Specification, 6.21). Always 14 bits; no gain, limits or noise.

A buffer is filled as it starts, and again if an input changes, rather than a sample at a time.
"""

from array import array
from collections.abc import Callable

from bitarcade.board.emulator.clock import MS
from bitarcade.board.emulator.peripherals.base import Peripheral, Slot

TASKS_START = 0x000
TASKS_SAMPLE = 0x004
TASKS_STOP = 0x008
EVENTS_STARTED = 0x100
EVENTS_END = 0x104
EVENTS_STOPPED = 0x114
CH_PSELP = 0x510
OVERSAMPLE = 0x5F4
RESULT_PTR = 0x62C
RESULT_MAXCNT = 0x630
RESULT_AMOUNT = 0x634

CHANNELS = 8


class Saadc(Peripheral):
    """`level` gives an input's voltage from 0 to 1023, and `interval` the ticks to a sample."""

    def __init__(
        self,
        slot: Slot,
        level: Callable[[int], int],
        interval: Callable[[], int],
        signal: Callable[[int], None],
    ) -> None:
        super().__init__(slot)
        self._level = level
        self._interval = interval
        self._signal = signal
        self._buffer = self._size = 0
        self._inputs: list[int] = []
        self.waves: dict[int, Callable[[int, int], list[int]]] = {}
        """For an input that is not steady: its next so many results, so many ticks apart."""
        self._heard: dict[int, list[int]] = {}
        self.tasks = {TASKS_START: self._start, TASKS_STOP: self._stop}
        self.ignore(TASKS_SAMPLE)

    def resample(self) -> None:
        if self._inputs:
            width = len(self._inputs)
            results = array("h", (self._level(n) << 4 for n in self._inputs))
            results *= self._size // width
            for place, n in enumerate(self._inputs):
                if n in self._heard:
                    results[place::width] = array("h", self._heard[n])
            self._memory.write(self._buffer, results.tobytes())

    def _start(self) -> None:
        registers = self.registers
        self._buffer, self._size = registers[RESULT_PTR], registers[RESULT_MAXCNT] & 0x7FFF
        selected = (registers[CH_PSELP + 16 * channel] for channel in range(CHANNELS))
        self._inputs = [choice - 1 for choice in selected if 1 <= choice <= CHANNELS]
        scans = self._size // max(len(self._inputs), 1)
        apart = self._interval() << (registers[OVERSAMPLE] & 15)
        self._heard = {n: wave(scans, apart) for n, wave in self.waves.items() if n in self._inputs}
        self.resample()
        self.fire(EVENTS_STARTED)
        self.clock.after(max(scans * apart, MS), self._end)

    def _end(self) -> None:
        self._inputs = []
        self.registers[RESULT_AMOUNT] = self._size
        self.fire(EVENTS_END)
        self._signal(self.address + EVENTS_END)

    def _stop(self) -> None:
        self._inputs = []
        self.clock.cancel(self._end)
        self.registers[RESULT_AMOUNT] = self._size
        self.fire(EVENTS_STOPPED)
