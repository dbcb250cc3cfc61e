"""Plays, pauses, steps and rewinds a run.

Rewinding shows a remembered View at once. Meanwhile fresh boards are given the recorded inputs
until they reach that time, which works because the same inputs always give the same run.
"""

import contextlib
import time
from bisect import bisect_right
from collections import deque
from collections.abc import Iterator
from typing import ClassVar

from bitarcade.board.room import SLICE_MS
from bitarcade.errors import BitarcadeError
from bitarcade.frontends.classroom.messages import Json
from bitarcade.frontends.classroom.recording import Change, Recording
from bitarcade.frontends.classroom.run import Run, Setup, View

STEPS = ("tick", "decision", "line", "any line")
HISTORY_TICKS = 3000
LONGEST_TICK_MS = 1000
LONGEST_STEP_MS = 5000

_TURN_SECONDS = 0.01  # The longest that commands wait while the boards run.
_SETTLE_SECONDS = 0.2  # A slider that is being dragged should not restart the boards each time.
_MOST_DEBT_MS = 200  # A laptop that falls further behind lets the time go.
_DETAIL_SECONDS = 0.1
_METER_SECONDS = 1.0
_MOST_WAITING_STEPS = 4


class Playback:
    NOTHING: ClassVar[Json] = {
        **dict.fromkeys(("world", "crash", "where", "catchingUp", "time")),
        **dict.fromkeys(("screens", "held", "serial", "decisions", "hz", "meters", "notices"), ()),
        **dict.fromkeys(("playing", "finished", "stepping"), False),
    }
    """`state`, for a tab with no program."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._recording = Recording()
        self._run = Run(setup, self._recording)
        self._history = deque([self._run.view()], maxlen=HISTORY_TICKS)
        self._tick_ms = 0
        self._end_ms = 0  # How far this run has ever got.
        self._goal: View | None = None
        self._settled_at = 0.0
        self._steps: deque[Iterator[None]] = deque()
        self._playing = False
        self._clock = 0.0
        self._debt_ms = 0.0
        self._details: Json = {"where": None, "meters": ()}
        self._details_due = self._meters_due = 0.0

    @property
    def ms(self) -> int:
        return self._goal.ms if self._goal else self._run.ms

    @property
    def idle_seconds(self) -> float:
        if self._goal:
            return max(0, self._settled_at - time.monotonic())
        if self._steps or (self._playing and self._debt_ms >= SLICE_MS):
            return 0
        return SLICE_MS / 1000 if self._playing else 1

    def play(self, playing: bool) -> None:
        self._playing = playing
        self._steps.clear()
        self._clock, self._debt_ms = time.monotonic(), 0
        self._details_due = self._meters_due = self._settled_at = 0

    def act(self, change: Change) -> None:
        """Work a control. In the past, a press takes over, and the old future is forgotten."""
        ms = self._goal.ms if self._goal else self._run.open_ms
        if change.down and ms < self._end_ms:
            self._recording.cut(ms)
            while len(self._history) > 1 and self._history[-1].ms > self.ms:
                self._history.pop()
            self._end_ms = ms
        self._recording.add(max(ms, self._end_ms), change)

    def step(self, to: str) -> None:
        self._playing = False
        if to == "tick" and self._goal and self._goal is not self._history[-1]:
            self.seek(self._history[self._index(self.ms) + 1].ms)
        elif (to == "tick" or self._run.inspector) and len(self._steps) < _MOST_WAITING_STEPS:
            self._steps.append(self._step(to))

    def back(self) -> None:
        self.seek(self.ms - (not self._run.mid_slice or self._goal is not None))

    def seek(self, ms: int) -> None:
        """Pause at the last tick up to this time."""
        self.play(False)
        self._goal = self._history[self._index(ms)]
        self._settled_at = time.monotonic() + _SETTLE_SECONDS

    def work(self, speed: float) -> None:
        """Run the boards for a moment, if there is anything to run them for."""
        now = time.monotonic()
        until = now + _TURN_SECONDS
        elapsed, self._clock = now - self._clock, now
        if self._goal:
            if now >= self._settled_at:
                self._catch_up(self._goal, until)
        elif self._playing:
            self._debt_ms = min(self._debt_ms + elapsed * 1000 * speed, _MOST_DEBT_MS)
            while self._debt_ms >= SLICE_MS and time.monotonic() < until:
                self._debt_ms -= SLICE_MS
                self._run.advance()
                self._note_tick()
                if self._run.changed:
                    break
        else:
            while self._steps and time.monotonic() < until:
                if next(self._steps[0], True):
                    self._steps.popleft()
                    self._details_due = self._meters_due = 0

    def state(self) -> Json:
        run, goal = self._run, self._goal
        view = goal or run.view(running=self._playing)
        held: object = view.held
        if view.ms >= self._end_ms and not self._playing:
            held = [self._recording.waiting(view.ms, n) for n in range(len(run.boards))]
        self._update_details()
        return {
            **{key: value for key, value in view._asdict().items() if key != "ms"},
            **self._details,
            "held": held,
            "playing": self._playing,
            "debugger": run.inspector is not None,
            "stepping": bool(self._steps),
            "catchingUp": goal and (100 * run.ms // goal.ms if run.ms < goal.ms else 0),
            "hz": tuple(run.hz) if self._playing and not goal else (),
            "notices": [notice for board in run.boards for notice in board.notices],
        }

    def close(self) -> None:
        self._run.close()

    def _update_details(self) -> None:
        """These change all the time or cost more to read, so a running board is asked less."""
        now, run = time.monotonic(), self._run
        if self._goal or now >= self._details_due:
            self._details_due = now + _DETAIL_SECONDS
            self._details["time"] = (self._history[0].ms, self.ms, self._end_ms)
            if not self._goal and run.inspector:
                self._details["where"] = run.inspector.where()
        if not self._goal and now >= self._meters_due:
            with contextlib.suppress(BitarcadeError):  # A file may be half written just now.
                self._details["meters"] = run.meters()
            self._meters_due = time.monotonic() + _METER_SECONDS

    def _index(self, ms: int) -> int:
        return max(0, bisect_right(self._history, ms, key=lambda view: view.ms) - 1)

    def _catch_up(self, goal: View, until: float) -> None:
        if self._run.open_ms > goal.ms:
            self._run.close()
            self._run = Run(self._setup, self._recording)
        run = self._run
        if run.inspector:
            run.inspector.rest()
        while run.ms < goal.ms:
            run.advance()
            if time.monotonic() > until:
                return
        if run.inspector:
            run.inspector.resume(goal.world, goal.decisions)
        self._goal, self._tick_ms, self._debt_ms = None, goal.ms, 0
        self._details_due = self._meters_due = 0

    def _step(self, to: str) -> Iterator[None]:
        """Yields after each slice, so that a long step keeps no command waiting."""
        run, start = self._run, self._run.ms
        count = run.inspector and run.inspector.decided
        while run.ms < start + LONGEST_STEP_MS:
            if to.endswith("line"):
                if run.advance_line(library=to == "any line") or run.boards[0].finished:
                    break
                self._note_tick()
            else:
                run.advance()
                decided = run.inspector and run.inspector.decided != count
                if self._note_tick() and (to == "tick" or decided):
                    break
            yield
        self._end_ms = max(self._end_ms, run.ms)

    def _note_tick(self) -> bool:
        """A tick is a turn of the game loop or, where none can be seen, a change of the LEDs."""
        run = self._run
        self._end_ms = max(self._end_ms, run.ms)
        ticked = run.inspector.ticked(run.changed) if run.inspector else run.changed
        if not ticked and run.ms < self._tick_ms + LONGEST_TICK_MS:
            return False
        self._tick_ms = run.ms
        if run.ms > self._history[-1].ms:
            self._history.append(run.view())
        return True
