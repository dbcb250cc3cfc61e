"""Gives one game many plays on one board, by going back to snapshots."""

from dataclasses import replace
from typing import NamedTuple

from bitarcade.board import Board, Packet, ProgramError, Snapshot
from bitarcade.board.echo import Echo
from bitarcade.board.inputs import schedule
from bitarcade.checking.playing.plans import Game, Play

_STEP_MS = 50


class _Moment(NamedTuple):
    snapshot: Snapshot | None
    echoes: list[Packet]


class Replayer:
    """Every play goes exactly as `bitarcade run` would go with the same inputs.

    Give it the board at power-on, and then each game in turn to `choose`.
    """

    def __init__(self, board: Board) -> None:
        self.board, self.echo = board, Echo(board)
        self._unchosen = self._moment()

    def choose(self, game: Game) -> None:
        """Switch on afresh. Call `mark_ready` once the board has run to the game's start."""
        self.game, self.echo.on, self.echo.answered = game, True, 0
        self.repeated: ProgramError | None = None
        """The error of the last play for which `crash_ms` gave a time."""
        self._go_to(self._unchosen)
        schedule(self.board, game.way_in)
        self._switched_on = self._ready = self._moment()

    def mark_ready(self) -> None:
        self._ready = self._moment()

    def begin(self, play: Play, *, echo: bool = True) -> None:
        early = not echo or any(one.at_ms < self.game.start_ms for one in play.inputs)
        self._go_to(self._switched_on if early else self._ready)
        self.echo.on = echo
        schedule(self.board, play.inputs)

    def crash_ms(self, crash: ProgramError, play: Play, *, echo: bool = True) -> int | None:
        """When this play gives the same type of error at the same line, if it does."""
        board = self.board
        self.begin(play, echo=echo)
        while board.now_ms < play.end_ms and not board.error and not board.finished:
            board.run(_STEP_MS)
            board.drain()
        if not board.error or replace(board.error, message=crash.message) != crash:
            return None
        self.repeated = board.error
        return int(board.now_ms)

    def _moment(self) -> _Moment:
        return _Moment(self.board.snapshot(), self.echo.waiting[:])

    def _go_to(self, moment: _Moment) -> None:
        self.board.restore(moment.snapshot)
        self.echo.waiting = moment.echoes[:]
