"""V1's `running_time` (the DAL's system timer), for the shortcuts that read it or move it on."""

from bitarcade.board.emulator.circuit import TIMER1
from bitarcade.board.emulator.shortcuts.base import WORD, Shortcut, word_at

_TIME_US = word_at(0x2000_0118)  # Two words.
_STOPWATCH = word_at(0x2000_2CF0)  # Points to an mbed Timer, whose second word is when it began.
_OVERFLOWS = word_at(0x2000_2F14)  # The timer itself has only 16 bits.
_LOST_US = 7
_SIGN = 1 << 31


class V1Clock(Shortcut):
    TIMER = TIMER1

    def ticks(self) -> int:
        """mbed's count of microseconds."""
        return (self.words[_OVERFLOWS] << 16 | self.timer.count()) & WORD

    def time_us(self) -> int:
        words = self.words
        began = words[word_at(words[_STOPWATCH]) + 1]
        # Signed, since `began` is 65 ms in the future if mbed read it just as the timer wrapped.
        elapsed = (self.ticks() - began + _SIGN & WORD) - _SIGN
        return (words[_TIME_US + 1] << 32 | words[_TIME_US]) + elapsed

    def update(self) -> None:
        """The firmware reads its stopwatch, then restarts it, and loses the time in between."""
        words = self.words
        words[_TIME_US + 1], words[_TIME_US] = divmod(self.time_us() - _LOST_US, 1 << 32)
        words[word_at(words[_STOPWATCH]) + 1] = self.ticks()
