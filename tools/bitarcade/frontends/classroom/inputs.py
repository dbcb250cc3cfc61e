"""Every press, touch and tilt of a run, by virtual time, so that the run can be played again."""

from collections import defaultdict
from typing import NamedTuple

from bitarcade.board import Board, motion
from bitarcade.board.base import PINS, PRESS_MS
from bitarcade.board.room import SLICE_MS

_BUTTONS = ("A", "B")
_TILTS = ("left", "right", "up", "down")
_SHAKE = "shake"

CONTROLS = {
    **dict.fromkeys((*_BUTTONS, *PINS, _SHAKE), PRESS_MS),
    **dict.fromkeys(_TILTS, 500),  # A tilt is not remembered, so it must outlast a slow tick.
}
"""Each control, and the fewest virtual milliseconds that a tap holds it for."""

SERIAL = "serial"

_GAP_MS = 60  # The firmware takes a shorter gap between two presses for a bouncing switch.


class Change(NamedTuple):
    board: int
    control: str
    down: bool
    typed: str = ""
    """For the SERIAL control, a line of text."""


class Recording:
    """Changes, each at the start of a slice. Some may lie ahead of the board."""

    def __init__(self) -> None:
        self._changes: defaultdict[int, list[Change]] = defaultdict(list)
        self._latest: dict[tuple[int, str], tuple[int, bool]] = {}

    def at(self, ms: int) -> list[Change]:
        return self._changes.get(ms, [])

    def add(self, ms: int, change: Change) -> None:
        """Record a change at `ms`, or as soon after as the board is sure to notice it."""
        since, down = self._latest.get(change[:2], (-_GAP_MS, False))
        if change.control == SERIAL:
            self._changes[ms].append(change)
        elif change.down != down:
            ms = max(ms, since + (CONTROLS[change.control] if down else _GAP_MS))
            ms += -ms % SLICE_MS
            self._changes[ms].append(change)
            self._latest[change[:2]] = ms, change.down

    def cut(self, ms: int) -> None:
        """Forget everything from `ms` on, and let go of whatever was held then."""
        kept = sorted(item for item in self._changes.items() if item[0] < ms)
        self._changes = defaultdict(list, kept)
        self._latest = {
            one[:2]: (at, one.down) for at, made in kept for one in made if one.control != SERIAL
        }
        for board, control in list(self._latest):
            self.add(ms, Change(board, control, False))

    def waiting(self, ms: int, board: int) -> list[str]:
        """The controls that are down at `ms`, or that a tap has yet to finish with."""
        return [
            control
            for (number, control), (at, down) in self._latest.items()
            if number == board and (down or at > ms)
        ]


class Hands:
    """Works one board's controls."""

    def __init__(self, board: Board) -> None:
        self.held: tuple[str, ...] = ()
        self._board = board

    def apply(self, change: Change) -> None:
        _, control, down, typed = change
        if control == SERIAL:
            self._board.write_serial(typed.encode(errors="replace") + b"\r")
            return
        others = tuple(name for name in self.held if name != control)
        self.held = (*others, control) if down else others
        if control in _BUTTONS:
            (self._board.hold if down else self._board.release)(control)
        elif control in PINS:
            self._board.set_pin(control, 0 if down else None)
        elif control in _TILTS:
            self._board.set_acceleration(*self._reading())
        elif down:
            self._board.gesture(_SHAKE)

    def _reading(self) -> motion.Reading:
        """Two tilts make a diagonal. Of two opposite ones, the later wins."""
        x, y, z = motion.FLAT
        for name in self.held:
            if name in _TILTS:
                across, along, z = motion.tilt(name)
                x, y = across or x, along or y
        return x, y, z
