"""What V1 does at each 6 ms tick (microbit_ticker): the buttons, a row of LEDs, and the music.

Skips: the handler, by debouncing the buttons and lighting the next row.
Wakes: when a button goes down or up; for a ring that senses touch, an animation's next step,
music, the compass's calibration, a display that is off, and once the light has been sensed.
"""

from functools import lru_cache

from bitarcade.board.emulator.circuit import TIMER0
from bitarcade.board.emulator.parts import matrix_v1
from bitarcade.board.emulator.shortcuts import v1_dimming as dimming
from bitarcade.board.emulator.shortcuts.base import MATCHED, Handler, byte_at, word_at
from bitarcade.board.emulator.shortcuts.v1_ticks import SLOW_TICKER_IRQ, TICK_US
from bitarcade.board.emulator.v1 import V1

_IMAGE = slice(byte_at(0x2000_0020), byte_at(0x2000_0039))  # Column by column.
_ON, _ROW, _BRIGHTNESSES = byte_at(0x2000_003A), byte_at(0x2000_003B), byte_at(0x2000_003C)
_DIM = 0x1FE
_SINCE_STEP_MS, _STEP_MS = word_at(0x2000_2C94), word_at(0x2000_0018)
_DIMMING_STARTS_AFTER_US = 1890

_A, _B = byte_at(0x2000_00E7), byte_at(0x2000_00E5)  # Each counts up while its pin is high.
_A_PIN, _B_PIN = V1.PINS["5"], V1.PINS["11"]
_MOST, _GOES_DOWN_OR_UP = 12, (2, 8)
_RING_MODES, _TOUCH = slice(byte_at(0x2000_2F3C), byte_at(0x2000_2F3F)), 8
_MUSIC, _MUSIC_STATE = word_at(0x2000_2AA8), 6
_COMPASS, _COMPASS_STATUS, _CALIBRATING = word_at(0x2000_295C), 6, 4
_COMPASS_IS_FRESH, _GESTURE_IS_FRESH = byte_at(0x2000_2F32), byte_at(0x2000_2FA1)
_INSTRUCTIONS = 545


class V1Display(Handler):
    IRQ = SLOW_TICKER_IRQ
    EVENTS = (0,)  # Software raises it.
    TIMER = TIMER0

    def take(self) -> int:
        ram, words, timer = self.ram, self.words, self.timer
        since_step_ms = words[_SINCE_STEP_MS] + TICK_US // 1000
        if since_step_ms >= words[_STEP_MS] or not self._is_quiet():
            return 0
        levels = self.gpio.levels()
        a, b = _count(ram[_A], levels >> _A_PIN), _count(ram[_B], levels >> _B_PIN)
        if a in _GOES_DOWN_OR_UP or b in _GOES_DOWN_OR_UP:
            return 0
        last = ram[_ROW]
        row = (last + 1) % 3
        pins = _pins_for_brightness(bytes(ram[_IMAGE]), row)
        words[_SINCE_STEP_MS], ram[_A], ram[_B], ram[_ROW] = since_step_ms, a, b, row
        ram[_COMPASS_IS_FRESH] = ram[_GESTURE_IS_FRESH] = False

        self.raise_pins(matrix_v1.COLUMNS)
        self.lower_pins(1 << matrix_v1.FIRST_ROW + last)
        self.raise_pins(1 << matrix_v1.FIRST_ROW + row)
        self.lower_pins(pins[9])

        dimming.PINS_FOR_BRIGHTNESS.pack_into(ram, dimming.PINS_AT, *pins)
        ram[dimming.STEP] = 0
        if (ram[_BRIGHTNESSES] | ram[_BRIGHTNESSES + 1] << 8) & _DIM:
            words[dimming.CALLBACK] = dimming.DIMMING
            timer.compare[dimming.CHANNEL] = timer.count() + _DIMMING_STARTS_AFTER_US
            timer.set_inten(timer.inten | MATCHED[dimming.CHANNEL])
        return _INSTRUCTIONS

    def _is_quiet(self) -> bool:
        ram, words = self.ram, self.words
        return (
            bool(ram[_ON])
            and not ram[dimming.LIGHT_SENSOR_STATE]
            and words[dimming.CALLBACK] != dimming.DIMMING
            and _TOUCH not in ram[_RING_MODES]
            and not (words[_MUSIC] and ram[byte_at(words[_MUSIC]) + _MUSIC_STATE])
            and not ram[byte_at(words[_COMPASS]) + _COMPASS_STATUS] & _CALIBRATING
        )


def _count(count: int, level: int) -> int:
    return min(count + 1, _MOST) if level & 1 else max(count - 1, 0)


@lru_cache(maxsize=1024)
def _pins_for_brightness(image: bytes, row: int) -> tuple[int, ...]:
    pins = [0] * 10
    for column in range(9):
        x, y = matrix_v1.LEDS.get((row, column), (0, 0))  # The firmware reads (0, 0) for a gap.
        pins[image[5 * x + y]] |= 1 << matrix_v1.FIRST_COLUMN + column
    return tuple(pins)
