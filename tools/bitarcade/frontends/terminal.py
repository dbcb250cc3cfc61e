"""Plays a board in the terminal, in real time."""

import sys
import time
from collections.abc import Callable, Iterator
from functools import partial

from blessed import Terminal

from bitarcade.board import Board, Screen
from bitarcade.errors import printable
from bitarcade.frontends.leds import BOARD_COLOUR, LED_COLOURS

_FRAME_S = 1 / 60
_LONGEST_STEP_MS = 100
_TAP_MS, _TILT_MS, _MENU_MS = 90, 350, 1500
_SERIAL_LINES = 4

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


class Keyboard:
    """Turns keys into inputs. A terminal reports no releases, so a key's repeats keep it held."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._release_at: dict[str, float] = {}

    def strike(self, key: str) -> None:
        board = self._board
        buttons = {"a": "A", "key_left": "A", "b": "B", "key_right": "B", " ": "AB", "m": "AB"}
        tilts = {"key_up": "up", "key_down": "down", "j": "left", "l": "right"}
        if key in buttons:
            for button in buttons[key]:
                board.hold(button)
                held_ms = _MENU_MS if key == "m" else _TAP_MS
                self._undo_after(held_ms, button, partial(board.release, button))
        elif key in tilts:
            board.tilt(tilts[key])
            self._undo_after(_TILT_MS, "tilt", partial(board.tilt, "flat"))
        elif key in ("0", "1", "2", "o"):
            pin = "logo" if key == "o" else key
            board.set_pin(pin, 0)
            self._undo_after(2 * _TAP_MS, pin, partial(board.set_pin, pin, None))
        elif key == "s":
            board.gesture("shake")
        elif key == "r":
            board.reset()

    def _undo_after(self, ms: int, what: str, undo: Callable[[], None]) -> None:
        due = self._release_at[what] = max(self._board.now_ms + ms, self._release_at.get(what, 0))
        self._board.at(due, lambda: undo() if self._release_at[what] == due else None)


def play(board: Board, title: str, controls: Callable[[Screen], str]) -> None:
    """Play until Q, Escape or Ctrl-C. `controls` gives the text to show under the board."""
    term = Terminal()
    keyboard = Keyboard(board)
    serial, shown, help_text = "", None, ""
    with term.fullscreen(), term.cbreak(), term.hidden_cursor():
        last = time.monotonic()
        try:
            while True:
                key = term.inkey(timeout=max(0, last + _FRAME_S - time.monotonic()))
                name = (key.name if key.is_sequence and key.name else str(key)).lower()
                if name in ("q", "key_escape"):
                    return
                keyboard.strike(name)
                now = time.monotonic()
                board.run(min((now - last) * 1000, _LONGEST_STEP_MS))
                last = now
                serial = (serial + board.drain().printed)[-2000:]
                help_text = controls(board.screen) or help_text
                status = f"error: {board.error}" if board.error else help_text
                view = (board.screen, status, serial, term.width, term.height)
                if view != shown:
                    shown = view
                    _paint(term, _lines(term, title, board.screen, status, serial))
        except KeyboardInterrupt:
            return


def _paint(term: Terminal, lines: Iterator[str]) -> None:
    rows = [term.truncate(line, term.width - 1) + term.clear_eol for line in lines]
    sys.stdout.write(term.home + "\n".join(rows[: term.height]) + term.clear_eos)
    sys.stdout.flush()


def _lines(term: Terminal, title: str, screen: Screen, status: str, serial: str) -> Iterator[str]:
    yield term.bold(f" {printable(title)}")
    keys = [f"   {term.bold(key.ljust(11))} {does}" for key, does in KEYS]
    for index, row in enumerate(_led_rows(term, screen)):
        yield f" {row}{keys[index - 1] if 0 < index <= len(keys) else ''}"
    yield from (f" {line}" for line in term.wrap(printable(status), max(20, term.width - 3))[:4])
    yield from (f" | {printable(line)}" for line in serial.splitlines()[-_SERIAL_LINES:])


def _led_rows(term: Terminal, screen: Screen) -> Iterator[str]:
    paper = term.on_color_rgb(*BOARD_COLOUR)
    yield paper + " " * 32 + term.normal
    for y in range(5):
        for half in (0, 1, 2):
            leds = (_led(term, screen.pixel(x, y), half) for x in range(5))
            yield paper + "  " + "".join(f"{led}{paper}  " for led in leds) + term.normal


def _led(term: Terminal, level: int, line: int) -> str:
    """One of an LED's three lines of text; the third is the gap below it."""
    if line == 2:
        return "    "
    if not term.number_of_colors:
        return str(level) * 4 if level else " .. " if line else "    "
    # With fewer colours than levels, the digit tells neighbouring levels apart.
    digit = level and line and term.number_of_colors < 1 << 24
    return str(term.on_color_rgb(*LED_COLOURS[level]) + (f"  {level} " if digit else "    "))
