"""Draws a run as an animated GIF."""

import io
from collections.abc import Sequence
from functools import cache

from PIL import Image, ImageDraw

from bitarcade.board import BLANK, Frame, Screen
from bitarcade.frontends.leds import BOARD_COLOUR, LED_COLOURS

_PITCH, _LED, _MARGIN = 32, 24, 14
_SIDE = 2 * _MARGIN + 4 * _PITCH + _LED
_SHORTEST_MS = 20  # Browsers show any shorter frame for 100 ms.
_LONGEST_MS = 655_350
_PALETTE = [part for colour in (*LED_COLOURS, BOARD_COLOUR) for part in colour]


def animate(frames: Sequence[Frame], end_ms: int) -> bytes:
    """A looping GIF at real speed. It starts at the first frame, so it never opens on a blank."""
    shown: list[Frame] = []
    for ms, pixels in frames or [Frame(0, BLANK)]:
        start = round(ms, -1)  # A GIF counts in hundredths of a second.
        if shown and start - shown[-1].ms < _SHORTEST_MS:
            start = shown.pop().ms
        shown.append(Frame(start, pixels))
    ends = [frame.ms for frame in shown[1:]] + [end_ms]
    lengths = [end - frame.ms for frame, end in zip(shown, ends, strict=True)]
    draw = cache(_draw)
    first, *rest = (draw(frame.pixels) for frame in shown)
    file = io.BytesIO()
    first.save(
        file,
        "GIF",
        save_all=True,
        append_images=rest,
        duration=[min(max(ms, _SHORTEST_MS), _LONGEST_MS) for ms in lengths],
        loop=0,
    )
    return file.getvalue()


def _draw(screen: Screen) -> Image.Image:
    picture = Image.new("P", (_SIDE, _SIDE), len(LED_COLOURS))
    picture.putpalette(_PALETTE)
    pen = ImageDraw.Draw(picture)
    for y in range(5):
        for x in range(5):
            left, top = _MARGIN + x * _PITCH, _MARGIN + y * _PITCH
            box = (left, top, left + _LED - 1, top + _LED - 1)
            pen.rounded_rectangle(box, radius=5, fill=screen.pixel(x, y))
    return picture
