"""Watches a program through its board's debugger, so that it costs a real board nothing."""

import contextlib
import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from types import FrameType, FunctionType
from typing import Literal, NamedTuple

from bitarcade.board import Board
from bitarcade.frontends.classroom.inspecting import drawings, tables, variables
from bitarcade.frontends.classroom.inspecting.decisions import Decision
from bitarcade.frontends.classroom.inspecting.listing import Listing, name_on_board
from bitarcade.frontends.classroom.inspecting.markers import Marker
from bitarcade.frontends.classroom.inspecting.names import names_in
from bitarcade.frontends.classroom.inspecting.world import describe_picture, describe_world
from bitarcade.frontends.classroom.messages import Json
from bitarcade.hexes.storage import MAIN

StopAt = Literal["", "breakpoint", "line", "any line"]

_PROGRAM = (MAIN, "<module>")
_WAIT = ("controls.py", "wait")
_MARKS_MS = 500  # How long a decision stays drawn on the world.
_CURRENT_MS = 1500  # How long it counts as current, if nothing has happened to outdate it.
_JUST_NOW_MS = 20  # A decision as new as this is not outdated by a point, or by the program's end.
_MOST_EVENTS = 20_000  # In one slice. More is a runaway loop, which watching would only slow.
_DEEPEST = 100  # Calls. No board gets so far, and watching needs stack of its own.
_MOST_CALLS = 8
_MOST_DECISIONS = 6
_UNDRAWN = "nothing is drawn, as this line lacks the number or sprite that its `# page:` needs."
_NO_TABLE = (
    "no table is shown. Its `# page:` must name two variables: a list or dictionary of up to "
    f"{tables.MOST_ROWS} rows, and the row in use. Each row needs the same columns of numbers, "
    f"up to {tables.MOST_COLUMNS}, and `means` needs a heading for each."
)


class Event(NamedTuple):
    """A line marked as a 'point' or a 'miss' has run."""

    ms: float
    marker: Marker


@dataclass
class Seen:
    """What watching has shown so far."""

    world: Json | None = None
    decisions: tuple[Json, ...] = ()
    tallies: dict[str, str] = field(default_factory=dict)
    """The values of the variables that marked lines set."""
    event: Event | None = None
    """The latest."""


class Inspector:
    def __init__(self, board: Board, listing: Listing) -> None:
        assert board.debugger
        self.seen = Seen()
        self.decided = 0
        """How many decisions have been seen."""
        self.notices = [
            f"{source.name}, line {line}: this `# page:` comment is not understood. "
            "Give a line just one, such as `# page: point` or `decision means up, stay, down`."
            for source in listing.sources
            for line, marker in source.markers.items()
            if marker.kind == "unknown"
        ]
        self.tilted_ms = -1.0
        """When `tilt()` last found the board tilted."""
        self._board = board
        self._debugger = board.debugger
        self._listing = listing
        self._stop: Callable[[], None] | None = None
        self._stop_at: StopAt = ""
        self._stop_in_library = False
        self._stopped_at: FrameType | None = None
        self._looped = False
        self._suspended = False
        self._events = 0
        self._calls: dict[FrameType, Decision] = {}

    @property
    def decides(self) -> bool:
        """Whether the program has a decision function, marked or picked on the page."""
        markers = (one for source in self._listing.sources for one in source.markers.values())
        return bool(self._listing.watched) or any(one.kind == "decision" for one in markers)

    def prepare(self, stop: Callable[[], None], at: StopAt) -> None:
        """Call before each run of the board. Stopping at lines also stops at breakpoints."""
        self._stop, self._stop_at, self._events = stop if at else None, at, 0
        self._stop_in_library = at == "any line"
        if self._suspended:
            self._debugger.hook = None
        elif self._debugger.hook is None and not self._too_deep():
            self._debugger.hook = self._on_trace_event

    def suspend(self) -> None:
        """Stop watching, so that the board runs at full speed."""
        self._suspended = True
        self._calls.clear()

    def resume(self, seen: Seen) -> None:
        self._suspended = self._looped = False
        self.seen = replace(seen)

    def ticked(self, leds_changed: bool) -> bool:
        """Whether the game loop has come round since last asked, or the LEDs changed outside it."""
        looped, self._looped = self._looped, False
        if not looped and (not leds_changed or _WAIT in map(_place, self._debugger.stack())):
            return False
        frames = self._game_frames()
        self._read_tallies(frames)
        if not (world := self.seen.world) or "picture" in world:
            self.seen.world = describe_picture(frames, self._debugger.screen, world) or world
        now = self._board.now_ms
        self._outdate(now - _CURRENT_MS)
        self.seen.decisions = tuple(
            {**card, "marks": []} if card["marks"] and card["ms"] < now - _MARKS_MS else card
            for card in self.seen.decisions
        )
        return True

    def where(self) -> Json:
        """The line that the program is on, if any, and its variables, innermost call first."""
        in_library = self._stopped_at is not None and self._stop_in_library
        frames = self._debugger.stack()[::-1] if in_library else self._game_frames()
        places = [(frame, source) for frame in frames if (source := self._listing.of(frame))]
        scopes = [
            (f"{frame.f_code.co_name}()", variables.of_function(frame))
            for frame, _ in places[:_MOST_CALLS]
            if frame.f_locals is not frame.f_globals
        ]
        # A file keeps its globals between two event handlers, and after the program has ended.
        files = {source: frame.f_globals for frame, source in places}
        for name, module in self._debugger.modules.items():
            source = self._listing.named(MAIN if name == "__main__" else f"{name}.py")
            if source and not source.library:
                files.setdefault(source, vars(module))
        scopes += [(one.name, variables.of_file(names, one)) for one, names in files.items()]
        return {
            "path": places[0][1].file.path if places else None,
            "line": places[0][0].f_lineno if places else None,
            "next": self._stopped_at is not None,
            "scopes": [{"title": title, "values": values} for title, values in scopes if values],
        }

    def _on_trace_event(self, frame: FrameType, event: str, value: object) -> None:
        self._events += 1
        if self._events > _MOST_EVENTS or (event == "call" and self._too_deep()):
            self._debugger.hook = None
            self._calls.clear()
        elif event == "line":
            if decision := self._calls.get(frame):
                self._draw(decision, frame, decision.line)  # That line has now set its variable.
                decision.line = frame.f_lineno
                decision.ran.add(frame.f_lineno)
            if self._stop:
                self._before_line(frame, self._stop)
            if (marker := self._marker(frame, frame.f_lineno)) and marker.kind in ("point", "miss"):
                self.seen.event = Event(self._board.now_ms, marker)
                self._outdate(self._board.now_ms - _JUST_NOW_MS)
        elif event == "call":
            self._called(frame)
        else:
            # A pupil's function may share a name with one of ours and be nothing like it.
            with contextlib.suppress(AttributeError, LookupError, TypeError, ValueError):
                self._returned(frame, value)

    def _too_deep(self) -> bool:
        return len(self._debugger.stack()) > _DEEPEST

    def _before_line(self, frame: FrameType, stop: Callable[[], None]) -> None:
        source = self._listing.of(frame)
        if not source:
            return
        stepped = self._stop_at != "breakpoint" and (self._stop_in_library or not source.library)
        at_breakpoint = (source, frame.f_lineno) in self._listing.breakpoints
        if at_breakpoint or (stepped and source.shows(frame)):
            self._stop_in_library |= source.library
            self._stopped_at = frame
            stop()
            self._stopped_at = None

    def _called(self, frame: FrameType) -> None:
        place = _place(frame)
        if place == _WAIT:
            self._looped = True
        elif place == ("scores.py", "game_over"):
            self._outdate(math.inf)
        elif place == _PROGRAM:
            self.seen = Seen(event=self.seen.event)
            self._calls.clear()
        elif (caller := frame.f_back) and (decision := self._decision(frame, caller)):
            self._calls[frame] = decision
            self._draw(decision, caller, caller.f_lineno)

    def _decision(self, frame: FrameType, caller: FrameType) -> Decision | None:
        """None unless the function was picked on the page, or its `def` or this call is marked."""
        source = self._listing.of(frame)
        function = source.functions.get(frame.f_code.co_firstlineno) if source else None
        if not source or not function or function.node.name != frame.f_code.co_name:
            return None
        declared = []
        match self._marker(frame, function.node.lineno):
            case Marker("decision", [], meanings=meanings):
                declared.append(meanings)
        match self._marker(caller, caller.f_lineno):
            case Marker("decision", [name], meanings=meanings):
                called = caller.f_locals.get(name, caller.f_globals.get(name))
                if isinstance(called, FunctionType) and called.__code__ is frame.f_code:
                    declared.append(meanings)
        if declared or (source.file.own and function.node.name == self._listing.watched):
            return Decision(frame, function, next(filter(None, declared), []))
        return None

    def _marker(self, frame: FrameType, line: int) -> Marker | None:
        source = self._listing.of(frame)
        return source.markers.get(line) if source else None

    def _draw(self, decision: Decision, frame: FrameType, line: int) -> None:
        marker = self._marker(frame, line)
        if marker and marker.kind == "table":
            decision.table = tables.describe_table(marker, frame.f_globals | dict(frame.f_locals))
            if not decision.table:
                self._notify(frame, line, _NO_TABLE)
        elif marker and marker.kind in drawings.KINDS:
            if drawing := drawings.draw(marker, frame.f_globals | dict(frame.f_locals)):
                decision.drawings.append(drawing)
            else:
                self._notify(frame, line, _UNDRAWN)

    def _notify(self, frame: FrameType, line: int, words: str) -> None:
        if (notice := f"{name_on_board(frame)}, line {line}: {words}") not in self.notices:
            self.notices.append(notice)

    def _returned(self, frame: FrameType, value: object) -> None:
        place = _place(frame)
        if place == _PROGRAM:
            self._outdate(self._board.now_ms - _JUST_NOW_MS)
        elif place == ("loop.py", "draw"):
            frames = self._game_frames()
            self.seen.world = describe_world(frame.f_locals, frames, self._names(), self.seen.world)
            self._read_tallies(frames)
        elif place == ("tilt.py", "tilt") and value != (0, 0):
            self.tilted_ms = self._board.now_ms
        if decision := self._calls.pop(frame, None):
            self._draw(decision, frame, decision.line)
            card = {**decision.card(value, self._names()), "ms": self._board.now_ms}
            cards = {one["title"]: one for one in (*self.seen.decisions, card)}
            self.seen.decisions = tuple(cards.values())[-_MOST_DECISIONS:]
            self.decided += 1

    def _read_tallies(self, frames: list[FrameType]) -> None:
        """`frames` are the game's, innermost first, and the innermost's value wins. Scores lead."""
        tallies = {
            marker.variable: variables.short(scope[marker.variable])
            for frame in reversed(frames)
            if (source := self._listing.of(frame))
            for marker in sorted(source.markers.values(), key=lambda one: one.kind == "show")
            for scope in (frame.f_globals, frame.f_locals)
            if marker.kind in ("point", "miss", "show") and marker.variable in scope
        }
        self.seen.tallies = tallies or self.seen.tallies

    def _outdate(self, before_ms: float) -> None:
        self.seen.decisions = tuple(
            {**card, "past": True, "marks": []} if card["ms"] < before_ms else card
            for card in self.seen.decisions
        )

    def _names(self) -> dict[int, str]:
        return names_in(self._game_frames(), self._listing)

    def _game_frames(self) -> list[FrameType]:
        """Innermost first."""
        frames = reversed(self._debugger.stack())
        return [one for one in frames if (source := self._listing.of(one)) and not source.library]


def _place(frame: FrameType) -> tuple[str, str]:
    return name_on_board(frame), frame.f_code.co_name
