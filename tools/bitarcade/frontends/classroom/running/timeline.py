"""One branch of a run's history: its inputs, the ticks that it can be rewound to, and its marks."""

from bisect import bisect_right
from collections import deque
from typing import NamedTuple

from bitarcade.frontends.classroom.running.recording import Change, Recording
from bitarcade.frontends.classroom.running.run import Run, View
from bitarcade.frontends.classroom.running.taps import Taps

_LONGEST_TICK_MS = 1000
_MENU_HOLD_MS = 1500
_BROWSE_MS = 200
_MOST_IDLE_TICKS = 200
_MOST_MARKS = 200
_ENDING_MS = 6000  # Of a game over, the slider has room for this much: one pass of the score.


class Mark(NamedTuple):
    ms: int
    kind: str
    """'point', 'miss' or 'over'."""
    words: str


class Timeline:
    """Ticks in which a message only repeats are kept apart, so they push no others out."""

    def __init__(self, recording: Recording, first: View, most: int) -> None:
        self.recording = recording
        self.end_ms = 0
        """How far it has ever got. Before this, the inputs are settled."""
        self.tick_ms = 0
        """When the boards last ticked."""
        self.marks: tuple[Mark, ...] = ()
        self._views = [first]
        self._idle: deque[int] = deque()
        self._most = most
        self._taps = Taps(recording)

    @property
    def first(self) -> View:
        return self._views[0]

    @property
    def last(self) -> View:
        return self._views[-1]

    def at(self, ms: int) -> View:
        """The last tick up to this time."""
        return self._views[self._index(ms)]

    def next(self, ms: int) -> View:
        return self._views[self._index(ms) + 1]

    def slider_end(self) -> int:
        over, end_ms = self.last.outputs[0].story.over, self.end_ms
        return max(min(end_ms, over.ms + _ENDING_MS), self.first.ms) if over else end_ms

    def fork(self, ms: int, shown_ms: int) -> "Timeline":
        """A copy with no inputs from `ms` on, no ticks after `shown_ms`, and no control down."""
        other = Timeline(self.recording.until(ms), self.first, self._most)
        other.end_ms, other.tick_ms = ms, self.tick_ms
        other._views = self._views[: self._index(shown_ms) + 1]
        other._idle = deque(one for one in self._idle if one <= shown_ms)
        other.marks = tuple(mark for mark in self.marks if mark.ms <= shown_ms)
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
        over = run.outputs[0].story.over
        ticked |= over is not None and over.ms == run.ms
        if not ticked and run.ms < self.tick_ms + _LONGEST_TICK_MS:
            return False
        self.tick_ms = run.ms
        if run.ms > self.last.ms:
            self._keep(run.view_to_keep())
        return True

    def _keep(self, view: View) -> None:
        if mark := _mark(self.last, view):
            self.marks = (*self.marks, mark)[-_MOST_MARKS:]
        self._views.append(view)
        if not mark and all(one.story.is_idle for one in view.outputs):
            self._idle.append(view.ms)
        if len(self._idle) > _MOST_IDLE_TICKS:
            del self._views[self._index(self._idle.popleft())]
        while len(self._views) - len(self._idle) > self._most:
            gone = self._views.pop(0).ms
            if self._idle and self._idle[0] == gone:
                self._idle.popleft()
            if self.marks and self.marks[0].ms == gone:
                self.marks = self.marks[1:]

    def _index(self, ms: int) -> int:
        return max(0, bisect_right(self._views, ms, key=lambda view: view.ms) - 1)


def _mark(before: View, now: View) -> Mark | None:
    over, was_over = now.outputs[0].story.over, before.outputs[0].story.over
    if over and over.ms != (was_over and was_over.ms):
        return Mark(now.ms, "over", f"Game over, score {over.score}")
    event, tallies = now.seen.event, now.seen.tallies
    if not event or event == before.seen.event:
        return None
    kind, name = event.marker.kind, event.marker.variable
    return Mark(now.ms, kind, f"{name} = {tallies[name]}" if name in tallies else f"a {kind}")
