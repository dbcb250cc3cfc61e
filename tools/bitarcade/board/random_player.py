"""The seeded random player, for `check`, the benchmarks and the tests."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bitarcade.board.base import Board
from bitarcade.board.inputs import CONTROLS, GESTURE, PRESS, TILT, TOUCH, Input

# Play may be cut short, so the likeliest moves come first.
_LIKELIEST = [*(Input(PRESS, buttons) for buttons in PRESS.choices), Input(GESTURE, "shake")]
# Mixed presses cancel out. Runs of one button are what push a player off the screen.
_TO_THE_EDGES = [Input(PRESS, button, held_ms=80) for button in "A" * 4 + "B" * 9]
_FURTHER_LEFT = [Input(PRESS, "A", held_ms=80)] * 10
_THE_REST = [
    *(move for what, kind in CONTROLS.items() if (move := Input(kind, what)) not in _LIKELIEST),
    Input(GESTURE, "face down"),
    Input(TILT, "flat"),
]
_MIXED = _LIKELIEST + _THE_REST + [Input(PRESS, one) for one in "A B A B A B A B AB".split()]
LONG_PRESS_MS = 1150  # A loop with sleep(1000) in it sees only a long press.
# A is held alone, then with B, then B is held alone, and pins are held while the board tilts.
_LONG_HOLD_MS = 3200
_HOLD_APART = [Input(PRESS, button, held_ms=_LONG_HOLD_MS) for button in "AB"]
_HOLD_ACROSS = [Input(PRESS, button, held_ms=2 * _LONG_HOLD_MS) for button in "AB"]
_HOLD_PINS = [Input(TOUCH, pin, held_ms=_LONG_HOLD_MS) for pin in TOUCH.choices]
_NEXT_MOVE_MS = {_HOLD_ACROSS[0]: _LONG_HOLD_MS, **dict.fromkeys(_HOLD_PINS, 0)}


class RandomPlayer:
    """Plays in rounds that each try every control, or picks its moves from `only`.

    Holding A+B leaves a game for its menu, so the player does that only if it `may_leave`.
    With `long_holds`, its first round holds each button and pin for several seconds.
    """

    def __init__(
        self,
        seed: int,
        *,
        only: Sequence[Input] = (),
        may_leave: bool = False,
        long_holds: bool = False,
    ) -> None:
        self._chance = random.Random(seed)
        self._rounds = self._plan(only, PRESS.choices if may_leave else ("A", "B"), long_holds)
        self._moves = (move for moves in self._rounds for move in moves)

    def script(self, start_ms: int, end_ms: int) -> list[Input]:
        """Whole rounds of inputs, enough to last until `end_ms`."""
        inputs, at_ms = [], start_ms
        while at_ms < end_ms:
            for move in next(self._rounds):
                inputs.append(replace(move, at_ms=at_ms))
                at_ms += self._wait_ms(move)
        return inputs

    def play(self, board: Board, ms: float) -> Iterator[int]:
        """Give inputs for about `ms`. After each, yield how long the caller should run for."""
        end_ms = board.now_ms + ms
        while board.now_ms < end_ms:
            move = next(self._moves)
            move.give(board)
            yield self._wait_ms(move)

    def _plan(
        self, only: Sequence[Input], held: Sequence[str], long_holds: bool
    ) -> Iterator[list[Input]]:
        while only:
            yield [self._chance.choice(only)]
        holds = [Input(PRESS, buttons, held_ms=LONG_PRESS_MS) for buttons in held]
        if long_holds:
            taps = [move for move in _THE_REST if move.kind.held]
            rest = taps + _HOLD_PINS + [move for move in _THE_REST if move not in taps]
            yield (
                _LIKELIEST + _TO_THE_EDGES + rest + (_HOLD_ACROSS if "AB" in held else _HOLD_APART)
            )
        else:
            yield _LIKELIEST + _TO_THE_EDGES + _THE_REST + holds
        while True:
            yield _FURTHER_LEFT + self._chance.sample(_MIXED, len(_MIXED)) + _TO_THE_EDGES + holds

    def _wait_ms(self, move: Input) -> int:
        gap_ms = self._chance.randrange(6, 12) * 10
        return _NEXT_MOVE_MS.get(move, move.kind.settle_ms or move.held_ms + gap_ms)
