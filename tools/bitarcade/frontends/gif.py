"""Draws a run as an animated GIF."""

from collections.abc import Sequence
from itertools import groupby, product

from PIL import GifImagePlugin, Image, ImageDraw

from bitarcade.board import BLANK, Frame, Screen
from bitarcade.frontends.leds import BOARD_COLOUR, LED_COLOURS

_PITCH, _LED, _MARGIN = 32, 24, 14
_SIDE = 2 * _MARGIN + 4 * _PITCH + _LED
_SHORTEST_MS = 20  # Browsers show any shorter frame for 100 ms.
_LONGEST_MS = 655_350
_PALETTE = [part for colour in (*LED_COLOURS, BOARD_COLOUR) for part in colour]
_END = b";"

_Box = tuple[int, int, int, int]


def animate(frames: Sequence[Frame], end_ms: int) -> bytes:
    """A looping GIF at real speed. It starts at the first frame, so it never opens on a blank."""
    shown: list[Frame] = []
    for ms, pixels in frames or [Frame(0, BLANK)]:
        start = round(ms, -1)  # A GIF counts in hundredths of a second.
        if shown and start - shown[-1].ms < _SHORTEST_MS:
            start = shown.pop().ms
        shown.append(Frame(start, pixels))
    shown = [next(same) for _, same in groupby(shown, key=lambda frame: frame.pixels)]
    ends = [frame.ms for frame in shown[1:]] + [end_ms]
    picture = Image.new("P", (_SIDE, _SIDE), len(LED_COLOURS))
    picture.putpalette(_PALETTE)
    # `picture.save` would hold every frame in memory at once.
    gif = bytearray().join(GifImagePlugin.getheader(picture, info={"loop": 0})[0])
    before = None
    for (start, screen), end in zip(shown, ends, strict=True):
        box = _redraw(picture, before, screen)
        ms = min(max(end - start, _SHORTEST_MS), _LONGEST_MS)
        gif += b"".join(GifImagePlugin.getdata(picture.crop(box), box[:2], duration=ms))
        before = screen
    return bytes(gif + _END)


def _redraw(picture: Image.Image, before: Screen | None, screen: Screen) -> _Box:
    """Gives the part that changed."""
    pen, boxes = ImageDraw.Draw(picture), [] if before else [(0, 0, _SIDE, _SIDE)]
    for x, y in product(range(5), repeat=2):
        if not before or before.pixel(x, y) != screen.pixel(x, y):
            left, top = _MARGIN + x * _PITCH, _MARGIN + y * _PITCH
            box = (left, top, left + _LED - 1, top + _LED - 1)
            pen.rounded_rectangle(box, radius=5, fill=screen.pixel(x, y))
            boxes.append((left, top, left + _LED, top + _LED))
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)
