"""Looks for a crash by going back to moments that showed something new, and playing on from them.

Play comes in rounds of a second or so. A round has news if it showed a screen, a printed line, a
file or a line of code that no other had. Every line of play goes exactly as `bitarcade run` would
go with the same inputs.
"""

import math
import random
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace

from bitarcade.board import Board, Packet, Snapshot
from bitarcade.board.echo import Echo
from bitarcade.board.inputs import RESET, Input
from bitarcade.board.play import Budget, Trace, play
from bitarcade.bundling import Bundle
from bitarcade.checking.playing import coverage
from bitarcade.checking.playing.moves import Moves, Play, Step, Tactic, timed
from bitarcade.errors import BitarcadeError

# Work is counted in milliseconds of an ordinary game. One that needs fewer instructions than the
# first in a millisecond counts for less, and one that needs more than the second for more.
_ORDINARY_PACE = 900, 6500
_OPCODE = 100  # Noting an opcode's line takes as long as emulating this many instructions.
_BRANCH_ROUND = 150  # Going back, taking a snapshot and so on take as long as this much work.
_STALE = 0.1  # When only chance is left to try, it has this share of the work to show news.
_LONGEST_TITLE_MS, _LONGEST_SCROLL_MS, _LONGEST_PAUSE_MS, _PATIENCE_MS = 120_000, 6000, 3000, 2500
_GLANCE_MS, _STILL_MS = 50, 500  # How often Python is looked at, and when a display has stopped.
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
    held_up: bool = False
    """No Python ran at the end of the round before, as during a scroll."""
    later: "Moment | None" = None
    """When that was over."""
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

    def __init__(self, board: Board, bundle: Bundle, record: Callable[[Trace], None]) -> None:
        self.board, self.echo, self.lines = board, Echo(board), board.watch_lines()
        self._bundle, self._record, self._work_per_ms = bundle, record, 1.0
        self._at: Moment | None = None
        self._power_on = Moment(board.snapshot(), [], [], play(board, [], Budget(0)))
        self._power_on.files = self._files()

    def begin(self, moves: Moves, seed: str, *, echo: bool) -> Moment:
        """Switch on, and give a moment past the program's title. That is not counted as work."""
        self._moves, self._chance = moves, random.Random(seed)
        self._hears, self.echo.answered = echo, 0
        self.start = root = replace(self._power_on, untried=moves.at_power_on[:], news=_CODE)
        self._moments, self._seen, self.work = [root], set[object]([root.files]), 0.0
        self._uses, self._finds = Counter[Tactic](), Counter[Tactic]()
        moment = self.start = self._keep(self._round(root, moves.boot))
        while self.lines and moment.running and moment.ms < _LONGEST_TITLE_MS:
            opcodes, before = self.lines.opcodes, self._hold(moment)
            moment = self._round(before, [((), 250)])
            if self.lines.opcodes > opcodes and moment.news < _CODE and moment.running:
                if before.ms > self.start.ms + 250:
                    self.start = self._keep(before)
                break
            if moment.trace.silent_ms > _LONGEST_PAUSE_MS:
                break
        self.work = 0
        return self._hold(moment)

    def play_on(self, moment: Moment, tactic: Tactic, ms: float, most_ms: float = 0) -> Moment:
        """One unbroken play of this much time or work, or up to `most_ms` while it has news."""
        from_ms, from_work, spent, news_at, last = moment.ms, self.work, 0.0, 0.0, None
        while moment.running and spent < max(ms, min(most_ms, news_at + _PATIENCE_MS)):
            moment = self._round(moment, tactic())
            spent = max(moment.ms - from_ms, self.work - from_work)
            if moment.news:
                news_at, last = spent, self._hold(moment)
            if moment.news >= _CODE:
                self._keep(moment)
        if last:  # Its screens are no longer news, so no branch would be led this far again.
            self._keep(last)
        self._go_to(self._hold(moment))
        self._at = None  # The caller may run the board.
        return moment

    def try_sequences(self, work: float) -> None:
        """Each button after each input that ran new code, and every order of A and B from the
        start. A code shows nothing new until it is complete."""
        for moment in [one for one in self._moments if one.ms > self.start.ms]:
            self._try_orders(moment, work, 1)
        self._try_orders(self.start, work, _SEQUENCE_LENGTH)

    def explore(self, work: float) -> None:
        """Until this much is done, or nothing is left. Newer moments are tried more."""
        turn, lively_at, known = 0, self.work, 0
        while moments := [one for one in self._moments if one.untried]:
            saved = [one for one in moments if set(self._moves.restarts) & set(one.untried)]
            due = saved and not self._uses[self._moves.restarts[0]]  # However much work is done.
            if self.work >= work and not due:
                break
            if len(self._seen) > known or any(one.untried != [self._moves.mix] for one in moments):
                lively_at, known = self.work, len(self._seen)
            elif self.work - lively_at > work * _STALE:
                break
            turn += 1
            if due:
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
            room = max(work - self.work, _PATIENCE_MS)
            if due or self._length_ms(tactic) * self._work_per_ms < room:
                self._branch(moment, tactic, work)
            else:
                self.work += _BRANCH_ROUND  # So that the search ends when nothing more would fit.

    def go_further(self, work: float, patience: float) -> None:
        """Steer each way from the newest moment, and back out of dead ends, to a later level."""
        self._seen = {one.files for one in self._moments}  # Screens that play passed by are news.
        with_code = (one for one in self._moments if one.news >= _CODE)
        ways, news_at = self._moves.ways[::-1], self.work
        stack = [(one, way) for one in sorted(with_code, key=lambda one: one.ms) for way in ways]
        while stack and self.work < min(work, news_at + patience):
            (moment, way), kept = stack.pop(), len(self._moments)
            self.play_on(moment, way, 0, _LONGEST_SCROLL_MS)
            for found in self._moments[kept:]:  # The way that led there is tried last.
                stack += [(found, way), *((found, other) for other in ways if other != way)]
                news_at = self.work

    def replay(self, plan: Play, *, echo: bool = True) -> Trace:
        """`plan` has what follows the menu's presses. No snapshot is kept, and nothing recorded."""
        echo &= self._hears
        if echo == self._hears and all(one.at_ms >= self.start.ms for one in plan.inputs):
            moment = self.start
        else:
            moment = self._power_on
        self._go_to(moment)
        self.echo.on, self._at = echo, None
        inputs = [] if moment.ms else timed(self._moves.boot, 0).inputs
        restarts = any(one.kind is RESET for one in plan.inputs)
        return play(self.board, inputs + plan.inputs, Budget(plan.end_ms, 50, past_finish=restarts))

    def _try_orders(self, moment: Moment, work: float, length: int) -> None:
        for tap in self._moves.buttons if length and moment.running else ():
            if self.work < work:
                after = self._round(self._hold(moment), [tap])
                if after.news >= _CODE:
                    self._keep(after)
                self._try_orders(after, work, length - 1)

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
            last = self._hold(moment) if moment.news else last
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
            self._moments.append(self._hold(moment))
        return moment

    def _hold(self, moment: Moment) -> Moment:
        """Call this before the board goes on, to be able to come back."""
        assert moment.snapshot or moment is self._at
        moment.snapshot = moment.snapshot or self.board.snapshot()
        return moment

    def _after_scroll(self, moment: Moment) -> Moment:
        from_ms, shared = moment.ms, moment.snapshot
        while moment.held_up and moment.running and moment.ms - from_ms < _LONGEST_SCROLL_MS:
            moment = self._round(moment, [((), _GLANCE_MS)])
            if moment.news >= _CODE:
                self._keep(moment)
            if min(moment.trace.silent_ms, moment.ms - from_ms) >= _STILL_MS:
                break
        moment.held_up = False
        return self._hold(moment) if shared else moment

    def _round(self, moment: Moment, steps: list[Step]) -> Moment:
        if moment.held_up and any(inputs for inputs, _ in steps):  # Wait, as a person would.
            moment.later = moment.later or self._after_scroll(moment)
            moment = moment.later
        self._go_to(moment)
        board, (inputs, end_ms) = self.board, timed(steps, moment.ms)
        instructions, lines, late = self._instructions(), self._lines_seen(), []
        board.at(end_ms - _GLANCE_MS, lambda: late.append(self._opcodes()))
        restarts = any(one.kind is RESET for one in inputs)
        most = math.inf if inputs or not moment.ms else _PATIENCE_MS * _ORDINARY_PACE[1]
        budget = Budget(end_ms, instructions=most, past_finish=restarts)
        self._at, trace = None, play(board, inputs, budget, heap=True)
        self._record(trace)
        if self.lines and self._lines_seen() > lines:
            self.lines.enough = coverage.is_whole(self._bundle, self.lines.seen)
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
        whole, held_up = _joined(moment.trace, trace), self._opcodes() in late and bool(self.lines)
        self._at = Moment(None, self.echo.waiting[:], inputs, whole, news, files, held_up)
        return self._at

    def _go_to(self, moment: Moment) -> None:
        if moment is not self._at:
            self.board.restore(moment.snapshot)
        self.echo.waiting, self.echo.on = moment.echoes[:], self._hears

    def _instructions(self) -> int:
        return (self.board.instructions or 0) + _OPCODE * self._opcodes()

    def _opcodes(self) -> int:
        return self.lines.opcodes if self.lines else 0

    def _lines_seen(self) -> int:
        return len(self.lines.seen) if self.lines else 0

    def _files(self) -> int:
        if "open" in self._bundle.program.uses.names:
            with suppress(BitarcadeError):
                return hash(frozenset(self.board.files().items()))
        return 0


def _joined(first: Trace, then: Trace) -> Trace:
    silent = then.silent_ms >= then.end_ms - then.start_ms
    return replace(
        then,
        heap=first.heap + then.heap,
        silent_ms=then.silent_ms + first.silent_ms * silent,
        silent_instructions=then.silent_instructions + first.silent_instructions * silent,
    )
