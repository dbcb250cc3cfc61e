"""One run of a tab's boards from power-on, a slice of virtual time after another."""

import copy
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import NamedTuple

from greenlet import getcurrent, greenlet

from bitarcade.board import Board, Room, power_on
from bitarcade.board.events import Snapshot
from bitarcade.board.room import SLICE_MS
from bitarcade.board.start import program_on
from bitarcade.bundling import Bundle
from bitarcade.checking.advice import explain
from bitarcade.frontends.classroom.inspecting.inspector import Inspector, Seen, StopAt
from bitarcade.frontends.classroom.inspecting.listing import Listing
from bitarcade.frontends.classroom.messages import Json, problem
from bitarcade.frontends.classroom.running.best_scores import with_scores
from bitarcade.frontends.classroom.running.recording import HeldControls, Recording
from bitarcade.frontends.classroom.views.captions import Caption
from bitarcade.frontends.classroom.views.table import Table
from bitarcade.frontends.classroom.views.wiring import Wired
from bitarcade.frontends.outputs import servo_pins
from bitarcade.frontends.sliders import sliders_for
from bitarcade.hexes import storage
from bitarcade.models import FACTS

_SERIAL_CHARACTERS = 4000
_CHECKPOINT_MS = 400
_CHECKPOINT_TICKS = 2  # For each board. With the length of the history, this bounds their memory.


@dataclass(frozen=True)
class Setup:
    """With the inputs, this decides a whole run."""

    program: Bundle | Path
    listing: Listing
    on: tuple[str, ...]
    seed: int
    scores: tuple[bytes, ...] = ()
    """What an earlier run left in each board's file of best scores."""
    settings: tuple[dict[str, int], ...] = ()
    """Where an earlier run left each board's sliders."""


class Output(NamedTuple):
    """What one board has put out so far."""

    wired: Wired
    table: Table
    story: Caption = Caption()
    serial: str = ""
    crash: Json | None = None
    hz: int = 0


class View(NamedTuple):
    """All that the page shows of the boards at one time."""

    ms: int
    screens: tuple[str, ...]
    held: tuple[tuple[str, ...], ...]
    ended: tuple[bool, ...]
    """Whether each board has finished or crashed."""
    outputs: tuple[Output, ...]
    seen: Seen
    checkpoint: "Checkpoint | None" = None
    """On the firmware, a moment just before this one that the boards can go straight to."""


class Checkpoint(NamedTuple):
    view: View
    snapshots: tuple[Snapshot, ...]
    controls: tuple[HeldControls, ...]


class Run:
    def __init__(self, setup: Setup, recording: Recording) -> None:
        self.ms = 0
        """Where the last whole slice ended."""
        self.boards = [
            power_on(with_scores(setup.program, setup.scores, number), on, seed=setup.seed + number)
            for number, on in enumerate(setup.on)
        ]
        first = self.boards[0]
        self.inspector = Inspector(first, setup.listing) if first.debugger else None
        self.outputs = [Output(Wired(servo_pins(first)), Table([])) for _ in self.boards]
        self.changed = False
        """Whether any LED changed in the last slice."""
        program = program_on(first)
        self._menu = {entry.icon: entry for entry in program.menu}
        self.can_be_lost = program.is_game and not program.menu
        """Whether it starts straight into a game."""
        self.sliders = [list(map(asdict, sliders_for(board))) for board in self.boards]
        self.recording = recording
        self._listing = setup.listing
        self._no_data = {
            source.file.name
            for source in setup.listing.sources
            if any(marker.kind == "no" for marker in source.markers.values())
        }
        """The files that say, with `# page: no data`, that their printed numbers are only text."""
        self._checkpoint: Checkpoint | None = None
        self._ticks_to_wait = 0  # Before another checkpoint may be saved.
        self._room = Room(self.boards, seed=setup.seed)
        self._controls = [HeldControls(board) for board in self.boards]
        self._parked: greenlet | None = None

    @property
    def mid_slice(self) -> bool:
        return self._parked is not None

    @property
    def open_ms(self) -> int:
        """The earliest time that an input can still be given."""
        return self.ms + SLICE_MS * self.mid_slice

    def view(self, *, running: bool = False) -> View:
        """The LEDs show a picture a moment after it is drawn, and a stopped board has no moment."""
        screens = [
            board.debugger.screen if board.debugger and not running else board.screen
            for board in self.boards
        ]
        return View(
            self.ms,
            tuple(map(str, screens)),
            tuple(controls.held for controls in self._controls),
            tuple(bool(board.finished or board.error) for board in self.boards),
            tuple(self.outputs),
            replace(self.inspector.seen) if self.inspector else Seen(),
        )

    def view_to_keep(self) -> View:
        """A View for the history. The checkpoints live just as long as such Views do."""
        view, last = self.view(), self._checkpoint
        self._ticks_to_wait -= 1
        if last is None or (self._ticks_to_wait <= 0 and self.ms >= last.view.ms + _CHECKPOINT_MS):
            self._save(view)
        return view._replace(checkpoint=self._checkpoint)

    def go_to(self, checkpoint: Checkpoint) -> None:
        for board, snapshot in zip(self.boards, checkpoint.snapshots, strict=True):
            board.restore(snapshot)
        # Ticks that are only replayed are not counted, and there may be many before a new one.
        self._checkpoint, self._ticks_to_wait = checkpoint, 0
        self._controls = [copy.copy(controls) for controls in checkpoint.controls]
        self.ms, self.outputs = checkpoint.view.ms, list(checkpoint.view.outputs)

    def _save(self, view: View) -> None:
        if not any(board.debugger for board in self.boards):
            snapshots = tuple(filter(None, (board.snapshot() for board in self.boards)))
            controls = tuple(map(copy.copy, self._controls))
            self._checkpoint = Checkpoint(view, snapshots, controls)
            self._ticks_to_wait = _CHECKPOINT_TICKS * len(self.boards)

    def meters(self) -> list[Json | None]:
        return [_meters(board) if board.heap_bytes else None for board in self.boards]

    def close(self) -> None:
        if self.mid_slice:
            self.advance()
        for board in self.boards:
            board.close()

    def advance(self, stop_at: StopAt = "") -> bool:
        """Run to such a place, and say True; or else to the end of the slice."""
        home = getcurrent()
        if stop_at == "breakpoint" and not (self.inspector and self._listing.breakpoints):
            stop_at = ""

        def park() -> None:
            # The board is left inside `run`, so stopping changes nothing in virtual time.
            self._parked = getcurrent()
            home.switch()

        if self.inspector:
            self.inspector.prepare(park, stop_at)
        parked, self._parked = self._parked, None
        if parked is not None:
            parked.switch()
        else:
            for change in self.recording.at(self.ms):
                self._controls[change.board].apply(change)
            self.changed = False
            if stop_at:
                greenlet(self._room.run).switch(SLICE_MS)
            else:
                self._room.run(SLICE_MS)
        if not self.mid_slice:
            self.ms += SLICE_MS
            for controls in self._controls:
                controls.after_slice()
        self.outputs = list(map(self._collect, self.boards, self.outputs))
        return self.mid_slice

    def _collect(self, board: Board, before: Output) -> Output:
        wired = before.wired.after(board)
        frames, tones, printed = board.drain()
        self.changed |= bool(frames)
        table, game = before.table.after_logging(board.log), before.story.game
        no_data = f"{game.name}.py" in self._no_data if game else self._no_data
        return Output(
            wired,
            table if no_data else table.after_printing(self.ms, printed),
            before.story.after(self.open_ms, frames, printed, self._menu),
            (before.serial + printed)[-_SERIAL_CHARACTERS:],
            before.crash or (problem(explain(board.error, board)) if board.error else None),
            tones[-1].hz if tones else before.hz,
        )


def _meters(board: Board) -> Json:
    return {
        "freeHeap": board.free_heap(),
        "heap": board.heap_bytes,
        "usedChunks": storage.chunks_used(board.files()),
        "chunks": FACTS[board.model].storage_chunks,
    }
