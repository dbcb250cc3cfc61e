"""Boards that are kept from one test for the next.

Most of a short test's time would go on compiling. So a test gets the board of an earlier one, put
back to just after it had started or loaded the same program, which is what a fresh one would be.
"""

import copy
from contextlib import suppress
from typing import Any, NamedTuple

from bitarcade.board import Board, Snapshot
from bitarcade.errors import BitarcadeError
from bitarcade.testing.link import Link


class _Kept(NamedTuple):
    holder: Board | Link
    device: Board
    made_from: object
    snapshot: Snapshot


class ReusableBoards:
    """It has one place for each kind of use, such as a start on a V1."""

    def __init__(self) -> None:
        self._kept: dict[object, _Kept] = {}
        self._in_use: set[object] = set()

    def take(self, place: object, made_from: object) -> Any:
        """The Board or Link, if it was made from the same things and this test has not had it."""
        if place in self._in_use or not (kept := self._kept.get(place)):
            return None
        if kept.made_from == made_from:
            with suppress(BitarcadeError):  # A test has closed it.
                kept.holder.restore(kept.snapshot)
                return self._lend(place)
        self._kept.pop(place).device.close()
        return None

    def keep(self, place: object, made_from: object, holder: Board | Link) -> None:
        if place not in self._kept and (snapshot := holder.snapshot()):
            device = holder.device if isinstance(holder, Link) else holder
            self._kept[place] = _Kept(holder, device, made_from, snapshot)
            self._lend(place)

    def holds(self, device: Board) -> bool:
        return any(device is kept.device for kept in self._kept.values())

    def end_test(self) -> None:
        self._in_use.clear()

    def close(self) -> None:
        while self._kept:
            self._kept.popitem()[1].device.close()

    def _lend(self, place: object) -> Board | Link:
        self._in_use.add(place)
        holder, device, *_ = self._kept[place]
        device.on_serial = None
        # A restore refills the snapshot's own lists, so a test that keeps `frames` needs another.
        for name, value in vars(device).items():
            if isinstance(value, list | dict) and not name.startswith("_"):
                setattr(device, name, copy.copy(value))
        return holder
