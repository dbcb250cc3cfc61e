"""The tactics that the explorer can try: short rounds of the inputs that a program may notice."""

import random
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bitarcade.board import sensors
from bitarcade.board.inputs import GESTURE, PRESS, RESET, TILT, TOUCH, Input
from bitarcade.models import FACTS, Model
from bitarcade.program.record import Program

# A program should not fail for a reading that no school will see.
_LIKELY = {"temperature": (-5, 50), "roll": (-90, 90), "z": (-2000, 2000)}
_BOARDS_OWN = ("pin5", "pin11", "pin19", "pin20")  # The buttons, and the I2C bus.
_GAP_MS = 70  # Just long enough for both boards to feel each press.
LONG_PRESS_MS = 1150  # A loop with sleep(1000) in it sees only a long press.
_LONG_HOLD_MS, _STEER_MS, _REPEATS, _FEW, _RAMP_STEPS = 5200, 1250, 12, 4, 10


class Play(NamedTuple):
    inputs: list[Input]
    end_ms: int


Step = tuple[Sequence[Input], int]
"""Inputs that begin together, and how long it is until the next step."""
Tactic = Callable[[], list[Step]]


def timed(steps: Iterable[Step], start_ms: int) -> Play:
    inputs = []
    for together, ms in steps:
        inputs += [replace(one, at_ms=start_ms) for one in together]
        start_ms += ms
    return Play(inputs, start_ms)


def menu_steps(place: int | None, model: Model) -> list[Step]:
    """From power-on until the program, or the game at this place in its menu, is running."""
    boot: Step = ((), FACTS[model].ready_ms)
    if place is None:
        return [boot]
    return [boot, *[([Input(PRESS, "A")], 300)] * place, ([Input(PRESS, "B")], boot[1])]


class Moves:
    """The tactics for one game. `without` may hold "AB" and "reset"."""

    def __init__(
        self, program: Program, model: Model, place: int | None, seed: str, without: Container[str]
    ) -> None:
        uses, self._chance = program.uses, random.Random(seed)
        self.boot = menu_steps(place, model)
        self._sensors = [
            replace(one, low=low, high=high)
            for one in sensors.read_by(uses, model)
            if one.name not in _BOARDS_OWN
            for low, high in [_LIKELY.get(one.name, (one.low, one.high))]
        ]
        keys = [key for key in PRESS.choices if set(key) <= uses.buttons and key not in without]
        pins = [pin for pin in TOUCH.choices if pin in uses.touch]
        taps = [Input(PRESS, key) for key in keys]
        self.buttons = [_step(tap) for tap in taps if tap.what != "AB"]
        taps += [Input(TOUCH, pin) for pin in pins]
        tilts = [Input(TILT, way) for way in TILT.choices if uses.motion]
        named = (one for one in GESTURE.choices if one == "shake" or one in uses.strings)
        gestures = [Input(GESTURE, name) for name in named if uses.motion]
        # With our controls, holding A+B leaves the game.
        leaves = place is not None or program.get("controls.py")
        holds = [tap for tap in taps if not (leaves and tap.what == "AB")]
        self._singles = [_step(one) for one in taps + gestures + tilts]
        self._singles += [_step(one, LONG_PRESS_MS) for one in holds]
        self._weights = [6] * len(self.buttons) + [1] * (len(self._singles) - len(self.buttons))

        rounds: list[list[Step]] = []
        if self._sensors:
            rounds += [[(self._set(end), LONG_PRESS_MS), *self.buttons] for end in (1, 0)]
            rounds += [[(self._set(n / _RAMP_STEPS), 250) for n in range(1, _RAMP_STEPS)]]
        rounds += [[_step(one), ((), 500)] * _FEW for one in gestures if one.what in uses.strings]
        rounds += [[tap] * _REPEATS for tap in self.buttons]
        rounds += [[_step(one), ((), 400)] for one in taps + gestures]
        rounds += [[([one], LONG_PRESS_MS)] for one in tilts]
        rounds += [[_step(one, ms)] for ms in (LONG_PRESS_MS, _LONG_HOLD_MS) for one in holds]
        self.tactics: list[Tactic] = [partial(list, steps) for steps in rounds]
        """The likeliest first. Empty if the program reads no input."""
        self.tactics += [wait, self.mix] if rounds else []
        ways: list[list[Step]] = [[([one], _STEER_MS)] for one in tilts if one.what != "flat"]
        ways += [[tap] * 2 * _FEW for tap in self.buttons]
        self.ways: list[Tactic] = [partial(list, steps) for steps in ways]
        """Those that may keep a player moving in one direction."""

        # A program may read a sensor or a button only as it starts.
        early = [self._set(end) for end in (1, 0) if self._sensors]
        if place is None:
            early += [[replace(tap, held_ms=self.boot[0][1])] for (tap,), _ in self.buttons]
        self.at_power_on: list[Tactic] = [partial(list, [(one, 0), *self.boot]) for one in early]
        # Gestures first, since one that is made during a scroll is not felt.
        restart: list[Step] = [([Input(RESET, "")], 0), *self.boot, *map(_step, gestures + taps)]
        self.restarts: list[Tactic] = [partial(list, restart)] * ("reset" not in without)

    def tour(self) -> Tactic:
        """Each input once, each button many times with the other after it, and then a mix."""
        runs = [[tap] * _FEW for tap in self.buttons for _ in range(_REPEATS // _FEW)]
        once = [[step] for step in self._singles if step[1] < LONG_PRESS_MS]
        rounds = iter(once + runs + once[:1])
        return lambda: next(rounds, None) or self.mix()

    def mix(self) -> list[Step]:
        """A few inputs by chance, at a pace by chance, with the sensors somewhere new."""
        chance = self._chance
        steps = chance.choices(self._singles, self._weights, k=4) if self._singles else wait()
        pause_ms = chance.choice((0, 0, 100, 250))
        settings = self._set(chance.choice((0, 1, None, None))) if chance.random() < 0.6 else []
        return [(settings, 10), *((inputs, ms + pause_ms) for inputs, ms in steps)]

    def _set(self, share: float | None) -> list[Input]:
        """Put every sensor this far up its range, or each somewhere by chance."""
        shares = (self._chance.random() if share is None else share for _ in self._sensors)
        return [
            Input.setting(one.name, one.low + round(up * (one.high - one.low)))
            for one, up in zip(self._sensors, shares, strict=True)
        ]


def wait() -> list[Step]:
    return [((), 1000)]


def _step(move: Input, held_ms: int | None = None) -> Step:
    move = replace(move, held_ms=held_ms or move.held_ms)
    return [move], move.kind.settle_ms or move.held_ms + _GAP_MS
