"""Every press, touch and tilt of a run, by virtual time, so that the run can be played again."""

from collections import defaultdict
from typing import NamedTuple

from bitarcade.board import Board, motion
from bitarcade.board.inputs import CONTROLS, PRESS_MS, TILT
from bitarcade.board.room import SLICE_MS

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

    def add(self, ms: int, change: Change) -> int:
        """Record a change at `ms`, or as soon after as the board can notice it, and say when."""
        since, down = self._latest.get(change[:2], (-_GAP_MS, False))
        if change.control == SERIAL:
            self._changes[ms].append(change)
        elif change.down != down:
            ms = max(ms, since + (PRESS_MS if down else _GAP_MS))
            ms += -ms % SLICE_MS
            self._changes[ms].append(change)
            self._latest[change[:2]] = ms, change.down
        return ms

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


class HeldControls:
    """Works one board's controls, and knows which are down."""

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
        kind = CONTROLS[control]
        if kind is TILT:
            self._board.set_acceleration(*self._reading())
        else:
            (kind.begin if down else kind.end)(self._board, control)

    def _reading(self) -> motion.Reading:
        """Two tilts make a diagonal. Of two opposite ones, the later wins."""
        x, y, z = motion.FLAT
        for name in self.held:
            if CONTROLS[name] is TILT:
                across, along, z = motion.TILTS[name]
                x, y = across or x, along or y
        return x, y, z
