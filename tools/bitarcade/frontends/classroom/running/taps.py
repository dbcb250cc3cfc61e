"""Makes one tap of an arrow one move. A board latches a button press but not a tilt, so a tapped
tilt is held until the program has read the accelerometer once."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field

from bitarcade.board.inputs import CONTROLS, TILT
from bitarcade.frontends.classroom.running.recording import Change, Recording
from bitarcade.frontends.classroom.running.run import Run

# Where that read cannot be traced, as on the firmware, a change of the LEDs is the only sign.
_USUAL_MS = 400  # How often ghost and football read it.
_ANSWER_MS = 60  # A picture that comes sooner was drawn before the tilt could be felt.
_LONGEST_MS = 600  # Longer than universe's slowest tick.
_MOST_WAITING = 8


@dataclass
class _Tilt:
    began_ms: int | None = None
    waiting: deque[bool] = field(default_factory=deque)
    """Ups and downs that are yet to be recorded."""


class Taps:
    """Passes changes on to the recording, each when it is due."""

    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self._tilts: dict[tuple[int, str], _Tilt] = {}

    def add(self, ms: int, change: Change, run: Run) -> None:
        if CONTROLS.get(change.control) is not TILT:
            self._recording.add(ms, change)
            return
        waiting = self._tilts.setdefault(change[:2], _Tilt()).waiting
        if not change.down or len(waiting) < _MOST_WAITING:
            waiting.append(change.down)
        self.record_due(ms, run)

    def record_due(self, ms: int, run: Run) -> None:
        for (board, control), tilt in self._tilts.items():
            for down in _due(tilt, ms, run, board):
                at = self._recording.add(ms, Change(board, control, down))
                tilt.began_ms = at if down else None


def _due(tilt: _Tilt, ms: int, run: Run, board: int) -> Iterator[bool]:
    while tilt.waiting:
        if tilt.began_ms is not None and not _noticed(tilt.began_ms, ms, run, board):
            return
        yield tilt.waiting.popleft()


def _noticed(began_ms: int, ms: int, run: Run, board: int) -> bool:
    if board == 0 and run.inspector and run.inspector.tilted_ms >= began_ms:
        return True
    answered = run.outputs[board].story.scroll.ms >= began_ms + _ANSWER_MS
    return ms >= began_ms + (_USUAL_MS if answered else _LONGEST_MS)
