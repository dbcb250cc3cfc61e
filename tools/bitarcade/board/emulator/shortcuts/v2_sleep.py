"""V2's waits (microbit_hal_idle), which wake 1,000 times a second to give CODAL its idle time.

Skips: a round in which no part of CODAL has anything to do.
Wakes: when a `sleep` is over; for an exception, a `run_every` call, an event, a sensor's reading
or the start of a note; and at least every 20 ms, for the parts that only watch the time. A wait
for a scroll, tune or sound also wakes whenever the processor has run a handler.
"""

from bitarcade.board.emulator.clock import MS, US
from bitarcade.board.emulator.cpu import PC, SP
from bitarcade.board.emulator.shortcuts.base import Sleep, byte_at, word_at
from bitarcade.board.emulator.shortcuts.v2_clock import V2Clock
from bitarcade.board.emulator.v2 import SHARED_INT

_AFTER_WFI, _BACK_IN_SLEEP = 0x4_D938, 0x5_568D
_LENGTH, _START = 4, 5  # Registers, in ms.
_SCHEDULER, _NOTHING_SCHEDULED = byte_at(0x2000_478C), 1
_EVENT_QUEUE = word_at(0x2000_25D4)
_SYNTHESISER_ON, _NOTE = byte_at(0x2000_3722), word_at(0x2000_3788)
_LONGEST = 20 * MS
_READS_CLOCK_AFTER = 2 * US
_INSTRUCTIONS = 1470


class V2Sleep(V2Clock, Sleep):
    _until = 0
    _in_sleep = _had_work = False

    def begin(self) -> bool:
        cpu = self.cpu
        if cpu.state[PC] != _AFTER_WFI:
            return False
        self._in_sleep = self.words[word_at(cpu.state[SP] + 4)] == _BACK_IN_SLEEP
        left = _LONGEST
        if self._in_sleep:
            left = min(left, US * self.us_until(cpu.register(_START), cpu.register(_LENGTH)))
        self._until = self.clock.time + left - _READS_CLOCK_AFTER
        return True

    def take(self, handled: bool) -> int:
        had_work, self._had_work = self._had_work, self._has_work()
        if self._had_work or self.clock.time >= self._until:
            return 0
        if not self._in_sleep and (handled or had_work):  # Either may have ended the wait.
            return 0
        return _INSTRUCTIONS

    def _has_work(self) -> bool:
        ram, words = self.ram, self.words
        if ram[_SCHEDULER] != _NOTHING_SCHEDULED or words[_EVENT_QUEUE]:
            return True
        if words[_NOTE] and not ram[_SYNTHESISER_ON] & 1 and words[word_at(words[_NOTE]) + 1]:
            return True  # The note has been given a volume.
        return not self.gpio.levels() >> SHARED_INT & 1
