"""Reads the rows of V2's data log as they reach the USB chip's flash (CODAL's MicroBitLog).

The log is lines of comma-separated text. When its headings change, they are stored in a place of
their own, over zeros where the old ones were, and then logged as a line.
"""

from collections.abc import Callable

from bitarcade.board.emulator.memory import ERASED

_HEADINGS = slice(2048 + 45, 4096)
_FIRST_LINE = 8192


class DataLog:
    def __init__(
        self, flash: bytearray, row: Callable[[dict[str, str]], None], cleared: Callable[[], None]
    ) -> None:
        self._flash, self._row, self._cleared = flash, row, cleared
        self._headings = self._stored_headings()
        self._next = max(flash.rfind(b"\n", _FIRST_LINE, self._end(_FIRST_LINE)) + 1, _FIRST_LINE)

    def changed(self) -> None:
        flash = self._flash
        if self._next > _FIRST_LINE and flash[_FIRST_LINE] == ERASED[0]:
            self._next, self._headings = _FIRST_LINE, b""
            self._cleared()
        while (end := flash.find(b"\n", self._next, self._end(self._next))) >= 0:
            line, self._next = bytes(flash[self._next : end]), end + 1
            old, self._headings = self._headings, self._stored_headings()
            if old == self._headings or line != self._headings:
                self._row(dict(zip(_cells(self._headings), _cells(line), strict=False)))

    def _end(self, start: int) -> int:
        """Where the written text stops."""
        end = self._flash.find(ERASED, start)
        return len(self._flash) if end < 0 else end

    def _stored_headings(self) -> bytes:
        return bytes(self._flash[_HEADINGS]).lstrip(b"\0").partition(b"\n")[0]


def _cells(line: bytes) -> list[str]:
    return line.decode(errors="replace").split(",")
