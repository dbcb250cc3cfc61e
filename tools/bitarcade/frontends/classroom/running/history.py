"""The ticks that a run can be rewound to, and the moments that the slider marks."""

from bisect import bisect_right
from collections import deque
from typing import NamedTuple

from bitarcade.frontends.classroom.running.run import View

_MOST_IDLE_TICKS = 200
_MOST_MARKS = 200
_ENDING_MS = 6000  # Of a game over, the slider has room for this much: one pass of the score.


class Mark(NamedTuple):
    ms: int
    kind: str
    """'point', 'miss' or 'over'."""
    words: str


class History:
    """Ticks in which a message only repeats are kept apart, so they push no others out."""

    def __init__(self, first: View, most: int) -> None:
        self.marks: tuple[Mark, ...] = ()
        self._views = [first]
        self._idle: deque[int] = deque()
        self._most = most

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

    def slider_end(self, end_ms: int) -> int:
        over = self.last.stories[0].over
        return max(min(end_ms, over.ms + _ENDING_MS), self.first.ms) if over else end_ms

    def add(self, view: View) -> None:
        if mark := _mark(self.last, view):
            self.marks = (*self.marks, mark)[-_MOST_MARKS:]
        self._views.append(view)
        if not mark and all(caption.is_idle for caption in view.stories):
            self._idle.append(view.ms)
        if len(self._idle) > _MOST_IDLE_TICKS:
            del self._views[self._index(self._idle.popleft())]
        while len(self._views) - len(self._idle) > self._most:
            gone = self._views.pop(0).ms
            if self._idle and self._idle[0] == gone:
                self._idle.popleft()
            if self.marks and self.marks[0].ms == gone:
                self.marks = self.marks[1:]

    def until(self, ms: int) -> "History":
        """A copy that has forgotten what came after this time."""
        earlier = History(self.first, self._most)
        earlier._views = self._views[: self._index(ms) + 1]
        earlier._idle = deque(one for one in self._idle if one <= ms)
        earlier.marks = tuple(mark for mark in self.marks if mark.ms <= ms)
        return earlier

    def _index(self, ms: int) -> int:
        return max(0, bisect_right(self._views, ms, key=lambda view: view.ms) - 1)


def _mark(before: View, now: View) -> Mark | None:
    over, was_over = now.stories[0].over, before.stories[0].over
    if over and over.ms != (was_over and was_over.ms):
        return Mark(now.ms, "over", f"Game over, score {over.score}")
    if not now.event or now.event == before.event:
        return None
    kind, name = now.event.marker.kind, now.event.marker.variable
    return Mark(
        now.ms, kind, f"{name} = {now.tallies[name]}" if name in now.tallies else f"a {kind}"
    )
