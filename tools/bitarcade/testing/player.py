"""A board for tests, told as a player would tell it: start, press, wait, look."""

import os
import sys
from collections.abc import Callable, Mapping
from itertools import groupby
from pathlib import Path
from typing import Any, TypeVar

from bitarcade.board import (
    BACK_ENDS,
    Board,
    Frame,
    Note,
    ProgramError,
    Room,
    Screen,
    Snapshot,
    power_on,
)
from bitarcade.board.inputs import PRESS, PRESS_MS, TOUCH, Kind
from bitarcade.board.interface import Colour, Heard, PinOutput, Sent
from bitarcade.board.start import default_model
from bitarcade.board.words import has_text, last_new_picture_ms, words_since
from bitarcade.bundling import Bundle, bundle_sources, bundle_targets
from bitarcade.errors import BitarcadeError
from bitarcade.program.targets import is_hex
from bitarcade.testing.failures import Timeout, WrongScreen
from bitarcade.testing.link import Link, without_messages
from bitarcade.testing.patches import refuse_patched_random
from bitarcade.testing.program import Loadable, Source, read_program
from bitarcade.testing.remote import RemoteModule
from bitarcade.testing.reuse import ReusableBoards
from bitarcade.testing.screens import as_screen, side_by_side

_T = TypeVar("_T")
_STEP_MS = 10
_SHOW_MS = 60
_START_MS = 5000
_GESTURE_MS = 1300  # A shake lasts 640 ms, and the firmware takes up to 600 more to forget it.
_SHAKE_LAG_MS = 375  # A shake is felt at its fourth swing, this much later than a press would be.
_SETTLED_MS = 1500  # A press may be followed by the 400 ms of a shown character, and sleep(1000).
_UNANSWERED_MS = 3000  # For an opening picture, or a loop that is slow to look at the buttons.
_RESTLESS_MS = 30_000
_THE_ARCADE = """board.start() started the arcade, and not the main.py beside this test.
To mean main.py, write board.start("."), or put an empty file called bitarcade.toml beside it."""


class Player:
    """What the `board` fixture gives. If the program crashes, the test fails."""

    # Read from the Board, by `__getattr__`.
    screen: Screen
    frames: list[Frame]
    notes: list[Note]
    pins: dict[str, PinOutput]
    pin_changes: list[PinOutput]
    neopixels: dict[str, list[Colour]]
    log: list[dict[str, str]]
    radio: list[Sent]
    spoken: list[Heard]
    sounds: list[Heard]
    error: ProgramError | None
    now_ms: float

    def __init__(
        self,
        on: str = "stubs",
        folder: Path | None = None,
        default_target: str = "",
        reusable: ReusableBoards | None = None,
    ) -> None:
        """With no `default_target`, a bare `start()` runs the arcade."""
        self.on = self._started_on = on
        self._folder, self._default_target = folder, default_target
        self._reusable = reusable
        self._device: Board | None = None
        self._room = Room()
        self._players = [self]
        self._links: list[Link] = []
        self._input_ms = self._lag_ms = 0.0

    def start(self, *programs: Source, seed: int = 0, wait: bool = True, **sensors: int) -> None:
        """Switch on with a TARGET, a Bundle, or {"main.py": code}; several make a menu.

        A firmware takes a moment to compile, so `wait` runs on to the first frame, note or
        printed line. A test then finds the same screen on every back end.
        Sensors can be set from the first moment, as in `start("night.py", light=200)`.
        """
        __tracebackhide__ = True
        refuse_patched_random()
        self._switch_off()
        program = _or_fail(lambda: self._bundle(programs))
        # The sensors' order matters, since `x` and `roll` set the same thing.
        place, made_from = ("start", self.on), (program, seed, [*sensors.items()])
        # A hex may change on the disk between tests.
        reusable = self._reusable_now() if wait and isinstance(program, Bundle) else None
        self._started_on = self.on
        kept = reusable and reusable.take(place, made_from)
        self._device = kept or _or_fail(lambda: self._power_on(program, seed))
        self._room.add(self.device)
        if not kept:
            self.set(**sensors)
            if wait:
                self._run_to_first_output()
            if reusable:
                reusable.keep(place, made_from, self.device)

    def _reusable_now(self) -> ReusableBoards | None:
        """None beside another board, whose clock has to run while this one starts."""
        return None if self._room.boards else self._reusable

    def _run_to_first_output(self) -> None:
        __tracebackhide__ = True
        device = self.device
        while device.now_ms < _START_MS:
            if device.frames or device.tones or "\n" in device.printed or device.finished:
                # A picture drawn at the same moment takes a little longer to show on the LEDs.
                self.run(0 if device.frames else _SHOW_MS)
                break
            self.run(_STEP_MS)

    def _power_on(self, program: Bundle | Path, seed: int) -> Board:
        """The stubs cannot run a hex, so a firmware stands in for them."""
        on = self.on
        if isinstance(program, Path):
            on = default_model(program) if on == "stubs" else BACK_ENDS.get(on, on)
        self._started_on = on
        return power_on(program, on, seed=seed)

    def load(self, program: Source = ".", *, seed: int = 0, within_ms: float = 10_000) -> Any:
        """Switch on with a program that does not play, and give its functions and constants.

        They stay on the board, and run there. A call that takes over `within_ms` fails the test.
        What was loaded earlier keeps working, on a board of its own.
        """
        __tracebackhide__ = True
        refuse_patched_random()
        self._switch_off()
        if isinstance(program, str | Path):
            program = self._resolve_target(str(program))
        loadable = _or_fail(lambda: self._read(program))
        place, made_from = ("load", self.on), (loadable, seed, within_ms)
        reusable = self._reusable_now()
        kept = reusable and reusable.take(place, made_from)
        link: Link = kept or _or_fail(lambda: Link(loadable, self.on, seed, within_ms))
        self._links.append(link)
        self._started_on = self.on
        self._device, link.room = link.device, self._room
        self._room.add(link.device)
        if not kept:
            link.load()
            if reusable:
                reusable.keep(place, made_from, link)
        return RemoteModule(link)

    def _read(self, program: Source) -> Loadable:
        return read_program(program)

    @property
    def _is_loaded(self) -> bool:
        return bool(self._links) and self._links[-1].device is self._device

    @property
    def _state_holder(self) -> Link | Board:
        return self._links[-1] if self._is_loaded else self.device

    def _bundle(self, programs: tuple[Source, ...]) -> Bundle | Path:
        if not programs and self._default_target:
            programs = (self._default_target,)
        elif not programs and self._folder and os.path.isfile(self._folder / "main.py"):
            print(_THE_ARCADE, file=sys.stderr)  # pytest shows this only if the test fails.
        first = programs[0] if programs else ""
        if isinstance(first, Bundle):
            return first
        if isinstance(first, Mapping):
            return bundle_sources(first)
        targets = [self._resolve_target(str(program)) for program in programs]
        is_built = len(targets) == 1 and is_hex(targets[0])
        return Path(targets[0]) if is_built else bundle_targets(targets)

    def _resolve_target(self, target: str) -> str:
        if self._folder and os.path.exists(self._folder / target):
            return str(self._folder / target)
        return target

    def partner(self, on: str | None = None) -> "Player":
        """Another board, in radio range and on the same clock. Give it a seed of its own."""
        other = self._new_partner(on or self.on)
        other._room, other._players = self._room, self._players
        self._players.append(other)
        return other

    def _new_partner(self, on: str) -> "Player":
        return Player(on, self._folder, self._default_target)

    def close(self) -> None:
        for player in self._players:
            player._switch_off()
            while player._links:
                player._release(player._links.pop().device)
        if self._reusable:
            self._reusable.end_test()

    def _release(self, device: Board) -> None:
        if not (self._reusable and self._reusable.holds(device)):
            device.close()

    def _switch_off(self) -> None:
        if self._device:
            self._room.remove(self._device)
            if self._is_loaded:
                self._links[-1].room = None
            else:
                self._release(self._device)
            self._device, self._input_ms = None, 0.0

    @property
    def device(self) -> Board:
        """The Board itself. Running it directly lets a crash pass without failing the test."""
        if self._device is None:
            raise AssertionError("the board is off: call board.start(...) first.")
        return self._device

    # Time.

    def run(self, ms: float) -> None:
        """Let virtual time pass."""
        __tracebackhide__ = True
        refuse_patched_random()
        (self.device if len(self._room.boards) < 2 else self._room).run(ms)
        for player in self._players:
            if player._device and (error := player._device.error):
                raise AssertionError(f"the program crashed on {player._started_on}: {error}")

    def run_until(self, condition: Callable[[], object], within_ms: float = 10_000) -> None:
        """Run until `condition()` is true, and fail if that takes longer than `within_ms`."""
        __tracebackhide__ = True
        end_ms = self.now_ms + within_ms
        while not condition():
            if self.now_ms >= end_ms:
                rows = self.screen.split(":")
                raise Timeout(f"still waiting after {within_ms} ms.", "The screen is:", *rows)
            self.run(_STEP_MS)

    def snapshot(self) -> Snapshot | None:
        """This board's whole state just now, for `restore`. None on the stubs."""
        return self._state_holder.snapshot()

    def restore(self, snapshot: Snapshot | None) -> None:
        """Go back to a snapshot, to try something else from there. A partner does not go back."""
        __tracebackhide__ = True
        _or_fail(lambda: self._state_holder.restore(snapshot))
        self._input_ms = min(self._input_ms, self.now_ms)

    def _settle(self) -> None:
        """Run until the LEDs show nothing new. Some games never get there, so this gives up."""
        __tracebackhide__ = True
        while self.now_ms < self._input_ms + _RESTLESS_MS:
            new_ms = last_new_picture_ms(self.frames, self._input_ms)
            quiet_ms = _SETTLED_MS if self._input_ms and new_ms else _UNANSWERED_MS
            if (left_ms := (new_ms or self._input_ms) + quiet_ms - self.now_ms) < 1:
                return
            self.run(left_ms)

    # Inputs.

    def _begin_input(self, lag_ms: float = 0) -> None:
        self._input_ms, self._lag_ms = self.now_ms, lag_ms

    def tap(self, buttons: str, times: int = 1, hold_ms: float = PRESS_MS) -> None:
        """Press 'A', 'B' or 'AB' as a person would, with the screen settled before and after.

        A longer `hold_ms` keeps the button down until the screen answers, or for that long.
        """
        __tracebackhide__ = True
        self._settle()
        for _ in range(times):
            shown = {self.screen, *(one.pixels for one in self.frames if one.ms >= self._input_ms)}
            self._begin_input()
            _or_fail(lambda: self.device.hold(buttons))
            self.run(min(hold_ms, PRESS_MS))
            while self.screen in shown and self.now_ms < self._input_ms + hold_ms - 1:
                self.run(_STEP_MS)
            self.device.release(buttons)
            self.run(PRESS_MS)
            self._settle()

    def press(self, buttons: str, times: int = 1, ms: float = PRESS_MS) -> None:
        """Press 'A', 'B' or 'AB' for `ms`, then leave them up for as long as an ordinary press."""
        __tracebackhide__ = True
        self._give(PRESS, buttons, times, ms)

    def touch(self, pin: int | str, times: int = 1, ms: float = PRESS_MS) -> None:
        """Like `press`, for pin 0, 1, 2 or 'logo'."""
        __tracebackhide__ = True
        self._give(TOUCH, pin, times, ms)

    def _give(self, kind: Kind, what: int | str, times: int, ms: float) -> None:
        __tracebackhide__ = True
        for _ in range(times):
            self._begin_input()
            kind.give(self.device, what, ms)
            self.run(ms + PRESS_MS)

    def tilt(self, direction: str, degrees: float | None = None) -> None:
        """Tilt 'left', 'right', 'up' or 'down', and stay so; or lie 'flat'."""
        self._begin_input()
        self.device.tilt(direction, degrees)

    def set(self, name: str | None = None, value: Any = None, /, **sensors: int) -> None:
        """Set what sensors read, as `set(light=200, pin1=512)` or `set("light", 200)`."""
        __tracebackhide__ = True
        self._begin_input()
        _or_fail(lambda: self.device.set(name, value, **sensors))

    def gesture(self, name: str, times: int = 1, every_ms: float = _GESTURE_MS) -> None:
        """Start a gesture such as 'shake'. Allow it a second; time passes only between repeats."""
        __tracebackhide__ = True
        self._begin_input(_SHAKE_LAG_MS if name == "shake" else 0)
        for _ in range(times - 1):
            self.device.gesture(name)
            self.run(every_ms)
        self.device.gesture(name)

    # Looking.

    def expect_text(self, text: str | int, within_ms: float = 10_000) -> str:
        """Fail unless these whole words have been shown or scrolled since the last input.

        It lets the screen settle, then waits up to `within_ms` more. Returns all that it read.
        """
        __tracebackhide__ = True
        if not str(text).strip():
            raise AssertionError("expect_text needs some text. For a blank screen, use expect.")
        self._settle()
        end_ms = self.now_ms + within_ms
        while not has_text(
            said := words_since(self.frames, self._input_ms, self._lag_ms, self.now_ms), str(text)
        ):
            if self.now_ms >= end_ms:
                once = " ".join(word for word, _ in groupby(said.split()))
                found = f'"{once[:80]}"' if said else "no text"
                raise AssertionError(f'the LEDs should say "{text}", but they showed {found}.')
            self.run(_SETTLED_MS)
        return said

    def expect(self, picture: str, within_ms: float = 0) -> None:
        """Fail, showing both pictures, unless the screen is `picture` now or within this time."""
        __tracebackhide__ = True
        wanted = as_screen(picture)
        if wanted is None:
            raise AssertionError(f"{picture!r} is not a picture: give five rows of five digits.")
        end_ms = self.now_ms + within_ms
        while self.screen != wanted and self.now_ms < end_ms:
            self.run(_STEP_MS)
        if self.screen != wanted:
            lines = side_by_side(wanted, self.screen, ("expected", f"on {self._started_on}"))
            raise WrongScreen("\n".join([f"wrong screen at {self.now_ms:.0f} ms", *lines]))

    @property
    def printed(self) -> str:
        return without_messages(self.device.printed) if self._is_loaded else self.device.printed

    def __getattr__(self, name: str) -> Any:
        if name not in Player.__annotations__:
            raise AttributeError(f"board has no attribute {name!r}", name=name, obj=self)
        return getattr(self.device, name)

    def files(self) -> dict[str, bytes]:
        return self.device.files()

    def free_heap(self) -> int | None:
        """Bytes free after a collection, on the firmware. None on the stubs."""
        return self.device.free_heap()


def _or_fail(action: Callable[[], _T]) -> _T:
    """An error that we expect fails the test, without a traceback through our own code."""
    __tracebackhide__ = True
    try:
        return action()
    except BitarcadeError as error:
        raise AssertionError(str(error)) from None
