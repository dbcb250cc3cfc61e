"""V2's `running_time` (CODAL's Timer), for the shortcuts that read it."""

import struct

from bitarcade.board.emulator.circuit import TIMER1
from bitarcade.board.emulator.shortcuts.base import WORD, Shortcut, byte_at

_AS_LAST_READ = struct.Struct(f"<{byte_at(0x2000_2584)}xII12xQQ")
"""The timer's count, the us towards the next ms, the ms, and the us."""


class V2Clock(Shortcut):
    TIMER = TIMER1

    def time_us(self, count: int) -> int:
        """The time when the timer has this count."""
        last, _, _, us = _AS_LAST_READ.unpack_from(self.ram)
        return int(us + (count - last & WORD))

    def us_until(self, start_ms: int, length_ms: int) -> int:
        """How long until this many ms after a reading of `ticks_ms`."""
        last, part, ms, _ = _AS_LAST_READ.unpack_from(self.ram)
        left_ms = length_ms - (ms - start_ms & WORD)
        return int(1000 * left_ms - part - (self.timer.count() - last & WORD))
