"""Plays, pauses, steps and rewinds a run.

Rewinding shows a remembered View at once. Meanwhile the boards go to its checkpoint or, on the
stubs, to power-on, and are given the recorded inputs until they reach that time. That works because
the same inputs always give the same run.
"""

import contextlib
import time
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bitarcade.board import BLANK
from bitarcade.board.inputs import CONTROLS, GESTURE, PRESS, TILT, TOUCH
from bitarcade.board.room import SLICE_MS
from bitarcade.bundling import Bundle
from bitarcade.errors import BitarcadeError
from bitarcade.frontends.classroom.messages import Json
from bitarcade.frontends.classroom.running.best_scores import scores_on
from bitarcade.frontends.classroom.running.recording import Change, Recording
from bitarcade.frontends.classroom.running.run import Run, Setup, View
from bitarcade.frontends.classroom.running.timeline import Timeline

STEPS = ("tick", "decision", "line", "any line")
HISTORY_TICKS = 3000
LONGEST_STEP_MS = 5000

_TURN_SECONDS = 0.01  # The longest that commands wait while the boards run.
_SETTLE_SECONDS = 0.2  # A slider that is being dragged should not restart the boards each time.
_MOST_LAG_MS = 200  # A laptop that lags by more does not try to catch up.
_MOST_WAITING_STEPS = 4
_DETAIL_SECONDS = 0.1
_METER_SECONDS = 1.0


class _UndoPoint(NamedTuple):
    """A run as it was before a press in its past took over, at `ms`."""

    ms: int
    timeline: Timeline


class Playback:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._run = Run(setup, Recording())
        self._timeline = Timeline(self._run.recording, self._run.view_to_keep(), HISTORY_TICKS)
        self._diverged = False  # Whether the boards have run on inputs that were then undone.
        self._undo_point: _UndoPoint | None = None
        self._scores = setup.scores
        self._note: str | None = None
        self._will_wait = self._waiting = False
        self._menu_place: int | None = None
        self._goal: View | None = None
        self._settled_at = 0.0
        self._steps: deque[Iterator[None]] = deque()
        self._playing = False
        self._clock = 0.0
        self._lag_ms = 0.0
        self._polled: Json = {"where": None, "meters": ()}
        self._details_due = self._meters_due = 0.0
        for board, settings in enumerate(setup.settings):
            for name, value in settings.items():
                self.slide(board, name, value)

    @property
    def ms(self) -> int:
        return self._goal.ms if self._goal else self._run.ms

    @property
    def idle_seconds(self) -> float:
        if self._goal:
            return max(0, self._settled_at - time.monotonic())
        if self._steps or (self._playing and self._lag_ms >= SLICE_MS):
            return 0
        return SLICE_MS / 1000 if self._playing else 1

    @property
    def scores(self) -> tuple[bytes, ...]:
        """Each board's best scores, as they were when the run had got furthest."""
        self._keep_scores()
        return self._scores

    def wait_for_player(self) -> None:
        """Pause a game that could be lost at its first picture, until a control is worked."""
        self._will_wait = self._run.can_be_lost

    def open_from_menu(self, place: int) -> None:
        """Once every board shows its menu, start the game at this place in it."""
        self._menu_place = place

    def play(self, playing: bool) -> None:
        self._playing, self._waiting, self._note = playing, False, None
        self._steps.clear()
        self._clock, self._lag_ms = time.monotonic(), 0
        self._settled_at = 0
        self._details_due = self._meters_due = 0

    def act(self, change: Change) -> None:
        """Work a control. In the past, a press takes over, and the old future is set aside."""
        ms = self._goal.ms if self._goal else self._run.open_ms
        if change.down:
            self._will_wait, self._note = False, None
            if self._waiting:
                self.play(True)
        if change.down and ms < self._timeline.end_ms:
            if unused := _never_read(self._setup.program, change.control):
                self._note = f"This program never reads {unused}, so nothing has changed."
                return
            self._undo_point = _UndoPoint(ms, self._timeline)
            self._follow(self._timeline.fork(ms, self.ms))
        self._timeline.add(ms, change, self._run)

    def slide(self, board: int, name: str, value: int) -> None:
        """Move a sensor's slider, if the board has it."""
        sliders = self._run.sliders[board] if board in range(len(self._run.boards)) else []
        if any(one["name"] == name and one["low"] <= value <= one["high"] for one in sliders):
            self.act(Change(board, name, True, value=value))

    @property
    def settings(self) -> tuple[dict[str, int], ...]:
        ms = self._goal.ms if self._goal else self._run.open_ms
        return tuple(self._timeline.recording.settings(ms, n) for n in range(len(self._run.boards)))

    def csv(self, board: int) -> str:
        return (self._goal or self._run.view()).outputs[board].table.as_csv().decode()

    def hold_for_menu(self) -> None:
        """Hold A+B for as long as it takes to go back to the menu."""
        for button in "AB":
            self.act(Change(0, button, True))
        self._timeline.end_menu_hold(self._run)

    def undo_take_over(self) -> None:
        """Go back to where the last press in the past was made, with the old future ahead."""
        if future := self._undo_point:
            self._undo_point = None
            old = future.timeline
            self._follow(old.fork(old.end_ms, old.end_ms))
            self.seek(future.ms)
            self._diverged = True

    def step(self, to: str) -> None:
        self._playing = self._will_wait = self._waiting = False
        self._note = None
        if to == "tick" and self._goal and self._goal is not self._timeline.last:
            self.seek(self._timeline.next(self.ms).ms)
        elif (to == "tick" or self._run.inspector) and len(self._steps) < _MOST_WAITING_STEPS:
            self._steps.append(self._step(to))

    def back(self) -> None:
        self.seek(self.ms - (not self._run.mid_slice or self._goal is not None))

    def seek(self, ms: int) -> None:
        """Pause at the last tick up to this time."""
        self.play(False)
        self._keep_scores()
        self._will_wait = False
        self._goal = self._timeline.at(ms)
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
            self._lag_ms = min(self._lag_ms + elapsed * 1000 * speed, _MOST_LAG_MS)
            while self._lag_ms >= SLICE_MS and time.monotonic() < until:
                self._lag_ms -= SLICE_MS
                if self._run.advance("breakpoint"):
                    self.play(False)
                    self._will_wait = False
                    break
                self._timeline.note_tick(self._run)
                if self._run.changed:
                    self._open()
                    break
        else:
            while self._steps and time.monotonic() < until:
                if next(self._steps[0], True):
                    self._steps.popleft()
                    self._details_due = self._meters_due = 0

    def state(self) -> Json:
        run, goal = self._run, self._goal
        view = goal or run.view(running=self._playing)
        outputs = view.outputs
        held: object = view.held
        if view.ms >= self._timeline.end_ms and not self._playing:
            held = [self._timeline.recording.waiting(view.ms, n) for n in range(len(run.boards))]
        return {
            "screens": view.screens,
            "ended": view.ended,
            "world": view.seen.world,
            "decisions": view.seen.decisions,
            "tallies": view.seen.tallies,
            "serial": tuple(one.serial for one in outputs),
            "crashes": tuple(one.crash for one in outputs),
            "crash": next((one.crash for one in outputs if one.crash), None),
            "sliders": run.sliders,
            "settings": self.settings,
            "stories": [one.story.for_page() for one in outputs],
            "wired": [one.wired.for_page() for one in outputs],
            "marks": self._timeline.marks,
            "note": self._note,
            "tookOver": self._undo_point and self._undo_point.ms,
            "waiting": self._waiting,
            "decides": bool(run.inspector and run.inspector.decides),
            **self._poll(view),
            "held": held,
            "playing": self._playing,
            "debugger": run.inspector is not None,
            "stepping": bool(self._steps),
            "catchingUp": goal and (100 * run.ms // goal.ms if run.ms < goal.ms else 0),
            "hz": tuple(one.hz for one in outputs) if self._playing and not goal else (),
            "notices": [
                text for one in (*run.boards, run.inspector) if one for text in one.notices
            ],
        }

    def close(self) -> None:
        self._run.close()

    def _poll(self, view: View) -> Json:
        """State that is read less often, because it changes constantly or is slow to read."""
        now, timeline, polled = time.monotonic(), self._timeline, self._polled
        if self._goal or now >= self._details_due:
            self._details_due = now + _DETAIL_SECONDS
            polled["time"] = (timeline.first.ms, view.ms, timeline.end_ms, timeline.slider_end())
            polled["tables"] = [one.table.for_page() for one in view.outputs]
            if not self._goal and self._run.inspector:
                polled["where"] = self._run.inspector.where()
        if not self._goal and now >= self._meters_due:
            with contextlib.suppress(BitarcadeError):  # A file may be half written just now.
                polled["meters"] = self._run.meters()
            self._meters_due = time.monotonic() + _METER_SECONDS
        return polled

    def _follow(self, timeline: Timeline) -> None:
        self._timeline, self._run.recording = timeline, timeline.recording
        self._details_due = self._meters_due = 0

    def _keep_scores(self) -> None:
        if self._run.ms >= self._timeline.end_ms:
            with contextlib.suppress(BitarcadeError):  # A file may be half written just now.
                self._scores = tuple(map(scores_on, self._run.boards))

    def _open(self) -> None:
        """Once the boards show a picture, pause for the player or start the chosen menu game."""
        run = self._run
        if self._will_wait and all(board.screen != BLANK for board in run.boards):
            self.play(False)
            self._will_wait, self._waiting = False, True
        if self._menu_place is not None and all(one.story.in_menu for one in run.outputs):
            self._timeline.choose_from_menu(self._menu_place, run)
            self._menu_place = None

    def _catch_up(self, goal: View, until: float) -> None:
        must_rewind, self._diverged = self._diverged or self._run.open_ms > goal.ms, False
        if goal.checkpoint and (must_rewind or self._run.ms < goal.checkpoint.view.ms):
            self._run.go_to(goal.checkpoint)
        elif must_rewind:
            self._run.close()
            self._run = Run(self._setup, self._timeline.recording)
        run = self._run
        if run.inspector:
            run.inspector.suspend()
        while run.ms < goal.ms:
            run.advance()
            if time.monotonic() > until:
                return
        if run.inspector:
            run.inspector.resume(goal.seen)
        self._goal, self._timeline.tick_ms, self._lag_ms = None, goal.ms, 0
        self._details_due = self._meters_due = 0

    def _step(self, to: str) -> Iterator[None]:
        """Yields after each slice, so that a long step keeps no command waiting."""
        run, start = self._run, self._run.ms
        count = run.inspector and run.inspector.decided
        while run.ms < start + LONGEST_STEP_MS:
            if to.endswith("line"):
                if run.advance("line" if to == "line" else "any line") or run.boards[0].finished:
                    break
                self._timeline.note_tick(run)
            elif run.advance("breakpoint"):
                break
            else:
                decided = run.inspector and run.inspector.decided != count
                ticked = self._timeline.note_tick(run)
                if ticked and (to == "tick" or decided or self._ends_search(start)):
                    break
                if to == "decision" and (run.boards[0].error or run.boards[0].finished):
                    self._note = None if run.boards[0].error else "The program has finished."
                    break
            yield
        else:
            if to == "decision":
                self._note = f"No decision was made in {LONGEST_STEP_MS // 1000} seconds."
        self._timeline.reach(run.ms)

    def _ends_search(self, start_ms: int) -> bool:
        """Whether a miss or a game over ends a step to the next decision. Sets the note if so."""
        over = self._run.outputs[0].story.over
        mark = next((one for one in self._timeline.marks if one.ms == self._run.ms), None)
        if mark and mark.kind == "over":
            self._note = "Missed: the game ended before another decision."
        elif mark and mark.kind == "miss":
            self._note = f"Missed: {mark.words}."
        elif over and over.waits and not self._timeline.recording.waiting(start_ms, 0):
            self._note = "The game is over. Press A+B, then Decision."
        return self._note is not None


def _never_read(built: Bundle | Path, control: str) -> str | None:
    """What to call this control, if the program is sure never to read it."""
    if control not in CONTROLS or isinstance(built, Path) or built.program.uses.dynamic:
        return None
    uses = built.program.uses
    used, words = {
        PRESS: (uses.buttons, "the buttons"),
        TOUCH: (uses.touch, "the pins or the logo"),
        TILT: (uses.motion, "a tilt"),
        GESTURE: (uses.motion, "a shake"),
    }[CONTROLS[control]]
    return None if used else words
