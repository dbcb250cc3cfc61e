"""What is happening on one board, in words. It is told from the LEDs and the serial output alone,
so it is the same on the stubs and on the firmware."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bitarcade.board import BLANK, Frame
from bitarcade.board.console import scan_line
from bitarcade.board.scrolling import Scroll
from bitarcade.frontends.classroom.messages import Json
from bitarcade.program.record import MenuEntry

_LINGER_MS = 2000  # How long words stay once the LEDs have moved on.
_PRINTED_MS = 1000  # A scroll that starts this soon after a print may be the same words.
_TOGETHER_MS = 150  # Lines that come this soon after the first of them are shown together.
_MOST_LINES = 40
_MOST_EARLIER = 10
_LONGEST = 200

# What lib/scores.py prints, shows and scrolls.
GAME_OVER = re.compile(r"game over: (-?\d+(?:\.\d+)?)")
_FACES = ("00000:09090:00000:90009:09990", "00000:09090:00000:09990:90009")
# What the menu shows when the sound goes on or off.
_MUTING = ("00900:00900:00990:99900:99900", "90009:09090:00900:09090:90009")

Menu = Mapping[str, MenuEntry]
"""By icon."""


class GameOver(NamedTuple):
    ms: int
    score: str
    waits: bool = False
    """True once it has shown that it is waiting for A+B."""


class Caption(NamedTuple):
    text: str = ""
    """The message that is scrolling, or has just scrolled."""
    earlier: tuple[str, ...] = ()
    repeating: bool = False
    over: GameOver | None = None
    game: MenuEntry | None = None
    in_menu: bool = False
    scroll: Scroll = Scroll()
    expected: str = ""
    """The whole of the message that is coming in, if it was printed or has been seen before."""
    was_printed: bool = False
    scrolled_ms: int = 0
    printed: tuple[str, ...] = ()
    """The latest lines that were printed together, from `printed_ms`, less one that scrolled."""
    printed_ms: int = 0
    traceback: str = ""
    unfinished_line: str = ""

    @property
    def is_idle(self) -> bool:
        """Nothing new is happening."""
        return self.repeating or bool(self.over and self.over.waits)

    def after(self, ms: int, frames: Sequence[Frame], printed: str, menu: Menu) -> "Caption":
        caption = self
        if printed:
            *lines, unfinished = (self.unfinished_line + printed).split("\n")
            caption = caption._replace(unfinished_line=unfinished[-_LONGEST:])
            for line in lines:
                traceback, error = scan_line(caption.traceback, line + "\n")
                caption = caption._replace(traceback=traceback)
                if line.strip() and not (traceback or error):
                    caption = caption._after_line(ms, line.strip()[:_LONGEST])
        for frame in frames:
            caption = caption._read(frame)._see_ending(frame)._see_menu(frame, menu)
        scroll = caption.scroll
        if caption.text and scroll.screen == BLANK and ms > scroll.ms + 3 * scroll.step_ms:
            caption = caption._replace(text=caption._as_scrolled())
        if caption.text and not scroll.moving and ms > caption.scrolled_ms + _LINGER_MS:
            caption = caption._replace(text="", earlier=())
        if frames and caption.over and not caption.over.waits and ms > caption.over.ms + _LINGER_MS:
            caption = caption._replace(over=None)
        return caption

    def for_page(self) -> Json:
        game, started = self.game, not self.in_menu
        return {
            "text": self.text[-_LONGEST:],
            "earlier": self.earlier,
            "printed": list(filter(None, (*self.printed, self.unfinished_line.strip()))),
            "over": self.over and {"score": self.over.score, "waits": self.over.waits},
            "game": game
            and {"name": game.name, "place": game.place, "radio": game.radio, "started": started},
        }

    def _after_line(self, ms: int, line: str) -> "Caption":
        if ended := GAME_OVER.fullmatch(line):
            return self._replace(over=GameOver(ms, ended[1]), text="", earlier=())
        if self.printed and ms < self.printed_ms + _TOGETHER_MS:
            return self._replace(printed=(*self.printed, line)[-_MOST_LINES:])
        return self._replace(printed=(line,), printed_ms=ms)

    def _read(self, frame: Frame) -> "Caption":
        before, scroll = self.scroll, self.scroll.after(frame)
        caption = self._replace(scroll=scroll, repeating=self.repeating and scroll.moving)
        if scroll.moving and not scroll.read and len(scroll.lit) == 1:
            caption = caption._replace(text=self._as_scrolled())
            if self.printed and frame.ms < self.printed_ms + _PRINTED_MS:
                return caption._replace(expected=self.printed[-1], was_printed=True)
            return caption._replace(expected=caption.text)
        if not scroll.moving or not scroll.text:
            return caption
        as_expected = _alike(self.expected).startswith(_alike(scroll.text))
        text = self.expected if as_expected else scroll.text
        repeating = as_expected and (self.repeating if before.text else text == self.text)
        if self.text and not repeating and (not before.text or self.repeating):
            caption = caption._replace(
                earlier=(*self.earlier, self.text[-_LONGEST:])[-_MOST_EARLIER:]
            )
        printed = self.printed
        if as_expected and printed[-1:] == (text,):
            printed = printed[:-1]
        return caption._replace(
            text=text,
            repeating=repeating,
            scrolled_ms=frame.ms,
            printed=printed,
            was_printed=self.was_printed and as_expected,
        )

    def _as_scrolled(self) -> str:
        """A message that has left the screen may have been shorter than the one before it.

        One that was printed is known whole, even if a press clears the screen between two words.
        """
        scroll = self.scroll
        left = scroll.moving and scroll.text and scroll.screen == BLANK and not self.was_printed
        return self.text[: len(scroll.read)] if left else self.text

    def _see_ending(self, frame: Frame) -> "Caption":
        if not self.over:
            return self
        if frame.pixels in _FACES:
            return self._replace(over=self.over._replace(waits=True))
        score, read = f"{self.over.score.partition('.')[0]} best ", self.scroll.read
        scrolls_score = self.scroll.moving and score.startswith(read[: len(score)])
        if not self.over.waits or scrolls_score or frame.pixels == BLANK:
            return self
        printed = self.printed if self.printed_ms > self.over.ms else ()
        return self._replace(over=None, text=self.scroll.text, earlier=(), printed=printed)

    def _see_menu(self, frame: Frame, menu: Menu) -> "Caption":
        game = menu.get(frame.pixels)
        # A game may happen to draw another's icon, but the menu always opens at its first.
        if game and (self.in_menu or game.place == 0):
            return Caption(game=game, in_menu=True)
        return self._replace(in_menu=self.in_menu and frame.pixels in _MUTING)


def _alike(text: str) -> str:
    return text.replace("O", "0")
