"""Gives one game many plays on one board, by going back to snapshots."""

from typing import NamedTuple

from bitarcade.board import Board, Packet, ProgramError, Snapshot
from bitarcade.board.echo import Echo
from bitarcade.board.inputs import Input, schedule
from bitarcade.board.play import Budget, Trace, play
from bitarcade.checking.playing.plans import Game, Play

_STEP_MS = 50


class _Checkpoint(NamedTuple):
    snapshot: Snapshot | None
    echoes: list[Packet]


class Replayer:
    """Every play goes exactly as `bitarcade run` would go with the same inputs.

    Give it the board at power-on, and then each game in turn to `choose`.
    """

    def __init__(self, board: Board) -> None:
        self.board, self.echo = board, Echo(board)
        self._power_on = self._checkpoint()

    def choose(self, game: Game) -> None:
        """Switch on afresh. Call `mark_ready` once the board has run to the game's start."""
        self.game, self.echo.on, self.echo.answered = game, True, 0
        self.repeated: ProgramError | None = None
        """The error of the last play for which `crash_ms` gave a time."""
        self._restore(self._power_on)
        schedule(self.board, game.menu_presses)
        self._chosen = self._ready = self._checkpoint()

    def mark_ready(self) -> None:
        self._ready = self._checkpoint()

    def replay(
        self, inputs: list[Input], budget: Budget, *, echo: bool = True, heap: bool = False
    ) -> Trace:
        """Go back to the game's start, or to power-on if the inputs need it, and play."""
        early = not echo or any(one.at_ms < self.game.start_ms for one in inputs)
        self._restore(self._chosen if early else self._ready)
        self.echo.on = echo
        return play(self.board, inputs, budget, heap=heap)

    def crash_ms(self, crash: ProgramError, plan: Play, *, echo: bool = True) -> int | None:
        """When this play gives the same type of error at the same line, if it does."""
        trace = self.replay(plan.inputs, Budget(plan.end_ms, _STEP_MS), echo=echo)
        if not (error := trace.error):
            return None
        if (error.type, error.file, error.line) != (crash.type, crash.file, crash.line):
            return None
        self.repeated = error
        return trace.end_ms

    def _checkpoint(self) -> _Checkpoint:
        return _Checkpoint(self.board.snapshot(), self.echo.waiting[:])

    def _restore(self, checkpoint: _Checkpoint) -> None:
        self.board.restore(checkpoint.snapshot)
        self.echo.waiting = checkpoint.echoes[:]
