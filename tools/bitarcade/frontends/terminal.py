"""Plays a board in the terminal, in real time."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import zip_longest

from prompt_toolkit.input import create_input
from rich.console import Console, Group
from rich.live import Live
from rich.text import Text

from bitarcade.board import Board, Screen
from bitarcade.board.inputs import CONTROLS, TILT, TOUCH
from bitarcade.errors import printable
from bitarcade.frontends.leds import BOARD_COLOUR, LED_COLOURS, Colour
from bitarcade.frontends.terminal_panels import Outputs, Sliders

_FRAME_S = 1 / 60
_LONGEST_STEP_MS = 100
_TAP_MS, _MENU_MS = 90, 1500
_HELD_MS = {TOUCH: 180, TILT: 350}
_SERIAL_LINES = 4
_BOARD_LINES = 16
_QUIT = ("q", "c-c", "c-d")

KEYS = (
    ("Left or A", "button A"),
    ("Right or B", "button B"),
    ("Space", "A+B"),
    ("M", "hold A+B: menu"),
    ("Up, Down", "tilt up, down"),
    ("J, L", "tilt left, right"),
    ("0, 1, 2", "touch a pin"),
    ("O, S", "logo, shake"),
    ("R", "reset"),
    ("Q", "quit"),
)
_CONTROLS_OF_KEY = {key: key for key in ("up", "down", "0", "1", "2")}
_CONTROLS_OF_KEY |= {"a": "A", "left": "A", "b": "B", "right": "B", " ": "A B", "m": "A B"}
_CONTROLS_OF_KEY |= {"j": "left", "l": "right", "o": "logo", "s": "shake"}


class Keyboard:
    """Turns keys into inputs. A terminal reports no releases, so a key's repeats keep it held."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._release_at: dict[str, float] = {}

    def strike(self, key: str) -> None:
        if key == "r":
            self._board.reset()
        for control in _CONTROLS_OF_KEY.get(key, "").split():
            kind = CONTROLS[control]
            kind.begin(self._board, control)
            held_ms = _MENU_MS if key == "m" else _HELD_MS.get(kind, _TAP_MS)
            # A control that stays, such as a tilt, takes over from the last of its kind.
            what = control if kind.held else kind.name
            self._undo_after(held_ms, what, partial(kind.end, self._board, control))

    def _undo_after(self, ms: int, what: str, undo: Callable[[], None]) -> None:
        due = self._release_at[what] = max(self._board.now_ms + ms, self._release_at.get(what, 0))
        self._board.at(due, lambda: undo() if self._release_at[what] == due else None)


def play(board: Board, title: str, controls: Callable[[Screen], str]) -> None:
    """Play until Q or Ctrl-C. `controls` gives the text to show under the board, if it has any."""
    console, keys, keyboard = Console(), create_input(), Keyboard(board)
    sliders, outputs = Sliders(board), Outputs(board)
    in_colour = bool(console.color_system) and not console.no_color
    serial, shown, help_text = "", None, ""
    with keys.raw_mode(), Live(console=console, screen=True, auto_refresh=False) as live:
        last = time.monotonic()
        while not keys.closed:
            for press in keys.read_keys():
                name = getattr(press.key, "value", press.key).lower()
                if name in _QUIT:
                    return
                keyboard.strike(name)
                sliders.strike(name)
            now = time.monotonic()
            board.run(min((now - last) * 1000, _LONGEST_STEP_MS))
            last = now
            outputs.note()
            serial = (serial + board.drain().printed)[-2000:]
            help_text = controls(board.screen) or help_text
            status = f"error: {board.error}" if board.error else help_text
            beside, below = _beside(sliders), [Text(printable(status)), *outputs.lines(in_colour)]
            if (view := (board.screen, beside, below, serial, console.size)) != shown:
                shown = view
                page = _page(title, board.screen, beside, below, serial, console)
                live.update(Group(*page), refresh=True)
            time.sleep(max(0, last + _FRAME_S - time.monotonic()))


def _beside(sliders: Sliders) -> list[Text]:
    keys = [Text.assemble((f"{key:12}", "bold"), does) for key, does in (*KEYS, *sliders.keys)]
    return [*keys, *sliders.lines(_BOARD_LINES - len(keys))]


def _page(
    title: str, screen: Screen, beside: list[Text], below: list[Text], serial: str, console: Console
) -> Iterator[Text]:
    yield Text(printable(title), "bold", no_wrap=True)
    colours = None if console.no_color else console.color_system
    for row, words in zip_longest(_led_rows(screen, colours), beside, fillvalue=Text()):
        yield Text.assemble(row, "   ", words, no_wrap=True)
    yield from below
    used = 1 + _BOARD_LINES + sum(len(text.wrap(console, console.width)) for text in below)
    for line in serial.splitlines()[-max(min(console.height - used, _SERIAL_LINES), 1) :]:
        yield Text(f"| {printable(line)}", no_wrap=True)


def _led_rows(screen: Screen, colours: str | None) -> Iterator[Text]:
    paper = _on(BOARD_COLOUR)
    blank = Text(" " * 32, paper)
    for y in range(5):
        yield blank
        for lower in (False, True):
            row = Text("  ", paper)
            for x in range(5):
                level = screen.pixel(x, y)
                row.append(_face(level, lower, colours), _on(LED_COLOURS[level])).append("  ")
            yield row
    yield blank


def _face(level: int, lower: bool, colours: str | None) -> str:
    """Half an LED. With fewer colours than levels, digits tell the levels apart."""
    if not colours:
        return str(level) * 4 if level else " .. " if lower else "    "
    return f"  {level} " if level and lower and colours != "truecolor" else "    "


def _on(colour: Colour) -> str:
    return "on rgb({},{},{})".format(*colour)
