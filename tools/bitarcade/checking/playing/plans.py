"""The plays that a program is given: one long one, and short ones that each begin differently."""

import ast
from dataclasses import replace
from typing import NamedTuple

from bitarcade.board.inputs import GESTURE, PRESS, TILT, TOUCH, Input
from bitarcade.board.random_player import LONG_PRESS_MS, RandomPlayer
from bitarcade.board.sensors import SENSORS
from bitarcade.bundling import Bundle
from bitarcade.checking.playing import sweeps
from bitarcade.hexes.storage import MAIN
from bitarcade.models import FACTS, Model

_LETTER_MS = 900
_LONGEST_TITLE_MS = 120_000
_QUICK_START_MS = 4000
# The time for the short plays, as shares of the long one's.
_ONE_OPENING, _ALL_OPENINGS, _HANDS_OFF = 0.075, 0.3, 0.5
_BUSY_SHARE = 0.2  # A loop that never sleeps is slow to emulate, but quick to notice an input.
_READS = {"read_light_level": "light", "sound_level": "sound", "read_analog": "pin0"}


class Play(NamedTuple):
    inputs: list[Input]
    end_ms: int


class Game(NamedTuple):
    """The program, or one game of its menu."""

    menu_presses: list[Input]
    """Those that choose it. Empty if there is no menu."""
    start_ms: int
    """By now it is ready for input."""


class Plans:
    def __init__(self, bundle: Bundle, model: Model, seed: int, play_ms: int) -> None:
        self._program, self._model, self._seed, self._play_ms = bundle.program, model, seed, play_ms
        self._uses = bundle.program.uses
        self.sensors = sweeps.swept(self._uses, model)

    def games(self) -> list[Game]:
        ready_ms = FACTS[self._model].ready_ms
        if not self._program.menu:
            main = self._program.get(MAIN)
            return [Game([], ready_ms + (_title_ms(main.tree) if main else 0))]
        ways = (
            [Input(PRESS, key, ready_ms + 300 * n) for n, key in enumerate("A" * position + "B")]
            for position in range(len(self._program.menu))
        )
        return [Game(menu_presses, menu_presses[-1].at_ms + ready_ms) for menu_presses in ways]

    def long(self, game: Game, times: int = 1) -> Play:
        """Every control, with the sensors moving."""
        start_ms, end_ms = game.start_ms, game.start_ms + self._play_ms * times
        player = RandomPlayer(self._seed, may_leave=self._may_leave(game), long_holds=True)
        moves = player.script(start_ms, end_ms)
        return Play(moves + sweeps.sweep(self.sensors, moves, start_ms, end_ms, self._seed), end_ms)

    def short(self, game: Game, *, busy: bool) -> list[Play]:
        """The long play begins with A. These find what breaks if something else comes first."""
        every_move = (
            *(Input(kind, what) for kind in (PRESS, TOUCH, TILT) for what in kind.choices),
            Input(GESTURE, "shake"),
        )
        moves = [move for move in every_move if self.may_notice(move)]
        openings = [
            [replace(move, at_ms=game.start_ms, held_ms=self._first_hold_ms(game, move))]
            for move in moves
            if move.kind is not TILT and move.what != "A"
        ]
        openings += self._extremes(game)
        whole_ms = self._play_ms * (_BUSY_SHARE if busy else 1)
        share = min(_ONE_OPENING, _ALL_OPENINGS / max(len(openings), 1))
        end_ms, plays = game.start_ms + round(whole_ms * share), []
        for number, opening in enumerate(openings, 1):
            next_ms = max(game.start_ms, opening[0].over_ms)
            # With the sensors at one end, A and then B must both be tried.
            for button in "AB" * (opening[0].sensor is not None):
                opening.append(Input(PRESS, button, next_ms))
                next_ms = opening[-1].over_ms
            player = RandomPlayer(self._seed + number, only=moves)
            plays.append(Play(opening + (player.script(next_ms, end_ms) if moves else []), end_ms))
        if moves:
            alone_ms = round(whole_ms * (_ONE_OPENING if busy else _HANDS_OFF))
            plays.append(Play([], game.start_ms + alone_ms))
        return plays

    def may_notice(self, move: Input) -> bool:
        """False if the code does not so much as name what this input works."""
        if move.kind is PRESS:
            return set(move.what) <= self._uses.buttons
        if move.kind is TOUCH:
            return move.what in self._uses.touch
        return move.sensor is not None or self._uses.motion

    def unswept(self) -> list[str]:
        """Calls whose sensor was not found, as when one is given another name."""
        found = {"pin0" if sensor.pin else sensor.name for sensor in self.sensors}
        names = self._uses.names
        return [
            call
            for call, name in _READS.items()
            if call in names and name not in found and self._model in SENSORS[name].models
        ]

    def _extremes(self, game: Game) -> list[list[Input]]:
        """From power-on if that is quick, since a program may read a sensor only as it starts."""
        at_ms = 0 if game.start_ms <= _QUICK_START_MS and not game.menu_presses else game.start_ms
        read = [sensor for sensor in self.sensors if sensor.name not in sweeps.MOTION]
        return [
            [Input.setting(sensor.name, getattr(sensor, end), at_ms) for sensor in read]
            for end in ("high", "low")
            if read
        ]

    def _first_hold_ms(self, game: Game, move: Input) -> int:
        leaves = move.what == "AB" and not self._may_leave(game)
        return LONG_PRESS_MS if move.kind.held and not leaves else move.held_ms

    def _may_leave(self, game: Game) -> bool:
        """With our controls, holding A+B starts the board again, which would hide a slow fault."""
        return not game.menu_presses and not self._program.get("controls.py")


def _title_ms(main: ast.Module) -> int:
    """How long main.py plainly spends scrolling and sleeping before it can look at any input."""
    body = list(main.body)
    functions = {s.name: s.body for s in body if isinstance(s, ast.FunctionDef)}
    total = 0.0
    for statement in body:  # The list grows as calls are followed, each function once.
        match statement:
            case ast.Expr(
                ast.Call(ast.Attribute(attr="scroll" | "show"), [ast.Constant(str(text))])
            ):
                total += _LETTER_MS * len(text)
            case ast.Expr(ast.Call(ast.Name("sleep"), [ast.Constant(int(ms) | float(ms))])):
                total += ms
            case ast.Expr(ast.Call(ast.Name(name))):
                body += functions.pop(name, [])
    return int(min(total, _LONGEST_TITLE_MS))
