"""V2's touch sensor (CODAL's NRF52TouchSensor), which interrupts 1,000 times a second.

Skips: its interrupts, while the logo is all that it senses and its reading is up to date.
Wakes: when the logo is touched, let go or calibrated, or a ring joins it or takes its place.
"""

from bitarcade.board.emulator.clock import NEVER, US
from bitarcade.board.emulator.peripherals.timer import EVENTS_COMPARE
from bitarcade.board.emulator.shortcuts.base import (
    MATCHED,
    WORD,
    SuppressingHandler,
    byte_at,
    word_at,
)
from bitarcade.board.emulator.v2 import TIMER3, V2

_BUTTONS, _FIRST_BUTTON = word_at(0x2000_2858), word_at(0x2000_282C)
_CHANNEL, _DRAINING = word_at(0x2000_2860), WORD  # By turns the pad is drained and timed.
_LOGO, _LOGO_PIN = 0x2000_2DBC, V2.PINS["logo"]
_LOGO_STATUS, _CALIBRATING = byte_at(_LOGO + 0x06), 0x10
_LOGO_READING, _NEVER_ROSE = word_at(_LOGO + 0x20), 16_000
_PERIOD = 1003 * US  # The handler takes 3 us to restart the timer.
_INSTRUCTIONS = 105


class V2Touch(SuppressingHandler):
    IRQ = TIMER3
    EVENTS = (MATCHED[0],)
    TIMER = TIMER3

    _suppressed_at: int | None = None

    def take(self) -> int:
        if self.words[_CHANNEL] != _DRAINING or not self._is_up_to_date():
            return 0
        self._suppressed_at = self.clock.time
        self.timer.events = 0
        self.timer.set_inten(0)
        return _INSTRUCTIONS

    def next_suppressed(self, time: int) -> int:
        if self._suppressed_at is None:
            return NEVER
        return time + _PERIOD - (time - self._suppressed_at) % _PERIOD

    def watch(self) -> None:
        if self._suppressed_at is not None and not self._is_up_to_date():
            self.clock.at(self.next_suppressed(self.clock.time), self._interrupt)
            self._suppressed_at = None

    def _interrupt(self) -> None:
        self.timer.set_inten(MATCHED[0])
        self.timer.fire(EVENTS_COMPARE)

    def _is_up_to_date(self) -> bool:
        words = self.words
        return (
            words[_BUTTONS] == 1
            and words[_FIRST_BUTTON] == _LOGO
            and not self.ram[_LOGO_STATUS] & _CALIBRATING
            and (words[_LOGO_READING] == _NEVER_ROSE) == self.gpio.held_low(_LOGO_PIN)
        )
