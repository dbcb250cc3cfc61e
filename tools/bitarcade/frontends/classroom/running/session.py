"""What one tab is running: obeys the page's commands, and says what the page should show."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path

from bitarcade.board import BACK_ENDS, default_back_end
from bitarcade.board.inputs import CONTROLS
from bitarcade.bundling import Bundle, bundle_targets
from bitarcade.bundling.watch import Watcher
from bitarcade.errors import BitarcadeError
from bitarcade.frontends.classroom.editing.drafts import draft_from, is_users, text_on_disk
from bitarcade.frontends.classroom.inspecting.listing import Listing
from bitarcade.frontends.classroom.messages import Json, not_understood, problem
from bitarcade.frontends.classroom.running.playback import STEPS, Playback
from bitarcade.frontends.classroom.running.recording import SERIAL, Change
from bitarcade.frontends.classroom.running.run import Setup
from bitarcade.hexes.hexfile import is_makecode_hex, read_hex
from bitarcade.hexes.makecode_project import read_project
from bitarcade.program.targets import Target, is_hex, resolve
from bitarcade.source.decoding import decode

_POLL_SECONDS = 0.15
_MOST_BOARDS = 4
_MOST_IN_MENU = 100
_WHAT_RUNS = ("target", "draft", "written")


class Session:
    def __init__(self, watchdog: Callable[[], AbstractContextManager[None]] = nullcontext) -> None:
        self._watchdog = watchdog
        self._order: Json = {}
        self._watcher: Watcher | None = None
        self._playback: Playback | None = None
        self._listing = Listing(None)
        self._program: Json | None = None
        self._failure: Json | None = None
        self._scores: tuple[bytes, ...] = ()
        self._settings: tuple[dict[str, int], ...] = ()
        self._csv: Json | None = None
        self._speed = 1.0
        self._polled_at = 0.0
        self._starts = 0
        self._saves = 0
        self._edited: Target | None = None
        self._on_disk: dict[str, str | None] = {}
        """What the disk has for each of the user's files that a draft hides."""
        self._just_started = False

    @property
    def idle_seconds(self) -> float:
        """How long `work` can wait."""
        return min(self._playback.idle_seconds, _POLL_SECONDS) if self._playback else _POLL_SECONDS

    def obey(self, command: Json) -> None:
        try:
            self._obey(command)
        except BitarcadeError as error:
            self._fail(error)

    def work(self) -> None:
        try:
            if self._watcher and time.monotonic() > self._polled_at + _POLL_SECONDS:
                self._polled_at = time.monotonic()
                if bundle := self._watcher.poll():
                    self._saves += 1
                    self._start(bundle, playing=True)
            if self._just_started:  # The page must hear of a program before that can hang.
                self._just_started = False
            elif self._playback:
                with self._watchdog():
                    self._playback.work(self._speed)
        except BitarcadeError as error:
            self._fail(error)

    def state(self) -> Json:
        return {
            "start": [self._order.get("id"), self._starts],
            "saves": self._saves,
            "csv": self._csv,
            "watched": self._listing.watched,
            "program": self._program,
            "failure": self._failure,
            "onDisk": self._on_disk,
            "running": self._playback is not None,
            **(self._playback.state() if self._playback else {}),
        }

    def _obey(self, command: Json) -> None:
        match command:
            case {"do": "load", "on": [*on], "seed": int()} if _can_run_on(on):
                self._load(command)
            case {"do": "speed", "speed": int(speed) | float(speed)} if 0 < speed <= 1:
                self._speed = speed
            case {"do": "breakpoints", "lines": dict(lines)}:
                self._order["breakpoints"] = lines
                self._listing.set_breakpoints(lines)
            case {"do": "watch", "function": str(name)}:
                self._listing.watched = name
            case {"do": "dump stack"}:
                pass  # Handled in worker.py.
            case _ if self._playback:
                self._drive(self._playback, command)

    def _drive(self, playback: Playback, command: Json) -> None:
        match command:
            case {"do": "input", "board": int(board), "control": str(name), "down": bool(down)}:
                if name in CONTROLS and 0 <= board < len(self._order["on"]):
                    playback.act(Change(board, name, down))
            case {"do": "type", "text": str(text)}:
                if (to := command.get("board", 0)) in range(len(self._order["on"])):
                    playback.act(Change(int(to), SERIAL, True, text))
            case {"do": "set", "board": int(board), "name": str(name), "value": int(value)}:
                playback.slide(board, name, value)
            case {"do": "csv", "board": int(board)} if board in range(len(self._order["on"])):
                # Only changed state is sent, so the time makes a repeat download differ.
                self._csv = {"text": playback.csv(board), "asked": time.monotonic()}
            case {"do": "menu"}:
                playback.hold_for_menu()
            case {"do": "undo"}:
                playback.undo_take_over()
            case {"do": "play", "playing": bool(playing)}:
                playback.play(playing)
            case {"do": "step", "to": str(step)} if step in STEPS:
                playback.step(step)
            case {"do": "back"}:
                playback.back()
            case {"do": "seek", "ms": int(ms)}:
                playback.seek(ms)
            case _:
                raise not_understood()

    def _load(self, order: Json) -> None:
        same = not self._failure and all(order.get(k) == self._order.get(k) for k in _WHAT_RUNS)
        same &= order.get("draft") is None or _only_stubs(order) == _only_stubs(self._order)
        if order.get("program") != self._order.get("program"):
            self._stop()
            self._scores, self._settings = (), _settings_in(order)
            self._listing.watched = ""
        self._order = order
        playing = bool(order.get("playing", True))
        if is_hex(order["target"] or ""):
            self._watcher, self._edited, self._on_disk = None, None, {}
            self._start(Path(order["target"]), playing)
        elif same and self._watcher and self._watcher.bundle:
            self._start(self._watcher.bundle, playing)
        else:
            self._watcher = Watcher([order["target"]] if order["target"] else [], self._build)
            self._start(self._watcher.build(), playing)

    def _build(self, _: object) -> Bundle:
        target, draft = self._order["target"], self._order.get("draft")
        self._edited, self._on_disk = None, {}
        if draft is not None:
            self._edited = draft_from(draft).over(target)
            if target and is_users(target):
                self._on_disk = {path.name: text_on_disk(path) for path in self._edited.unsaved}
            if _only_stubs(self._order):  # An edit should show at once.
                return bundle_targets([self._edited], trials=False)
        return bundle_targets([self._edited or target])

    def _start(self, program: Bundle | Path, playing: bool) -> None:
        self._stop()
        bundle, watched = program if isinstance(program, Bundle) else None, self._listing.watched
        listing = self._listing = Listing(bundle)
        listing.set_breakpoints(self._order.get("breakpoints"))
        functions = listing.own_functions()
        listing.watched = watched if watched in functions else ""
        known = bundle.program if bundle else None
        # A menu's worth of games needs no second board just because one of them would.
        needs_partner = known and not known.menu and known.uses.radio
        if needs_partner and len(self._order["on"]) == 1 and self._order.get("pair"):
            self._order["on"] = self._order["on"] * 2
        on = _back_ends(self._order, program)
        setup = Setup(program, listing, on, self._order["seed"], self._scores, self._settings)
        self._playback = Playback(setup)
        self._playback.play(playing)
        self._just_started = True
        if self._order.pop("wait", False):
            self._playback.wait_for_player()
        if (place := self._order.pop("place", None)) in range(_MOST_IN_MENU):
            self._playback.open_from_menu(int(place))
        self._program = {
            "files": listing.for_page(),
            "functions": functions,
            # The World view makes room for these before any appear.
            "drawsSprites": bool(
                known and "loop" in known.uses.modules and "draw" in known.uses.names
            ),
            "tabulates": any(
                marker.kind == "table" for one in listing.sources for marker in one.markers.values()
            ),
            "on": on,
            "warnings": list(map(str, bundle.warnings if bundle else ())),
        }
        if isinstance(program, Path) and is_makecode_hex(program):
            self._program |= _project_in(program)

    def _stop(self) -> None:
        if self._playback:
            self._scores, self._settings = self._playback.scores, self._playback.settings
            self._playback.close()
        self._playback = self._program = self._failure = None
        self._starts += 1

    def _fail(self, error: BitarcadeError) -> None:
        self._stop()
        self._failure = problem(error)
        files = _broken_files(self._edited or self._order.get("target"), error)
        self._program = {"files": files, "on": _back_ends(self._order), "warnings": ()}


def _project_in(path: Path) -> Json:
    """A MakeCode hex's project, to be read. The hex runs even if that is missing."""
    try:
        project = read_project(read_hex(path), path.name).items()
    except BitarcadeError as error:
        return {"warnings": [str(error)]}
    return {"files": [{"path": n, "name": n, "text": t, "library": False} for n, t in project]}


def _back_ends(order: Json, program: Bundle | Path | None = None) -> tuple[str, ...]:
    """Each board's back end. The page sends null for a board where the user has chosen none."""
    default = order.get("default") or default_back_end(program)
    return tuple(chosen or default for chosen in order.get("on", ()))


def _settings_in(order: Json) -> tuple[dict[str, int], ...]:
    """Where each board's sliders stood before the page was reloaded."""
    boards = order.get("settings", [])
    if isinstance(boards, list) and all(
        isinstance(one, dict) and all(type(value) is int for value in one.values())
        for one in boards
    ):
        return tuple(boards)
    raise not_understood()


def _only_stubs(order: Json) -> bool:
    return set(_back_ends(order)) == {"stubs"}


def _can_run_on(on: list[object]) -> bool:
    return 0 < len(on) <= _MOST_BOARDS and all(one in (None, *BACK_ENDS) for one in on)


def _broken_files(target: str | Target | None, error: BitarcadeError) -> list[Json]:
    """A program that did not build, and the file at fault, so that they can be mended."""
    files = []
    with suppress(BitarcadeError):
        for program in resolve([target])[:1] if target else ():
            at_fault = [
                file for file in program.neighbours if error.line and str(file) == error.file
            ]
            for path in (program.entry, *at_fault):
                text = decode(program.read(path), str(path))
                files.append({"path": str(path), "name": path.name, "text": text, "library": False})
    return files
