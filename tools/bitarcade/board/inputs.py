"""The one vocabulary of inputs.

Each of KINDS is a verb of the Board and of the fixture, and an option of `run`. Each of CONTROLS
can be worked from the terminal and the page, and the random player tries them all.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from bitarcade.board.interface import PRESS_MS as PRESS_MS
from bitarcade.board.interface import motion, sensors
from bitarcade.errors import BitarcadeError

if TYPE_CHECKING:
    from bitarcade.board.base import Board


_Action = Callable[["Board", Any], None]


@dataclass(frozen=True)
class Kind:
    """One way to act on a board."""

    name: str
    choices: tuple[str, ...]
    placeholder: str  # What stands for the choice in help, such as PIN.
    does: str
    begin: _Action
    end: _Action = lambda board, what: None  # What letting go of a key does.
    settle_ms: int = 0  # For an input that stays, how long a program may take to notice it.

    @property
    def held(self) -> bool:
        """True for an input that lasts a given time, and False for one that stays."""
        return not self.settle_ms

    @property
    def words(self) -> list[str]:
        """The choices, as they are written on the command line."""
        return [choice.replace(" ", "-") for choice in self.choices]

    def give(self, board: "Board", what: int | str, held_ms: float = PRESS_MS) -> None:
        self.begin(board, what)
        if self.held:
            board.at(board.now_ms + held_ms, partial(self.end, board, what))


PRESS = Kind(
    name="press",
    choices=("A", "B", "AB"),
    placeholder="A",
    does="Press buttons, for 100 ms unless +MS says otherwise",
    begin=lambda board, buttons: board.hold(buttons),
    end=lambda board, buttons: board.release(buttons),
)
TOUCH = Kind(
    name="touch",
    choices=("0", "1", "2", "logo"),
    placeholder="PIN",
    does="Join a pin to GND",
    begin=lambda board, pin: board.set_pin(pin, 0),
    end=lambda board, pin: board.let_go(pin),
)
TILT = Kind(
    name="tilt",
    choices=tuple(motion.TILTS),
    placeholder="WAY",
    does="Tilt the board, and leave it so",
    begin=lambda board, way: board.tilt(way),
    end=lambda board, way: board.tilt("flat"),
    settle_ms=400,
)
GESTURE = Kind(
    name="gesture",
    choices=tuple(motion.GESTURES),
    placeholder="NAME",
    does="Make a gesture",
    begin=lambda board, name: board.gesture(name),
    settle_ms=700,
)
KINDS = (PRESS, TOUCH, TILT, GESTURE)

SET = Kind(
    name="set",
    choices=(),  # It takes a sensor and a number: see `Input.setting`.
    placeholder="NAME=VALUE",
    does="Set what a sensor reads, and leave it so",
    begin=lambda board, what: board.set(*_name_and_value(what)),
    settle_ms=400,
)
RESET = Kind(
    name="reset",
    choices=(),
    placeholder="",
    does="Press the reset button. Files are kept",
    begin=lambda board, what: board.reset(),
    settle_ms=1000,
)

CONTROLS: dict[str, Kind] = {
    **dict.fromkeys(("A", "B"), PRESS),
    **dict.fromkeys(("logo", "0", "1", "2"), TOUCH),
    **dict.fromkeys(("left", "right", "up", "down"), TILT),
    "shake": GESTURE,
}
"""What a player can work with one key."""


@dataclass(frozen=True)
class Input:
    """One input at a set time. On the command line it is written A@500+300."""

    kind: Kind
    what: str
    at_ms: int = 0
    held_ms: int = PRESS_MS

    @classmethod
    def setting(cls, name: str, value: int, at_ms: int = 0) -> "Input":
        """On the command line it is written light=120@500."""
        return cls(SET, f"{name}={sensors.checked(name, value, BitarcadeError)}", at_ms)

    @property
    def sensor(self) -> sensors.Sensor | None:
        return sensors.SENSORS[_name_and_value(self.what)[0]] if self.kind is SET else None

    @property
    def over_ms(self) -> int:
        """When it has ended, or has been noticed, so that another may follow."""
        return self.at_ms + (self.kind.settle_ms or self.held_ms + PRESS_MS)

    @classmethod
    def parse(cls, kind: Kind, text: str) -> "Input":
        if kind is SET:
            return _parse_setting(text)
        if kind is RESET:
            if not re.fullmatch(r"\d{1,9}", text, re.ASCII):
                raise BitarcadeError(
                    f"{text!r} is not a time.", "Write 500 for 500 ms after power-on."
                )
            return cls(kind, "", int(text))
        names = dict(zip(map(str.lower, kind.words), kind.choices, strict=True))
        found = re.fullmatch(r"(.+)@(\d{1,9})(?:\+(\d{1,9}))?", text, re.ASCII)
        what = names.get(found[1].lower().replace("+", "").replace(" ", "-")) if found else None
        if not found or not what or (found[3] and not (kind.held and int(found[3]))):
            example = f"{kind.words[1]}@500"
            longer = f", or {example}+300 to hold it for 300 ms" if kind.held else ""
            raise BitarcadeError(
                f"{text!r} is not a {kind.name}.",
                f"Write {example} for 500 ms after power-on{longer}. "
                f"The choices are {', '.join(kind.words)}.",
            )
        return cls(kind, what, int(found[2]), int(found[3] or PRESS_MS))

    def as_arguments(self) -> list[str]:
        if self.kind is RESET:
            return ["--reset", str(self.at_ms)]
        held = f"+{self.held_ms}" if self.held_ms != PRESS_MS else ""
        return [f"--{self.kind.name}", f"{self.what.replace(' ', '-')}@{self.at_ms}{held}"]

    def give(self, board: "Board") -> None:
        self.kind.give(board, self.what, self.held_ms)


def _name_and_value(what: str) -> tuple[str, int]:
    name, _, value = what.partition("=")
    return name, int(value)


def _parse_setting(text: str) -> Input:
    found = re.fullmatch(r"(\w+)=([-+]?\d{1,9})(?:@(\d{1,9}))?", text.replace(" ", ""), re.ASCII)
    if not found:
        raise BitarcadeError(
            f"{text!r} does not set a sensor to a whole number.",
            f"Write light=120@500 for 500 ms after power-on. The names are {sensors.NAMES}.",
        )
    return Input.setting(found[1].lower(), int(found[2]), int(found[3] or 0))


def schedule(board: "Board", inputs: Iterable[Input]) -> None:
    settings: dict[tuple[str, int], str] = {}
    # Sorted in full, so that a run does not depend on the order of the options.
    for one in sorted(inputs, key=lambda one: (one.at_ms, one.kind.name, one.what)):
        if sensor := one.sensor:
            sensors.checked(*_name_and_value(one.what), BitarcadeError, board.model)
            if (other := settings.setdefault((sensor.name, one.at_ms), one.what)) != one.what:
                raise BitarcadeError(
                    f"{other} and {one.what} are both set at {one.at_ms} ms.",
                    f"Give one of them another time, as in {one.what}@{one.at_ms + 1000}.",
                )
        board.at(one.at_ms, partial(one.give, board))
