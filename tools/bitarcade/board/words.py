"""Reads the words that the LEDs have shown or scrolled, and tells when they have settled.

MicroPython and MakeCode draw the same glyphs (pendolino3, in microbit-dal's MicroBitFont.cpp and
codal-core's BitmapFont.cpp). They differ only in spacing, and `Scroll` reads both.
"""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, groupby, pairwise, takewhile
from typing import NamedTuple

from bitarcade.board import BLANK, Frame, Screen
from bitarcade.board.interface import FONT
from bitarcade.board.scrolling import Scroll

_GLYPHS = {shape: name for name, shape in FONT.items() if name not in "O "}
_FLICKER_MS = 30
_GLIMPSE_MS = 80  # A character that is replaced sooner is not being spelt out.
_SPELLING_MS = 480  # display.show("20") gives each character 400 ms.
_FIRST_CHARACTER_MS = 430, 540  # That long after a press, which takes 45 to 85 ms to feel.
_REPEATS = re.compile(r"(.{2,}?)\1+")


class _Word(NamedTuple):
    text: str
    first_ms: float
    last_ms: float


def words_since(
    frames: Sequence[Frame], since_ms: float, lag_ms: float = 0, now_ms: float = math.inf
) -> str:
    """What the LEDs have said since an input, less what was only left over from before it.

    `lag_ms` is how much longer than a press that input takes to feel.
    """
    words = sorted(_words(frames, since_ms, lag_ms, now_ms), key=lambda word: word.first_ms)
    before = [word.text for word in words if word.first_ms < since_ms][-1:]
    after = [word.text for word in words if word.last_ms >= since_ms]
    return " ".join(list(dropwhile(before.__contains__, after)) or after)


def has_text(said: str, wanted: str) -> bool:
    """Whether `wanted` is there as whole words: 20 is not in 120, -20 or 20.5."""
    said, wanted = (" ".join(text.replace("O", "0").split()) for text in (said, wanted))
    return bool(re.search(rf"(?<![\w-])(?<!\d\.){re.escape(wanted)}(?!\w|\.\d)", said))


def last_new_picture_ms(frames: Sequence[Frame], since_ms: float) -> float | None:
    """A scroll or animation that only repeats itself brings no new picture."""
    scroll, first_seen = Scroll(), dict[tuple[str, str], float]()
    for frame in frames:
        if frame.ms >= since_ms:
            scroll = scroll.after(frame)  # The second "la" of "la la" is not the message again.
            first_seen.setdefault((frame.pixels, scroll.read), frame.ms)
    return max(first_seen.values(), default=None)


def _words(
    frames: Sequence[Frame], since_ms: float, lag_ms: float, now_ms: float
) -> Iterator[_Word]:
    scroll, stills = Scroll(), []
    message: list[_Word] = []
    for frame, end_ms in zip(frames, [*(one.ms for one in frames[1:]), math.inf], strict=False):
        if end_ms - frame.ms < _FLICKER_MS and not scroll.moving and frame.pixels == BLANK:
            continue
        screen, before = Screen(re.sub("[1-9]", "9", frame.pixels)), scroll
        if screen != scroll.screen:
            scroll = scroll.after(Frame(frame.ms, screen))
        if not scroll.read:
            yield from _whole(message, before)
        texts = scroll.text.split()
        message = [old for old, text in zip(message, texts, strict=False) if old.text == text]
        message += [_Word(text, frame.ms, frame.ms) for text in texts[len(message) :]]
        stills.append(_Word("" if scroll.moving else _GLYPHS.get(screen, ""), frame.ms, end_ms))
    yield from _whole(message, scroll)
    yield from _spelled(stills, since_ms, lag_ms, now_ms)


def _whole(message: list[_Word], scroll: Scroll) -> list[_Word]:
    """The last word may have more to come, until it has left the screen."""
    return message if scroll.screen == BLANK else message[:-1]


def _spelled(stills: list[_Word], since_ms: float, lag_ms: float, now_ms: float) -> Iterator[_Word]:
    """Characters that follow each other quickly, with no input between, make one word."""
    runs = [list(run) for _, run in groupby(stills, key=lambda still: still.text)]
    held = [run[0]._replace(last_ms=run[-1].last_ms) for run in runs]
    word: list[_Word] = []
    for one, following in pairwise(
        [*_split_at_input(held, since_ms, lag_ms), _Word("", math.inf, math.inf)]
    ):
        if not one.text:
            continue
        word.append(one)
        ms = one.last_ms - one.first_ms
        is_answer = following.first_ms >= since_ms > one.first_ms
        # A digit that stays after a word, as in show("Hi") and show(0), is no part of it.
        stays = not _is_brief(following)
        is_number = stays and following.text.isdigit() and one.text not in "-.0123456789"
        is_fresh = ms == math.inf and now_ms - one.first_ms <= _SPELLING_MS
        is_loop = (is_answer or is_fresh) and _REPEATS.match("".join(still.text for still in word))
        is_spelt = _GLIMPSE_MS <= ms <= _SPELLING_MS
        if is_fresh and not is_loop:
            return  # More may follow: this 2 may be the start of 20.
        if not (following.text and is_spelt) or (is_answer and not is_loop) or is_number:
            yield from _without_repeats(word)
            word = []


def _split_at_input(held: list[_Word], since_ms: float, lag_ms: float) -> Iterator[_Word]:
    """A loop that goes from 1 to 12 shows no change until the 2, and would be read as 21.

    What tells them apart is that the 1 stayed for just one character's time after the input.
    A pause of that length looks the same, but no number begins as 01 does.
    """
    least_ms, most_ms = _FIRST_CHARACTER_MS
    for place, one in enumerate(held):
        was_steady = one.first_ms < since_ms and not _is_brief(one)
        if one.text and was_steady and least_ms <= one.last_ms - since_ms - lag_ms <= most_ms:
            spelt = takewhile(lambda still: still.text and _is_brief(still), held[place + 1 :])
            loop = _REPEATS.match("".join(still.text for still in spelt))
            if loop and loop[1].endswith(one.text) and not re.match(r"0\d", one.text + loop[1]):
                yield one._replace(last_ms=since_ms)
                one = one._replace(first_ms=one.last_ms - least_ms)
        yield one


def _is_brief(still: _Word) -> bool:
    return still.last_ms - still.first_ms <= _SPELLING_MS


def _without_repeats(stills: list[_Word]) -> Iterator[_Word]:
    """A loop that shows 10 and then 20 spells 10101020202. Only twice, as in 2020, is no loop."""
    text, start = "".join(still.text for still in stills), 0
    while start < len(text):
        word, end = text[start:], len(text)
        if (loop := _REPEATS.match(text, start)) and loop[1] * 2 != text:
            word = loop[1]
            end = end if word.startswith(text[loop.end() :]) else loop.end()
        word = Scroll(read=word).text  # It tells O from 0.
        yield _Word(word, stills[start].first_ms, stills[end - 1].last_ms)
        start = end
