"""What the page shows under a board: the pins, servos, strips and messages that it drives."""

from collections.abc import Sequence
from typing import NamedTuple

from bitarcade.board import Board, PinOutput
from bitarcade.board.interface import Colour
from bitarcade.frontends import outputs
from bitarcade.frontends.classroom.messages import Json

_LATEST_MESSAGES = 3


class Wired(NamedTuple):
    """A board's outputs at one time."""

    servo_pins: frozenset[str]
    pins: tuple[PinOutput, ...] = ()
    servos: tuple[tuple[str, int], ...] = ()
    """A servo stays where it was put, even when its pulses stop."""
    strips: tuple[tuple[str, list[Colour]], ...] = ()
    messages: tuple[tuple[int, str, str], ...] = ()
    """The latest sent, said or played: when, which of those, and the words."""

    def after(self, board: Board) -> "Wired":
        """Call this before the board is drained."""
        quiet = not (board.pin_changes or board.radio or board.spoken or board.sounds)
        if quiet and tuple(board.neopixels.items()) == self.strips:
            return self
        said: dict[str, Sequence[tuple[int, str]]] = {
            "Radio": [(one.ms, outputs.sent_words(one)) for one in board.radio],
            "Says": board.spoken,
            "Plays": board.sounds,
        }
        messages = sorted((ms, verb, words) for verb, all_ in said.items() for ms, words in all_)
        turned = {one.pin: one.angle for one in board.pin_changes if one.angle is not None}
        angles = {**dict(self.servos), **turned}
        servos = {
            pin: angles[pin]
            for pin, now in board.pins.items()
            if pin in angles.keys() & self.servo_pins and (now.angle is not None or not now.value)
        }
        return Wired(
            self.servo_pins,
            tuple(board.pins.values()),
            tuple(servos.items()),
            tuple(board.neopixels.items()),
            (*self.messages, *messages)[-_LATEST_MESSAGES:],
        )

    def for_page(self) -> Json:
        angles = dict(self.servos)
        pins = [
            {
                "pin": one.pin,
                "duty": one.duty,
                "angle": angles.get(one.pin),
                "words": outputs.pin_words(one, self.servo_pins),
            }
            for one in self.pins
        ]
        return {"pins": pins, "strips": self.strips, "messages": self.messages}
