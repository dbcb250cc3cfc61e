"""MakeCode pads each line that it prints with spaces, to fill a USB packet."""

import re

from bitarcade.board.console import Console

_PADDING = re.compile(rb" +(?=[\r\n])")


class UnpaddingConsole(Console):
    _spaces = 0  # Held back, until what follows shows whether they end a line.

    def feed(self, data: bytes) -> None:
        text = data.rstrip(b" ")
        if text:
            super().feed(_PADDING.sub(b"", b" " * self._spaces + text))
            self._spaces = 0
        self._spaces += len(data) - len(text)
