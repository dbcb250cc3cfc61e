"""The seeded random player, for the benchmarks and the tests."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bitarcade.board.base import Board
from bitarcade.board.inputs import CONTROLS, GESTURE, PRESS, TILT, Input
from bitarcade.checking.playing.moves import LONG_PRESS_MS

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


class RandomPlayer:
    """Plays in rounds that each try every control, or picks its moves from `only`.

    It never holds A+B, which leaves a game for its menu.
    """

    def __init__(self, seed: int, *, only: Sequence[Input] = ()) -> None:
        self._chance = random.Random(seed)
        self._rounds = self._plan(only)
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

    def _plan(self, only: Sequence[Input]) -> Iterator[list[Input]]:
        while only:
            yield [self._chance.choice(only)]
        holds = [Input(PRESS, buttons, held_ms=LONG_PRESS_MS) for buttons in "AB"]
        yield _LIKELIEST + _TO_THE_EDGES + _THE_REST + holds
        while True:
            yield _FURTHER_LEFT + self._chance.sample(_MIXED, len(_MIXED)) + _TO_THE_EDGES + holds

    def _wait_ms(self, move: Input) -> int:
        gap_ms = self._chance.randrange(6, 12) * 10
        return move.kind.settle_ms or move.held_ms + gap_ms
