"""What a teacher's tests are given under `mark`: the hand-in, and only ever on the firmware."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest
from _pytest.outcomes import Skipped

from bitarcade import limits
from bitarcade.board import BACK_ENDS, Board, ProgramError, Room, Screen
from bitarcade.board.devices import BLUETOOTH_NOTICE
from bitarcade.bundling import Bundle
from bitarcade.checking import compiled
from bitarcade.errors import BitarcadeError
from bitarcade.marking.work import CachedProgram
from bitarcade.models import Model
from bitarcade.program.targets import is_hex
from bitarcade.testing import Player
from bitarcade.testing.importing import GameFolder
from bitarcade.testing.link import without_messages
from bitarcade.testing.program import Loadable, Source

_CHECK_EVERY_MS = 1000


class NotApplicable(Skipped):
    """The test cannot be put to this kind of hand-in."""


def firmware_for(asked: str, default: Model) -> str:
    """The stubs would run a pupil's code on the laptop, so the real thing stands in for them."""
    return default if asked == "stubs" else BACK_ENDS.get(asked, asked)


class HandInPlayer(Player):
    _room: "_LimitedRoom"

    def __init__(self, on: str, model: Model, folder: Path, work: CachedProgram) -> None:
        """`model` is the one that the class is being marked on."""
        self._model, self._work = model, work
        super().__init__(on, folder, ".", work.boards)
        self._room = _LimitedRoom()
        self._reached_hand_in = False

    @property
    def on(self) -> str:
        return self._on

    @on.setter
    def on(self, asked: str) -> None:
        self._on = firmware_for(asked, self._model)

    @property
    def used_hand_in(self) -> bool:
        return any(isinstance(one, HandInPlayer) and one._reached_hand_in for one in self._players)

    def screens(self) -> Iterator[Screen]:
        """What each board that is playing shows."""
        return (one.screen for one in self._players if one._device and not one._is_loaded)

    def crashes(self) -> Iterator[ProgramError]:
        """The hand-in's, and not those of a partner that runs the teacher's own program."""
        for one in self._players:
            is_hand_in = isinstance(one, HandInPlayer) and one._reached_hand_in
            if is_hand_in and one._device and one._device.error:
                yield one._device.error

    def needs(self) -> str | None:
        """What a MakeCode hex lacked here, so that a failure may not be the pupil's."""
        boards = [b for b in self._room.boards if b.bundle and b.bundle.compiled]
        if any(BLUETOOTH_NOTICE in b.notices and not b.error for b in boards):
            return "a Bluetooth connection"
        return next(
            filter(None, (compiled.needs(b.error, b.missing_devices) for b in boards)), None
        )

    def last_line_if_blank(self) -> list[str]:
        """The last line printed, if the board is playing and has never lit an LED."""
        if not self._device or self._is_loaded or any(one.pixels.lit() for one in self.frames):
            return []
        return self.printed.strip().splitlines()[-1:]

    def _resolve_target(self, target: str) -> str:
        assert self._folder
        if self._folder / target in (self._folder, self._folder / "main.py"):
            self._reached_hand_in = True
            return str(self._work.path)
        return super()._resolve_target(target)

    def _new_partner(self, on: str) -> Player:
        assert self._folder
        return HandInPlayer(on, self._model, self._folder, self._work)

    def _bundle(self, programs: tuple[Source, ...]) -> Bundle | Path:
        if programs not in ((), (".",)):
            return super()._bundle(programs)
        self._reached_hand_in = True
        return self._work.bundle(self.on)

    def _read(self, program: Source) -> Loadable:
        if program == str(self._work.path) and is_hex(self._work.path):
            raise NotApplicable("board.load does not apply to a MakeCode hex.")
        return super()._read(program)

    def close(self) -> None:
        self._room.limited.clear()
        super().close()


class _LimitedRoom(Room):
    """Ends a test that would wait for ever. It counts the boards' time, so it always ends alike."""

    def __init__(self) -> None:
        super().__init__()
        self.limited: set[Board] = set()
        """This test's boards. A loaded one still takes calls after it has left the room."""
        self._used_ms = 0

    def add(self, board: Board) -> None:
        """A board from an earlier test is charged for its start, as a fresh one would be."""
        super().add(board)
        self.limited.add(board)
        checked_ms = int(board.now_ms) // _CHECK_EVERY_MS * _CHECK_EVERY_MS
        self._used_ms += checked_ms
        self._allow_more(board, checked_ms)

    def _allow_more(self, board: Board, from_ms: float) -> None:
        __tracebackhide__ = True
        board.at(from_ms + _CHECK_EVERY_MS, partial(self._check_limits, board))
        if self._used_ms >= limits.TEST_MS:
            pytest.fail(f"the test was still going after {limits.TEST_MS // 1000} s on the board.")
        self._used_ms += _CHECK_EVERY_MS

    def _check_limits(self, board: Board) -> None:
        __tracebackhide__ = True
        if board in self.limited:
            self._allow_more(board, board.now_ms)
            if len(without_messages(board.printed)) > limits.TEST_PRINTED:
                pytest.fail(f"the program printed more than {limits.TEST_PRINTED:,} characters.")


class TeachersFolder(GameFolder):
    """A test may import our modules and other tests, but no program."""

    refusal: BitarcadeError | None = None

    def _import_in_test(self, name: str, *args: Any, **named: Any) -> ModuleType:
        if name != "main":
            return super()._import_in_test(name, *args, **named)
        raise self._refuse(name)

    def _run(self, file: Path, module: ModuleType) -> None:
        if file.parent in self._folders:
            raise self._refuse(module.__name__)
        super()._run(file, module)

    def _refuse(self, name: str) -> ImportError:
        self.refusal = BitarcadeError(
            f"the tests import {name}, but a hand-in may run only inside the emulator.",
            "Ask for `board`, write `rules = board.load()`, and call rules.my_function().\n"
            "Code that tests share goes in conftest.py, or a file whose name starts with test_.",
        )
        return ImportError(str(self.refusal))
