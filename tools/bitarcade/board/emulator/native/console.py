"""MakeCode pads each line that it prints with spaces, and sends a letter such as é as one byte."""

import codecs
import re

from bitarcade.board.console import Console

_PADDING = re.compile(rb" +(?=[\r\n])")


def _as_latin1(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("latin-1"), error.end


class NativeConsole(Console):
    _decode_errors = "bitarcade.latin-1"  # UTF-8 comes first, since a project can switch it on.
    _spaces = 0  # Held back, until what follows shows whether they end a line.

    def feed(self, data: bytes) -> None:
        text = data.rstrip(b" ")
        if text:
            super().feed(_PADDING.sub(b"", b" " * self._spaces + text))
            self._spaces = 0
        self._spaces += len(data) - len(text)


codecs.register_error(NativeConsole._decode_errors, _as_latin1)
