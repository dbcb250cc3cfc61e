"""Inputs at set times, as they are written on the command line: A@500+300."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Literal

from bitarcade.board import motion
from bitarcade.board.base import PINS, PRESS_MS, Board
from bitarcade.errors import BitarcadeError

Kind = Literal["press", "touch", "tilt", "gesture"]

CHOICES: dict[Kind, tuple[str, ...]] = {
    "press": ("A", "B", "AB"),
    "touch": PINS,
    "tilt": tuple(motion.TILTS),
    "gesture": tuple(name.replace(" ", "-") for name in motion.GESTURES),
}
_HELD = ("press", "touch")


@dataclass(frozen=True)
class Input:
    kind: Kind
    what: str
    at_ms: int
    held_ms: int = PRESS_MS

    @classmethod
    def parse(cls, kind: Kind, text: str) -> "Input":
        names = {name.lower(): name for name in CHOICES[kind]}
        found = re.fullmatch(r"(.+)@(\d{1,9})(?:\+(\d{1,9}))?", text, re.ASCII)
        what = names.get(found[1].lower().replace("+", "").replace(" ", "-")) if found else None
        if not found or not what or (found[3] and (kind not in _HELD or not int(found[3]))):
            example = f"{CHOICES[kind][1]}@500"
            longer = f", or {example}+300 to hold it for 300 ms" if kind in _HELD else ""
            raise BitarcadeError(
                f"{text!r} is not a {kind}.",
                f"Write {example} for 500 ms after power-on{longer}. "
                f"The choices are {', '.join(CHOICES[kind])}.",
            )
        return cls(kind, what, int(found[2]), int(found[3] or PRESS_MS))

    def as_arguments(self) -> list[str]:
        held = f"+{self.held_ms}" if self.held_ms != PRESS_MS else ""
        return [f"--{self.kind}", f"{self.what}@{self.at_ms}{held}"]

    def apply(self, board: Board) -> None:
        if self.kind == "press":
            board.press(self.what, self.held_ms)
        elif self.kind == "touch":
            board.touch(self.what, self.held_ms)
        elif self.kind == "tilt":
            board.tilt(self.what)
        else:
            board.gesture(self.what.replace("-", " "))


def schedule(board: Board, inputs: Iterable[Input]) -> None:
    # Sorted in full, so that a run does not depend on the order of the options.
    for one in sorted(inputs, key=lambda one: (one.at_ms, one.kind, one.what)):
        board.at(one.at_ms, partial(one.apply, board))
