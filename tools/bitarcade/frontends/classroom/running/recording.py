"""Every press, tilt and slider of a run, by virtual time, so that the run can be played again."""

from bisect import bisect_right
from collections import defaultdict
from typing import NamedTuple

from bitarcade.board import Board, motion
from bitarcade.board.inputs import CONTROLS, GESTURE, PRESS_MS, TILT
from bitarcade.board.room import SLICE_MS
from bitarcade.board.sensors import ANGLES, AXES

SERIAL = "serial"

_GAP_MS = 60  # The firmware takes a shorter gap between two presses for a bouncing switch.


class Change(NamedTuple):
    board: int
    control: str
    down: bool
    typed: str = ""
    """For the SERIAL control, a line of text."""
    value: int = 0
    """For a control that is one of the SENSORS, what it reads from now on."""


class Recording:
    """Changes, each at the start of a slice. Some may lie ahead of the board."""

    def __init__(self) -> None:
        self._changes: defaultdict[int, list[Change]] = defaultdict(list)
        self._latest: dict[tuple[int, str], tuple[int, bool]] = {}
        self._settings: defaultdict[tuple[int, str], list[tuple[int, int]]] = defaultdict(list)

    def at(self, ms: int) -> list[Change]:
        return self._changes.get(ms, [])

    def add(self, ms: int, change: Change) -> int:
        """Record a change at `ms`, or as soon after as the board can notice it, and say when."""
        since, down = self._latest.get(change[:2], (-_GAP_MS, False))
        if change.control not in CONTROLS:
            self._changes[ms].append(change)
            if change.control != SERIAL:
                self._settings[change[:2]].append((ms, change.value))
        elif change.down != down:
            ms = max(ms, since + (PRESS_MS if down else _GAP_MS))
            ms += -ms % SLICE_MS
            self._changes[ms].append(change)
            self._latest[change[:2]] = ms, change.down
        return ms

    def until(self, ms: int) -> "Recording":
        """A copy with nothing from `ms` on, which lets go of whatever was held then."""
        earlier = Recording()
        for at in sorted(at for at in self._changes if at < ms):
            for change in self._changes[at]:
                earlier.add(at, change)
        for board, control in list(earlier._latest):
            earlier.add(ms, Change(board, control, False))
        return earlier

    def settings(self, ms: int, board: int) -> dict[str, int]:
        """Where each slider that has been moved stands at `ms`."""
        return {
            name: values[given - 1][1]
            for (number, name), values in self._settings.items()
            if number == board and (given := bisect_right(values, ms, key=lambda one: one[0]))
        }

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
        self._resting = motion.FLAT
        self._shaken_until_ms: float | None = None

    def apply(self, change: Change) -> None:
        board, control = self._board, change.control
        if control == SERIAL:
            board.write_serial(change.typed.encode(errors="replace") + b"\r")
        elif control not in CONTROLS:
            board.set(control, change.value)
            if control in AXES + ANGLES:
                x, y, z = (board.settings[axis] for axis in AXES)
                self._resting = x, y, z
        else:
            others = tuple(name for name in self.held if name != control)
            self.held = (*others, control) if change.down else others
            self._work(control, change.down)

    def after_slice(self) -> None:
        if self._shaken_until_ms is not None and self._board.now_ms >= self._shaken_until_ms:
            self._shaken_until_ms = None
            self._board.set_acceleration(*self._reading())

    def _work(self, control: str, down: bool) -> None:
        """A shake has the board to itself, since a tilt in the middle would spoil its swings."""
        board, kind = self._board, CONTROLS[control]
        if kind not in (TILT, GESTURE):
            (kind.begin if down else kind.end)(board, control)
        elif self._shaken_until_ms is not None:
            return
        elif kind is TILT:
            board.set_acceleration(*self._reading())
        elif down:
            board.gesture(control)
            self._shaken_until_ms = board.now_ms + motion.GESTURES[control][-1][0]

    def _reading(self) -> motion.Reading:
        """Two tilts make a diagonal. Of two opposite ones, the later wins."""
        tilts = [motion.TILTS[name] for name in self.held if CONTROLS[name] is TILT]
        x, y, z = motion.FLAT if tilts else self._resting
        for across, along, upright in tilts:
            x, y, z = across or x, along or y, upright
        return x, y, z
