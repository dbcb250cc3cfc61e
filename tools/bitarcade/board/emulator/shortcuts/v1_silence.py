"""V1's software PWM (source/lib/pwm.c), which goes on at the pitch of the last note for ever.

Skips: its interrupts, once it has driven no pin for a few periods.
Wakes: when new settings are waiting, in step with the period that it had.
"""

from bitarcade.board.emulator.circuit import TIMER0
from bitarcade.board.emulator.clock import NEVER, US
from bitarcade.board.emulator.shortcuts.base import MATCHED, WORD, SuppressingHandler, word_at

_CHANNEL = 2
_CALLBACK, _PWM = word_at(0x2000_0014), 0xE199
_ACTIVE_SETTINGS, _WAITING_SETTINGS = word_at(0x2000_2C0C), word_at(0x2000_2C10)
_STEP_US = 16
_PERIODS_LEFT_ALONE = 2  # In which the edge pins learn that `write_analog` was given 0.
_INSTRUCTIONS = 88


class V1Silence(SuppressingHandler):
    IRQ = TIMER0
    EVENTS = (MATCHED[_CHANNEL],)
    TIMER = TIMER0

    _silent_periods = _suppressed_at = 0
    _period = 0  # While suppressed.

    def take(self) -> int:
        words, timer = self.words, self.timer
        if words[_CALLBACK] != _PWM or words[_WAITING_SETTINGS]:
            return 0
        settings = self.memory.word(words[_ACTIVE_SETTINGS])
        edges, steps = settings & 0xFF, settings >> 16
        if edges != 1:  # The one edge ends the period.
            return 0
        self._silent_periods += 1
        if self._silent_periods <= _PERIODS_LEFT_ALONE:
            return 0
        late_us = (timer.count() - timer.compare[_CHANNEL]) % (1 << 24)
        self._suppressed_at, self._period = self.clock.time - late_us * US, steps * _STEP_US * US
        timer.events = 0
        timer.set_inten(timer.inten & ~MATCHED[_CHANNEL])
        return _INSTRUCTIONS

    def next_suppressed(self, time: int) -> int:
        period = self._period
        return time + period - (time - self._suppressed_at) % period if period else NEVER

    def watch(self) -> None:
        timer, waiting = self.timer, self.words[_WAITING_SETTINGS]
        if waiting:
            self._silent_periods = 0
        if not self._period:
            return
        if self.words[_CALLBACK] != _PWM or timer.inten & MATCHED[_CHANNEL]:
            self._period = 0  # The firmware has stopped it, or started it again.
        elif waiting:
            missed_us = (self.next_suppressed(self.clock.time + US) - self._suppressed_at) // US
            timer.compare[_CHANNEL] = timer.compare[_CHANNEL] + missed_us & WORD
            timer.set_inten(timer.inten | MATCHED[_CHANNEL])
            self._period = 0
