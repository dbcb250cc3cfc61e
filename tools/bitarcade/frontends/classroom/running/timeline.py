"""One branch of a run's history: its inputs, its ticks, and how far it has got."""

import copy

from bitarcade.frontends.classroom.running.history import History
from bitarcade.frontends.classroom.running.recording import Change, Recording
from bitarcade.frontends.classroom.running.run import Run
from bitarcade.frontends.classroom.running.taps import Taps

_LONGEST_TICK_MS = 1000

_MENU_HOLD_MS = 1500
_BROWSE_MS = 200


class Timeline:
    def __init__(self, recording: Recording, history: History, end_ms: int = 0) -> None:
        self.recording = recording
        self.history = history
        self.end_ms = end_ms
        """How far it has ever got. Before this, the inputs are settled."""
        self.tick_ms = 0
        """When the boards last ticked."""
        self._taps = Taps(recording)

    def fork(self, ms: int, shown_ms: int) -> "Timeline":
        """A copy with no inputs from `ms` on, no ticks after `shown_ms`, and no control down."""
        recording = copy.deepcopy(self.recording)
        recording.cut(ms)
        other = Timeline(recording, self.history.until(shown_ms), ms)
        other.tick_ms = self.tick_ms
        return other

    def add(self, ms: int, change: Change, run: Run) -> None:
        self._taps.add(max(ms, self.end_ms), change, run)

    def end_menu_hold(self, run: Run) -> None:
        """Let go of A and B once they have been down long enough to go back to the menu."""
        until = max(self.end_ms, run.open_ms) + _MENU_HOLD_MS
        for button in "AB":
            self.recording.add(until, Change(0, button, False))

    def choose_from_menu(self, place: int, run: Run) -> None:
        for count, button in enumerate("A" * place + "B"):
            for board in range(len(run.boards)):
                for down in (True, False):
                    self.recording.add(run.ms + count * _BROWSE_MS, Change(board, button, down))

    def reach(self, ms: int) -> None:
        self.end_ms = max(self.end_ms, ms)

    def note_tick(self, run: Run) -> bool:
        """A tick is a turn of the game loop or, where none can be seen, a change of the LEDs."""
        self.reach(run.ms)
        if run.ms >= self.end_ms:
            self._taps.record_due(run.open_ms, run)
        ticked = run.inspector.ticked(run.changed) if run.inspector else run.changed
        over = run.stories[0].over
        ticked |= over is not None and over.ms == run.ms
        if not ticked and run.ms < self.tick_ms + _LONGEST_TICK_MS:
            return False
        self.tick_ms = run.ms
        if run.ms > self.history.last.ms:
            self.history.add(run.view_to_keep())
        return True
