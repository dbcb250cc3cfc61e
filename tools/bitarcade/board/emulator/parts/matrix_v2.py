"""V2's LEDs: five rows of five (CODAL's NRF52LEDMatrix).

Software raises a row's pin. Each column is then held low by a GPIOTE channel, until TIMER4
reaches that column's compare value and PPI lets it go.
"""

from collections.abc import Callable
from functools import lru_cache

from bitarcade.board.emulator.clock import Clock
from bitarcade.board.emulator.parts.frames import FrameAssembler
from bitarcade.board.emulator.peripherals.gpio import Gpio
from bitarcade.board.emulator.peripherals.gpiote import Gpiote
from bitarcade.board.emulator.peripherals.timer import Timer

ROW_PINS = (21, 22, 15, 24, 19)
_ROW_NUMBERS = {1 << pin: row for row, pin in enumerate(ROW_PINS)}
COLUMN_PINS = (28, 11, 31, 37, 30)
ROWS = sum(_ROW_NUMBERS)

_FIRST_CHANNEL = 1
_DUTIES = (0, 1, 2, 4, 8, 16, 32, 64, 128, 255)
"""The 256ths of a row's time for which each brightness is lit."""


class MatrixV2(FrameAssembler):
    def __init__(
        self,
        clock: Clock,
        gpio: Gpio,
        gpiote: Gpiote,
        timer: Timer,
        show: Callable[[int, str], None],
    ) -> None:
        super().__init__(len(_ROW_NUMBERS), ":".join, show)
        self.level_of: Callable[[float], int] = _doubling_level
        """Gives the brightness for so many 256ths of a row's time."""
        self._clock = clock
        self._gpio = gpio
        self._gpiote = gpiote
        self._timer = timer

    def written(self, before: int, after: int) -> None:
        row = _ROW_NUMBERS.get(after & ~before & ROWS)
        if row is None:
            return
        if self._gpiote.drives_pin(_FIRST_CHANNEL):
            levels = _levels(self.level_of, *self._timer.compare)
        else:  # The panic screen works the columns by hand.
            low = self._gpio.direction & ~after
            levels = "".join("9" if low >> pin & 1 else "0" for pin in COLUMN_PINS)
        self.scanned(self._clock.now(), row, levels)


@lru_cache(maxsize=1024)
def _levels(level_of: Callable[[float], int], period: int, *on_times: int) -> str:
    duties = (on_time / max(period // 256, 1) for on_time in on_times)
    return "".join(str(level_of(duty)) for duty in duties)


def _doubling_level(duty: float) -> int:
    return min(range(10), key=lambda n: abs(_DUTIES[n] - duty))
