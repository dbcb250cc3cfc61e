"""V1's two 6 ms ticks: MicroPython's (source/lib/ticker.c) and the DAL's, which keeps the time.

Skips: both handlers, which do little but set the next tick. MicroPython's also raises the
interrupt that does its work: see v1_display.py.
Wakes: when a tick is late, another mbed timer is set, or the DAL's own display is in use.
"""

from bitarcade.board.emulator.circuit import TIMER0, TIMER1
from bitarcade.board.emulator.shortcuts.base import MATCHED, WORD, Handler, byte_at, word_at
from bitarcade.board.emulator.shortcuts.v1_clock import V1Clock

TICK_US, _LATE_US = 6000, 3000

_CHANNEL = 3
_TICKS_MS = word_at(0x2000_2C88)
SLOW_TICKER_IRQ = 23

_SYSTEM_TICKER = word_at(0x2000_2CF4)  # Points to an mbed Ticker. These are words of that:
_DUE, _NEXT, _PERIOD = 1, 3, 5
_FIRST_IN_QUEUE, _ALARM = word_at(0x2000_2E74), word_at(0x2000_2F18)
_COMPONENTS = slice(word_at(0x2000_2CC8), word_at(0x2000_2CC8) + 10)
_ONLY_THE_DISPLAY = [0x2000_2964] + [0] * 9
_DISPLAY_STATUS, _RUNNING = byte_at(0x2000_296A), 1


class V1Tick(Handler):
    IRQ = TIMER0
    EVENTS = (MATCHED[_CHANNEL],)
    _INSTRUCTIONS = 38
    TIMER = TIMER0

    def take(self) -> int:
        timer, words = self.timer, self.words
        if (timer.count() - timer.compare[_CHANNEL]) % (1 << 24) > _LATE_US:
            return 0
        timer.compare[_CHANNEL] = timer.compare[_CHANNEL] + TICK_US & WORD
        timer.clear_match(_CHANNEL)
        words[_TICKS_MS] = words[_TICKS_MS] + TICK_US // 1000 & WORD
        self.nvic.pend(SLOW_TICKER_IRQ)
        return self._INSTRUCTIONS


class V1ClockTick(V1Clock, Handler):
    IRQ = TIMER1
    EVENTS = (MATCHED[0],)
    STACK = 144
    _INSTRUCTIONS = 481

    def take(self) -> int:
        words, address = self.words, self.words[_SYSTEM_TICKER]
        if not address or words[_FIRST_IN_QUEUE] != address + 4 * _DUE:
            return 0
        ticker = word_at(address)
        if words[ticker + _NEXT] or self.ticks() - words[ticker + _DUE] & WORD > _LATE_US:
            return 0
        if words[_COMPONENTS].tolist() != _ONLY_THE_DISPLAY or self.ram[_DISPLAY_STATUS] & _RUNNING:
            return 0
        due = words[ticker + _DUE] + words[ticker + _PERIOD] & WORD
        words[ticker + _DUE] = words[_ALARM] = due
        self.timer.compare[0] = due & 0xFFFF
        self.timer.clear_match(0)
        self.update()
        return self._INSTRUCTIONS
