"""Looks for a crash by going back to moments that showed something new, and playing on from them.

Play comes in rounds of a second or so, with a snapshot after each. A round has news if it showed a
screen, a printed line, a file or a line of code that no other had. Every line of play goes exactly
as `bitarcade run` would go with the same inputs.
"""

import random
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace

from bitarcade.board import Board, Packet, Snapshot
from bitarcade.board.echo import Echo
from bitarcade.board.inputs import RESET, Input
from bitarcade.board.play import Budget, Trace, play
from bitarcade.checking.playing.moves import Moves, Play, Step, Tactic, timed
from bitarcade.errors import BitarcadeError

# Work is counted in milliseconds of an ordinary game. One that needs fewer instructions than the
# first in a millisecond counts for less, and one that needs more than the second for more.
_ORDINARY_PACE = 900, 6500
_OPCODE = 100  # Noting an opcode's line takes as long as emulating this many instructions.
_BRANCH_ROUND = 150  # Going back, taking a snapshot and so on take as long as this much work.
_STALE = 0.1  # When only chance is left to try, it has this share of the work to show news.
_LONGEST_TITLE_MS, _LONGEST_PAUSE_MS, _PATIENCE_MS = 120_000, 3000, 2500
_SEQUENCE_LENGTH, _MOST_ROUNDS = 4, 6
_OUTPUT, _CODE = 1, 8  # What a new screen or text is worth, and a new line or file.


class Crash(Exception):
    """The board is left as it crashed."""

    def __init__(self, play: Play) -> None:
        self.play = play


@dataclass(eq=False)
class Moment:
    """A point in one line of play, between rounds."""

    snapshot: Snapshot | None
    echoes: list[Packet]
    inputs: list[Input]
    trace: Trace
    """All of the line so far."""
    news: int = 0
    """What the round before it showed for the first time."""
    files: int = 0
    untried: list[Tactic] = field(default_factory=list)
    tries: int = 0

    @property
    def ms(self) -> int:
        return self.trace.end_ms

    @property
    def running(self) -> bool:
        return not self.trace.finished


class Explorer:
    """Give it a board at power-on, and then `begin` each game. Any play may raise Crash."""

    def __init__(self, board: Board, saves: bool, record: Callable[[Trace], None]) -> None:
        self.board, self.echo, self.lines = board, Echo(board), board.watch_lines()
        self._saves, self._record, self._work_per_ms = saves, record, 1.0
        self._power_on = Moment(board.snapshot(), [], [], play(board, [], Budget(0)))
        self._power_on.files = self._files()

    def begin(self, moves: Moves, seed: str, *, echo: bool) -> None:
        """Switch on, and wait until the program is past its title. That is not counted as work."""
        self._moves, self._chance = moves, random.Random(seed)
        self._hears, self.echo.answered = echo, 0
        self.start = root = replace(self._power_on, untried=moves.at_power_on[:], news=_CODE)
        self._moments, self._seen, self.work = [root], set[object]([root.files]), 0.0
        self._uses, self._finds = Counter[Tactic](), Counter[Tactic]()
        moment = self.start = self._keep(self._round(root, moves.boot))
        while self.lines and moment.running and moment.ms < _LONGEST_TITLE_MS:
            opcodes, before = self.lines.opcodes, moment
            moment = self._round(before, [((), 250)])
            if self.lines.opcodes > opcodes and moment.news < _CODE and moment.running:
                if before.ms > self.start.ms + 250:
                    self.start = self._keep(before)
                break
            if moment.trace.silent_ms > _LONGEST_PAUSE_MS:
                break
        self.work = 0

    def play_on(self, moment: Moment, tactic: Tactic, ms: float, most_ms: float = 0) -> Moment:
        """One unbroken play of this much time or work, or up to `most_ms` while it has news."""
        from_ms, from_work, spent, news_at = moment.ms, self.work, 0.0, 0.0
        while moment.running and spent < max(ms, min(most_ms, news_at + _PATIENCE_MS)):
            moment = self._round(moment, tactic())
            spent = max(moment.ms - from_ms, self.work - from_work)
            news_at = spent if moment.news else news_at
            if moment.news >= _CODE:
                self._keep(moment)
        self._go_to(moment)
        return moment

    def try_sequences(self, moment: Moment, work: float, length: int = _SEQUENCE_LENGTH) -> None:
        """Every order of A and B. A code shows nothing new until it is complete."""
        for tap in self._moves.buttons if length and moment.running else ():
            if self.work < work:
                after = self._round(moment, [tap])
                self.try_sequences(after, work, length - 1)
                if after.news >= _CODE:
                    self._keep(after)

    def explore(self, work: float) -> None:
        """Until this much is done, or nothing is left. Newer moments are tried more."""
        turn, lively_at, known = 0, self.work, 0
        while self.work < work and (moments := [one for one in self._moments if one.untried]):
            if len(self._seen) > known or any(one.untried != [self._moves.mix] for one in moments):
                lively_at, known = self.work, len(self._seen)
            elif self.work - lively_at > work * _STALE:
                break
            turn += 1
            saved = [one for one in moments if set(self._moves.restarts) & set(one.untried)]
            if saved and not self._uses[self._moves.restarts[0]]:
                moment, tactic = saved[0], self._moves.restarts[0]
            elif turn % 2 and self.start.untried[1:] and self._is_dull():
                moment, tactic = self.start, self.start.untried[0]
            else:
                worth = [n * one.news / (1 + one.tries) ** 2 for n, one in enumerate(moments, 1)]
                (moment,) = self._chance.choices(moments, worth)
                promise = list(map(self._promise, moment.untried))
                (tactic,) = self._chance.choices(moment.untried, promise)
            if tactic != self._moves.mix:
                moment.untried.remove(tactic)
            moment.tries += 1
            if self._length_ms(tactic) * self._work_per_ms < max(work - self.work, _PATIENCE_MS):
                self._branch(moment, tactic, work)
            else:
                self.work += _BRANCH_ROUND  # So that the search ends when nothing more would fit.

    def replay(self, plan: Play, *, echo: bool = True) -> Trace:
        """`plan` has what follows the menu's presses. No snapshot is kept, and nothing recorded."""
        echo &= self._hears
        if echo == self._hears and all(one.at_ms >= self.start.ms for one in plan.inputs):
            moment = self.start
        else:
            moment = self._power_on
        self._go_to(moment)
        self.echo.on = echo
        inputs = [] if moment.ms else timed(self._moves.boot, 0).inputs
        restarts = any(one.kind is RESET for one in plan.inputs)
        return play(self.board, inputs + plan.inputs, Budget(plan.end_ms, 50, past_finish=restarts))

    def _branch(self, moment: Moment, tactic: Tactic, work: float) -> None:
        """Go on with a tactic for as long as it shows something new."""
        last = None
        self._uses[tactic] += 1
        once = tactic in self._moves.at_power_on + self._moves.restarts
        for _ in range(1 if once else _MOST_ROUNDS):
            moment = self._round(moment, tactic())
            self.work += _BRANCH_ROUND
            if moment.news >= _CODE or once:
                self._keep(moment)
            last = moment if moment.news else last
            if not (moment.news and moment.running and self.work < work):
                break
        if last:
            self._finds[tactic] += 1
            self._keep(last)

    def _is_dull(self) -> bool:
        """Whether most branches show nothing new. A game's do, and are better tried further on."""
        return 2 * self._finds.total() <= self._uses.total()

    def _promise(self, tactic: Tactic) -> float:
        ms = self._length_ms(tactic)
        return ((1 + self._finds[tactic]) / (1 + self._uses[tactic])) ** 2 / max(ms, 1000)

    def _length_ms(self, tactic: Tactic) -> int:
        return 1000 if tactic == self._moves.mix else timed(tactic(), 0).end_ms

    def _keep(self, moment: Moment) -> Moment:
        if moment not in self._moments:
            saved = moment.files != self._power_on.files
            moment.untried = self._moves.tactics * moment.running + self._moves.restarts * saved
            moment.news = max(moment.news, _OUTPUT)
            self._moments.append(moment)
        return moment

    def _round(self, moment: Moment, steps: Iterable[Step]) -> Moment:
        self._go_to(moment)
        board, (inputs, end_ms) = self.board, timed(steps, moment.ms)
        instructions, lines = self._instructions(), self._lines_seen()
        restarts = any(one.kind is RESET for one in inputs)
        trace = play(board, inputs, Budget(end_ms, past_finish=restarts), heap=True)
        self._record(trace)
        instructions, ms = self._instructions() - instructions, trace.end_ms - moment.ms
        idle, busy = (instructions / pace for pace in _ORDINARY_PACE)
        work = max(min(ms, idle), busy, 1)
        self.work, self._work_per_ms = self.work + work, work / max(ms, 1)
        inputs = moment.inputs + inputs
        if trace.error:
            menu = timed(self._moves.boot, 0).inputs
            raise Crash(Play([one for one in inputs if one not in menu], trace.end_ms))
        frames, _, printed = board.drain()
        shown, files = {*(frame.pixels for frame in frames), *printed.split("\n")}, self._files()
        new_code = files not in self._seen or self._lines_seen() > lines
        news = _CODE if new_code else _OUTPUT * bool(shown - self._seen)
        self._seen |= {*shown, files}
        whole = _joined(moment.trace, trace)
        return Moment(board.snapshot(), self.echo.waiting[:], inputs, whole, news, files)

    def _go_to(self, moment: Moment) -> None:
        self.board.restore(moment.snapshot)
        self.echo.waiting, self.echo.on = moment.echoes[:], self._hears

    def _instructions(self) -> int:
        return (self.board.instructions or 0) + (_OPCODE * self.lines.opcodes if self.lines else 0)

    def _lines_seen(self) -> int:
        return len(self.lines.seen) if self.lines else 0

    def _files(self) -> int:
        with suppress(BitarcadeError):
            return hash(frozenset(self.board.files().items())) if self._saves else 0
        return 0


def _joined(first: Trace, then: Trace) -> Trace:
    silent = then.silent_ms >= then.end_ms - then.start_ms
    return replace(
        then,
        heap=first.heap + then.heap,
        silent_ms=then.silent_ms + first.silent_ms * silent,
        silent_instructions=then.silent_instructions + first.silent_instructions * silent,
    )
