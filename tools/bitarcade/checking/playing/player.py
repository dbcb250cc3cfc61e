"""Plays a program on the real firmware, and says what went wrong."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from bitarcade.board import ProgramError, power_on
from bitarcade.board.inputs import RESET
from bitarcade.board.play import Trace
from bitarcade.bundling import Bundle
from bitarcade.checking import hardware
from bitarcade.checking.advice import diagnose
from bitarcade.checking.findings import Verdict
from bitarcade.checking.playing import coverage, freezes, leaks
from bitarcade.checking.playing.explorer import Crash, Explorer, Moment
from bitarcade.checking.playing.moves import Moves, Play, Tactic, timed, wait
from bitarcade.checking.playing.shortest import Search
from bitarcade.errors import Problem, place

PLAY_MS = 20_000
LOW_HEAP = 1024
# Shares of `play_ms`: the tour of inputs, one that has news, and the work done by the end of the
# sequences, in all if every line has run, and in all if not.
_TOUR, _LIVELY, _SEQUENCES, _ALL_RAN, _ALL = 0.42, 0.8, 1.4, 1.45, 1.7
_SUSPECT, _FURTHEST = 3, 8
"""Play is this many times as long if the heap is low or falling, and at most while it has news."""
# The search for a shorter input, and each try's overrun, get this much time or work at most.
_SEARCH_MS, _SEARCH_INSTRUCTIONS = 60_000, 400_000_000
_SLACK_MS, _SLACK_INSTRUCTIONS = 1100, 8_000_000
_RESET_LATER_MS = 37
_PROVOKED = {
    "echo": "This happened only when it heard its own radio message, as it would from a second "
    "board with the same program.",
    "AB": "This happened only because A and B were still held down as it restarted.",
    "reset": "This happened only when the reset button was pressed at just that moment, "
    "as when a file is half written.",
}
"""What our own play does that a user may never do. A crash that needs it is only a warning."""


def play_games(
    bundle: Bundle, verdict: Verdict, seed: int, play_ms: int, hex_file: Path | None = None
) -> None:
    """Play with seeded input, each game in turn if there is a menu, and add to the verdict.

    A `hex_file` that the bundle was only read from is played, with the MicroPython that it holds.
    """
    program = bundle.program
    flashed = bundle if bundle.originals else hex_file or bundle
    with power_on(flashed, verdict.board, seed=seed) as board:
        explorer = Explorer(board, bundle, partial(_record, verdict))
        for position in range(len(program.menu)) or [None]:
            _Game(explorer, bundle, verdict, seed, position).judge(play_ms)
        if explorer.lines:
            verdict.lines_run = coverage.lines_run(bundle, explorer.lines.seen)


def _record(verdict: Verdict, trace: Trace) -> None:
    figures = [verdict.least_free_heap, *(free for _, free in trace.heap)]
    verdict.least_free_heap = min((free for free in figures if free is not None), default=None)
    verdict.played_ms += trace.end_ms - trace.start_ms
    verdict.add(*(Problem(text, severity="not_judged") for text in trace.notices), *trace.warnings)


@dataclass
class _Game:
    """The program, or the game at one `position` in its menu."""

    explorer: Explorer
    bundle: Bundle
    verdict: Verdict
    seed: int
    position: int | None

    def judge(self, play_ms: int, without: tuple[str, ...] = ()) -> None:
        seed = f"{self.seed} {self.verdict.board}"  # So that the boards try different things.
        moves = Moves(self.bundle.program, self.verdict.board, self.position, seed, without)
        try:
            self._play(self.explorer.begin(moves, seed, echo="echo" not in without), moves, play_ms)
        except Crash as crash:
            if (cause := self._report(crash.play, moves)) and cause not in without:
                self.judge(play_ms // 2, (*without, cause))

    def _play(self, moment: Moment, moves: Moves, play_ms: int) -> None:
        explorer, before_ms = self.explorer, self.verdict.played_ms
        least_ms, tour = play_ms * _TOUR, moves.tour()
        if moves.tactics:
            moment = explorer.play_on(explorer.start, tour, least_ms, play_ms * _LIVELY)
            moment = self._look_for_leak_or_freeze(moment, tour, play_ms)
        # The first line of play lasts the whole time, for a fault that comes of time alone.
        if (rest_ms := play_ms - max(explorer.work, moment.ms - explorer.start.ms)) > 0:
            self._look_for_leak_or_freeze(explorer.play_on(moment, wait, rest_ms), wait, play_ms)
        if moves.tactics:
            explorer.play_on(explorer.start, wait, 0, least_ms)
            explorer.try_sequences(play_ms * _SEQUENCES)
        all_ran = explorer.lines and explorer.lines.enough
        explorer.explore(play_ms * (_ALL_RAN if all_ran else _ALL))
        # A line that has not run may be in a later level, which needs more of the heap.
        low = LOW_HEAP if all_ran else 2 * LOW_HEAP
        if (free := self.verdict.least_free_heap) is not None and free < low:
            explorer.go_further(play_ms * _FURTHEST, play_ms * _ALL)
            explorer.explore(play_ms * _SUSPECT)
        if 2 * (self.verdict.played_ms - before_ms) < play_ms <= explorer.work:
            rest = "`pause` block" if self.bundle.compiled else "sleep(20)"
            what = (
                "The program hardly ever sleeps, which is slow to emulate, so play was cut short. "
                f"A {rest} in its loop would let more be tried."
            )
            self.verdict.add(Problem(what, severity="not_judged", code="cut-short"))

    def _look_for_leak_or_freeze(self, moment: Moment, tactic: Tactic, play_ms: int) -> Moment:
        """Play goes on from the moment while the heap is falling, or is low and so may get too
        fragmented. Gives where it stopped."""
        explorer, start_ms, work = self.explorer, self.explorer.start.ms, self.explorer.work
        for total_ms in (play_ms, play_ms * _SUSPECT, 0):
            samples = [one for one in moment.trace.heap if one[0] > start_ms]
            leak = moment.running and leaks.find(samples)
            if not leak and all(free >= LOW_HEAP for _, free in samples):
                break
            moment = explorer.play_on(moment, tactic, start_ms + total_ms - moment.ms)
        explorer.work = work  # Following a leak takes nothing from the rest of play.
        if leak:
            prefix = "" if self.position is None else f"game {self.position + 1} of the menu: "
            self.verdict.add(leaks.warning(leak, self.verdict.board, prefix))
        if moment.running:
            freezes.report(explorer.board, moment.trace, self.bundle, self.verdict)
        return moment

    def _report(self, crash: Play, moves: Moves) -> str | None:
        """Gives the key in _PROVOKED, if the crash is of our own making."""
        board, bundle, verdict = self.explorer.board, self.bundle, self.verdict
        error = raised = board.error
        assert error and raised
        if not board.bundle and (file := bundle.get(error.file or "")):
            error = replace(error, file=file.path)
        if device := hardware.needed(error, bundle, board.missing_devices):
            verdict.needs = device
            what = (
                f"{place(error.file, error.line)} needs {device}, and the emulated board has none. "
                f"Play stopped there ({error.type}). "
                "Only a real board can show if it works with one."
            )
            verdict.add(Problem(what, severity="not_judged", code="needs-hardware"))
            return None
        ran_ms = board.ran_ms
        crash, message, cause = self._shortest(raised, crash)
        problem = diagnose(replace(error, message=message), board.model, bundle, ran_ms)
        if cause:
            advice = f"{problem.advice}\n{_PROVOKED[cause]}".lstrip()
            hint = "--echo sends each message back in that way." * (cause == "echo")
            problem = replace(problem, advice=advice, cli_hint=hint, severity="warning")
        targets = [f"./{one}" if one.startswith("-") else one for one in verdict.targets]
        options = ["--on", verdict.board, "--for", str(crash.end_ms), "--seed", str(self.seed)]
        inputs = [
            one for one in timed(moves.boot, 0).inputs + crash.inputs if one.at_ms < crash.end_ms
        ]
        script = ["--echo"] * (cause == "echo") + [w for one in inputs for w in one.as_arguments()]
        verdict.add(replace(problem, repeat=("bitarcade", "run", *targets, *options, *script)))
        return cause

    def _shortest(self, error: ProgramError, crash: Play) -> tuple[Play, str, str | None]:
        """The shortest play found that gives this error, its message, and what provoked it."""
        explorer, message = self.explorer, error.message

        def crash_ms(plan: Play, echo: bool = True) -> int | None:
            nonlocal message  # One line can fail in several ways.
            trace = explorer.replay(plan, echo=echo)
            if not trace.error or replace(trace.error, message=error.message) != error:
                return None
            message = trace.error.message
            return trace.end_ms

        pace = max((explorer.board.instructions or 0) / explorer.board.now_ms, 1)  # In each ms.
        budget_ms = round(min(max(_SEARCH_MS, 2 * crash.end_ms), _SEARCH_INSTRUCTIONS / pace))
        slack_ms = round(min(_SLACK_MS, _SLACK_INSTRUCTIONS / pace))
        crash = Search(crash_ms, explorer.start.ms, budget_ms, slack_ms).shortest(crash)
        if error.type == "Pairing":
            return crash, message, "AB"
        if explorer.echo.answered:
            if not (alone_ms := crash_ms(Play(crash.inputs, crash.end_ms + slack_ms), echo=False)):
                return crash, message, "echo"
            crash = Play(crash.inputs, alone_ms)
        shown = message
        if resets := [one.at_ms for one in crash.inputs if one.kind is RESET]:
            later = [
                replace(one, at_ms=one.at_ms + _RESET_LATER_MS * (one.at_ms >= resets[-1]))
                for one in crash.inputs
            ]
            if not crash_ms(Play(later, crash.end_ms + slack_ms)):
                return crash, shown, "reset"
        return crash, shown, None
