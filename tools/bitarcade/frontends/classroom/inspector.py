"""Watches a program through its board's debugger, so that it costs a real board nothing."""

import contextlib
from collections.abc import Callable
from types import FrameType

from bitarcade.board import Board
from bitarcade.frontends.classroom import variables
from bitarcade.frontends.classroom.decisions import WATCHERS, RuleCall
from bitarcade.frontends.classroom.listing import Listing, name_on_board
from bitarcade.frontends.classroom.messages import Json
from bitarcade.frontends.classroom.world import describe_world
from bitarcade.hexes.storage import MAIN

_WAIT = ("controls.py", "wait")
_MARKS_MS = 500  # How long a decision stays drawn on the world.
_MOST_EVENTS = 20_000  # In one slice. More is a runaway loop, which watching would only slow.
_DEEPEST = 100  # Calls. No board gets so far, and watching needs stack of its own.
_MOST_CALLS = 8
_MOST_MEASURES = 12
_MOST_DECISIONS = 6


class Inspector:
    def __init__(self, board: Board, listing: Listing) -> None:
        assert board.debugger
        self.world: Json | None = None
        self.decisions: tuple[Json, ...] = ()
        self.decided = 0
        """How many decisions have been seen."""
        self._board = board
        self._debugger = board.debugger
        self._listing = listing
        self._stop: Callable[[], None] | None = None
        self._stop_in_library = False
        self._stopped_at: FrameType | None = None
        self._turned = False
        self._resting = False
        self._events = 0
        self._measures: list[tuple[object, object]] = []

    def prepare(self, stop: Callable[[], None] | None, in_library: bool) -> None:
        """Call before each run of the board. `stop` is called before each line, if given."""
        self._stop, self._stop_in_library, self._events = stop, in_library, 0
        if self._resting:
            self._debugger.hook = None
        elif self._debugger.hook is None and not self._too_deep():
            self._debugger.hook = self._see

    def rest(self) -> None:
        """Stop watching, so that the board runs at full speed."""
        self._resting = True

    def resume(self, world: Json | None, decisions: tuple[Json, ...]) -> None:
        self._resting = self._turned = False
        self.world, self.decisions = world, decisions

    def ticked(self, leds_changed: bool) -> bool:
        """Whether the game loop has come round since last asked, or the LEDs changed outside it."""
        turned, self._turned = self._turned, False
        return turned or (leds_changed and _WAIT not in map(_place, self._debugger.stack()))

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

    def _see(self, frame: FrameType, event: str, value: object) -> None:
        self._events += 1
        if self._events > _MOST_EVENTS or (event == "call" and self._too_deep()):
            self._debugger.hook = None
        elif event == "line":
            if self._stop:
                self._before_line(frame, self._stop)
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
        if source and (self._stop_in_library or not source.library) and source.shows(frame):
            self._stopped_at = frame
            stop()
            self._stopped_at = None

    def _called(self, frame: FrameType) -> None:
        place = _place(frame)
        if place == _WAIT:
            self._turned = True
            oldest = self._board.now_ms - _MARKS_MS
            self.decisions = tuple(
                {**card, "marks": []} if card["marks"] and card["ms"] < oldest else card
                for card in self.decisions
            )
        elif place == (MAIN, "<module>"):
            self.world, self.decisions = None, ()
        elif place[1] == "closest":
            self._measures = []

    def _returned(self, frame: FrameType, value: object) -> None:
        name, caller = frame.f_code.co_name, frame.f_back
        if name == "draw" and name_on_board(frame) == "loop.py":
            self.world = describe_world(frame.f_locals, self._game_frames(), self.world)
        elif name == "distance" and caller and caller.f_code.co_name == "closest":
            if len(self._measures) < _MOST_MEASURES:
                self._measures.append((caller.f_locals["sprite"], value))
        elif name in WATCHERS and (source := self._listing.of(frame)):
            call = RuleCall(frame, value, source, self._game_frames(), self._measures)
            card = {**WATCHERS[name](call), "function": name, "ms": self._board.now_ms}
            cards = {one["title"]: one for one in (*self.decisions, card)}
            self.decisions = tuple(cards.values())[-_MOST_DECISIONS:]
            self.decided += 1

    def _game_frames(self) -> list[FrameType]:
        """Innermost first."""
        frames = reversed(self._debugger.stack())
        return [one for one in frames if (source := self._listing.of(one)) and not source.library]


def _place(frame: FrameType) -> tuple[str, str]:
    return name_on_board(frame), frame.f_code.co_name
