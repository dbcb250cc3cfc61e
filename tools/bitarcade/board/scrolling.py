"""Reads scrolling text back from the LEDs, so it serves any program on any board, even a hex.

Text comes in at the right, a column at a time. The lit columns between two dark ones are a
character, and the number of dark ones tells a space from the end of the message.
"""

import re
from typing import NamedTuple

from bitarcade.board import BLANK, Frame, Screen
from bitarcade.board.interface import FONT

_DARK = "00000"
_MONOSPACED_SPACE = 7  # Dark columns: five, and a gap on each side.


def _columns(screen: str) -> tuple[str, ...]:
    """Dim text reads the same as bright."""
    return tuple(map("".join, zip(*re.sub("[1-8]", "9", screen).split(":"), strict=True)))


def _lit(picture: str) -> tuple[str, ...]:
    return tuple(column for column in _columns(picture) if column != _DARK)


# The font draws O and 0 alike, and " as two of '.
_CHARACTERS = {_lit(shape): name for name, shape in FONT.items() if name not in 'O "'}
_NARROW = {name for name, shape in FONT.items() if _columns(shape)[2:] == (_DARK,) * 3}
_STARTS = {lit[:count] for lit in _CHARACTERS for count in range(1, 6)}
_SAID_TWICE = re.compile(r"(?:^| )(.+) \1$")
_LETTER_O = re.compile(r"(?<=[A-Za-z])0+(?!\d)|(?<!\d)0+(?=[A-Za-z])")


class Scroll(NamedTuple):
    """One pass of a message across the LEDs, as far as it has got."""

    moving: bool = False
    """False once the LEDs show anything else."""
    read: str = ""
    screen: Screen = BLANK
    ms: int = 0
    step_ms: int = 1
    lit: tuple[str, ...] = ()
    """The columns so far of the character that is coming in."""
    dark: int = 0
    """How many dark columns came before it."""
    monospaced: bool = False
    pushing: bool = False
    """Nothing lit has come in behind the last picture, which MakeCode's text would push off."""

    @property
    def text(self) -> str:
        """Empty while it could as well be a dot or a bar that a game is moving left."""
        if not self.read.strip(".|' "):
            return ""
        return _LETTER_O.sub(lambda zeros: "O" * len(zeros[0]), self.read)

    def after(self, frame: Frame) -> "Scroll":
        """A Scroll with nothing `read` is the start of another message, or no text at all."""
        *rest, new = _columns(frame.pixels)
        now = self._replace(screen=frame.pixels, ms=frame.ms)
        shifted = tuple(rest) == _columns(self.screen)[1:]
        if self.moving and shifted:
            if self.screen != BLANK:
                return now._replace(step_ms=max(frame.ms - self.ms, 1))._take(new)
            # A dark screen has no frames, so only the time says how many columns went by.
            dark = self.dark + max(round((frame.ms - self.ms) / self.step_ms) - 1, 0)
            if self._is_space(dark):
                return now._replace(dark=dark)._take(new)
        starts = (set(rest) == {_DARK} or (shifted and self.pushing)) and (new,) in _STARTS
        pushing = not starts and (not shifted or (self.pushing and new == _DARK))
        return Scroll(starts, "", frame.pixels, frame.ms, lit=(new,) * starts, pushing=pushing)

    @property
    def _gap(self) -> int:
        """The dark columns between the last character and the next, with no space."""
        return 1 + (self.read[-1:] in _NARROW)

    def _is_space(self, dark: int) -> bool:
        if not self.monospaced:
            return dark == self._gap + 3
        if _SAID_TWICE.search(self.read):
            return False  # MakeCode on a V2 leaves only a space's gap before it scrolls again.
        margin = _columns(FONT[self.read[-1]])[::-1]
        spare = next(count for count, column in enumerate(margin) if column != _DARK)
        return dark - spare - _MONOSPACED_SPACE in (0, 1) or dark <= spare + 2

    def _take(self, column: str) -> "Scroll":
        if column != _DARK:
            lit = (*self.lit, column)
            return self._replace(lit=lit, moving=lit in _STARTS)
        if not self.lit:
            return self._replace(dark=self.dark + 1)
        if self.lit not in _CHARACTERS:
            return self._replace(moving=False)
        read, new, monospaced = self.read, _CHARACTERS[self.lit], self.monospaced
        if (read[-1:], new, self.dark) == ("'", "'", 1):
            read, new = read[:-1], '"'
        elif read:
            monospaced |= self.dark not in (self._gap, self._gap + 3)
            read += " " * (self.dark >= (_MONOSPACED_SPACE if monospaced else self._gap + 3))
        return self._replace(read=read + new, lit=(), dark=1, monospaced=monospaced)
