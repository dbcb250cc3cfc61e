"""V2's three ticks: for CODAL's buttons and its fibers every 4 ms, and MicroPython's every 6.

Skips: a tick with nothing to do, by setting the time of the next.
Wakes: for a button or the logo that is not at rest, a ring that senses touch, a sleeping fiber,
an animation's next step, music, `run_every`, and any other timed event.
"""

import struct
from collections.abc import Callable
from functools import lru_cache, reduce
from operator import itemgetter, or_

from bitarcade.board.emulator.circuit import TIMER1
from bitarcade.board.emulator.shortcuts.base import MATCHED, WORD, Handler, byte_at, word_at
from bitarcade.board.emulator.shortcuts.v2_clock import V2Clock
from bitarcade.board.emulator.v2 import V2

_CHANNEL = 1
_EVENTS, _NEXT_EVENT = word_at(0x2000_25AC), word_at(0x2000_25B0)
_EVENT_BYTES, _DUE = 24, 8
_TEN_EVENTS = struct.Struct("<" + "8xQ8x" * 3), struct.Struct("<" + "16xH6x" * 10)
_JUST_THE_TICKS = (0x10, 0x0F, 0x1001) + (0,) * 7
_PERIODS_US = (4000, 4000, 6000)
_INSTRUCTIONS = (1520, 1040, 1120)
_TIME = struct.Struct("<Q")
_SOONEST_US, _HANDLER_US = 10, 30

_COMPONENTS = slice(byte_at(0x2000_3984), byte_at(0x2000_3A74))
_WANTS_TICKS = 0x2000 << 16  # In a component's second word.
_DISPLAY, _A, _B, _LOGO = _USUAL = (0x2000_2D48, 0x2000_2D7C, 0x2000_2D94, 0x2000_2DBC)
_ANIMATION = byte_at(_DISPLAY + 0x14)
_DEBOUNCING = [byte_at(button + 0x10) for button in (_A, _B, _LOGO)]
_THRESHOLD, _READING = word_at(_LOGO + 0x1C), word_at(_LOGO + 0x20)
_BUTTON_PINS = 1 << V2.PINS["5"] | 1 << V2.PINS["11"]

_SLEEPING_FIBERS = word_at(0x2000_3E80)

_SINCE_STEP_MS, _STEP_MS = word_at(0x2000_48D0), word_at(0x2000_2144)
_MUSIC, _MUSIC_STATE, _RUN_EVERY = word_at(0x2000_4774), 6, word_at(0x2000_4778)
_GESTURE_IS_FRESH = byte_at(0x2000_4A60)


class V2Ticks(V2Clock, Handler):
    IRQ = TIMER1
    EVENTS = (MATCHED[_CHANNEL],)
    STACK = 320

    def take(self) -> int:
        ram, words, timer = self.ram, self.words, self.timer
        events, (times, names) = byte_at(words[_EVENTS]), _TEN_EVENTS
        if names.unpack_from(ram, events) != _JUST_THE_TICKS:
            return 0
        count, due = timer.count(), list(times.unpack_from(ram, events))
        now_us, tick = self.time_us(count), due.index(min(due))
        if due[tick] > now_us or not self._TICKS[tick](self):
            return 0
        due[tick] += _PERIODS_US[tick]
        _TIME.pack_into(ram, events + _EVENT_BYTES * tick + _DUE, due[tick])
        words[_NEXT_EVENT] = words[_EVENTS] + _EVENT_BYTES * due.index(min(due))
        wait_us = max(min(due) - now_us, _SOONEST_US) + _HANDLER_US
        timer.compare[_CHANNEL] = count + wait_us & WORD
        timer.clear_match(_CHANNEL)
        return _INSTRUCTIONS[tick]

    def _buttons(self) -> bool:
        ram, words = self.ram, self.words
        if ~self.gpio.levels() & _BUTTON_PINS or words[_READING] >= words[_THRESHOLD]:
            return False
        if ram[_ANIMATION] or any(map(ram.__getitem__, _DEBOUNCING)):
            return False
        statuses = _statuses_of_others(bytes(ram[_COMPONENTS]))(words)
        return not reduce(or_, statuses) & _WANTS_TICKS

    def _fibers(self) -> bool:
        return not self.words[_SLEEPING_FIBERS]

    def _micropython(self) -> bool:
        ram, words = self.ram, self.words
        since_step_ms = words[_SINCE_STEP_MS] + _PERIODS_US[2] // 1000
        if since_step_ms >= words[_STEP_MS] or words[_RUN_EVERY]:
            return False
        if words[_MUSIC] and ram[byte_at(words[_MUSIC]) + _MUSIC_STATE]:
            return False
        words[_SINCE_STEP_MS], ram[_GESTURE_IS_FRESH] = since_step_ms, False
        return True

    _TICKS = (_buttons, _fibers, _micropython)


@lru_cache(maxsize=16)
def _statuses_of_others(components: bytes) -> Callable[[memoryview], tuple[int, ...]]:
    addresses = set(memoryview(components).cast("I")) - {0, *_USUAL}
    return itemgetter(*(word_at(address) + 1 for address in addresses))
