"""V1's `sleep` (mp_hal_delay_ms), which wakes up to 1,000 times a second to read the clock.

Skips: each round but the last.
Wakes: when the sleep is over, the clock is back before its start, or an exception is waiting.
"""

from bitarcade.board.emulator.cpu import PC
from bitarcade.board.emulator.shortcuts.base import Sleep, word_at
from bitarcade.board.emulator.shortcuts.v1_clock import V1Clock

_AFTER_WFI = 0x2_33CA
_LENGTH, _START, _START_HIGH = 4, 6, 7  # Registers, in ms.
_PENDING_EXCEPTION = word_at(0x2000_2A58)
_READS_CLOCK_AFTER_US = 5
_INSTRUCTIONS = 500


class V1Sleep(V1Clock, Sleep):
    _start_us = _due_us = 0

    def begin(self) -> bool:
        if self.cpu.state[PC] != _AFTER_WFI:
            return False
        length, start, start_high = map(self.cpu.register, (_LENGTH, _START, _START_HIGH))
        self._start_us = 1000 * (start_high << 32 | start)
        self._due_us = self._start_us + 1000 * length - _READS_CLOCK_AFTER_US
        return True

    def take(self, handled: bool) -> int:
        if self.words[_PENDING_EXCEPTION] or not self._start_us <= self.time_us() < self._due_us:
            return 0
        self.update()
        return _INSTRUCTIONS
