"""Plays a program on the real firmware, and says what went wrong."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from bitarcade.board import ProgramError, power_on
from bitarcade.board.play import Budget, Trace, play
from bitarcade.bundling import Bundle
from bitarcade.checking import hardware
from bitarcade.checking.advice import diagnose
from bitarcade.checking.findings import CUT_SHORT, Verdict
from bitarcade.checking.playing import freezes, leaks
from bitarcade.checking.playing.plans import Plans, Play
from bitarcade.checking.playing.replaying import Replayer
from bitarcade.checking.playing.shortest import Search
from bitarcade.errors import Problem, place

PLAY_MS = 20_000
_INSTRUCTIONS_PER_MS = 11_000
"""Play is cut short by a program that needs more than this on average, as one that never sleeps."""
_SHORT_PLAY_SHARE = 1 / 8
_LEAK_PLAYS = 3
"""A play in which the heap fell is run this many times as long, to see if it levels off."""
# The search for a shorter input, and each try's overrun, get this much time or work at most.
_SEARCH_MS, _SEARCH_INSTRUCTIONS = 60_000, 400_000_000
_SLACK_MS, _SLACK_INSTRUCTIONS = 1100, 8_000_000
_ECHO_ADVICE = (
    "This happened only when it heard its own radio message, as it would from a second board "
    "with the same program."
)


def play_games(
    bundle: Bundle, verdict: Verdict, seed: int, play_ms: int, hex_file: Path | None = None
) -> list[str]:
    """Play with seeded input, each game in turn if there is a menu, and add to the verdict.

    A `hex_file` that the bundle was only read from is played, with the MicroPython that it holds.
    Gives the calls that read a sensor which stayed as it was.
    """
    plans = Plans(bundle, verdict.board, seed, play_ms)
    program = bundle if bundle.originals else hex_file or bundle
    with power_on(program, verdict.board, seed=seed) as board:
        replayer = Replayer(board)
        for game in plans.games():
            replayer.choose(game)
            if crash := _play_game(replayer, plans, bundle, verdict):
                _report_crash(replayer, crash, plans, bundle, verdict, seed)
    return plans.unswept()


def _play_game(replayer: Replayer, plans: Plans, bundle: Bundle, verdict: Verdict) -> Play | None:
    """Gives the first play that crashes, and leaves the board at its crash."""
    board, game = replayer.board, replayer.game
    plan = plans.long(game)
    allowed = plan.end_ms * _INSTRUCTIONS_PER_MS
    trace = play(board, [], Budget(game.start_ms, instructions=allowed), heap=True)
    _record(trace, verdict)
    if trace.error:
        return Play([], trace.end_ms)
    if started := trace.end_ms == game.start_ms and not trace.finished:
        replayer.mark_ready()
        trace = _replay(replayer, plan, allowed - (board.instructions or 0), verdict)
        if not (trace.error or trace.finished) and leaks.find(trace.heap):
            plan = plans.long(game, _LEAK_PLAYS)
            trace = _replay(replayer, plan, allowed * _LEAK_PLAYS, verdict)
    if trace.error:
        return plan._replace(end_ms=trace.end_ms)
    if trace.cut_short:
        verdict.add(CUT_SHORT)
    if not trace.finished:
        if leak := leaks.find(trace.heap):
            position = len(game.menu_presses)
            prefix = f"game {position} of the menu: " if position else ""
            verdict.add(leaks.warning(leak, verdict.board, prefix))
        freezes.report(board, trace, bundle, verdict)
    for short in plans.short(game, busy=trace.busy):
        # A program that never got to the start can only be changed by what comes before it.
        from_power_on = bool(short.inputs) and short.inputs[0].at_ms == 0
        if started or (trace.finished and from_power_on):
            needs = (short.end_ms - game.start_ms) * _INSTRUCTIONS_PER_MS
            tried = _replay(replayer, short, max(needs, allowed * _SHORT_PLAY_SHARE), verdict)
            if tried.error:
                return short._replace(end_ms=tried.end_ms)
    return None


def _replay(replayer: Replayer, plan: Play, instructions: float, verdict: Verdict) -> Trace:
    trace = replayer.replay(plan.inputs, Budget(plan.end_ms, instructions=instructions), heap=True)
    _record(trace, verdict)
    return trace


def _record(trace: Trace, verdict: Verdict) -> None:
    figures = [verdict.least_free_heap, *(free for _, free in trace.heap)]
    verdict.least_free_heap = min((free for free in figures if free is not None), default=None)
    verdict.played_ms += trace.end_ms - trace.start_ms
    verdict.add(*(Problem(text, severity="not_judged") for text in trace.notices))


def _report_crash(
    replayer: Replayer, crash: Play, plans: Plans, bundle: Bundle, verdict: Verdict, seed: int
) -> None:
    board = replayer.board
    error = raised = board.error
    assert error and raised
    if not board.bundle and (file := bundle.get(error.file or "")):
        error = replace(error, file=file.path)
    if device := hardware.needed(error, bundle, board.missing_devices):
        verdict.needs = device
        what = (
            f"{place(error.file, error.line)} needs {device}, and the emulated board has none. "
            f"Play stopped there ({error.type}). Only a real board can show if it works with one."
        )
        verdict.add(Problem(what, severity="not_judged", code="needs-hardware"))
        return
    ran_ms = board.ran_ms
    crash, echo = _shortest(replayer, raised, crash, plans)
    # One line can fail in several ways, and the report must name the one that its command shows.
    error = replace(error, message=(replayer.repeated or raised).message)
    problem = diagnose(error, board.model, bundle, ran_ms)
    targets = [f"./{one}" if one.startswith("-") else one for one in verdict.targets]
    options = ["--on", verdict.board, "--for", str(crash.end_ms), "--seed", str(seed)]
    inputs = [one for one in replayer.game.menu_presses + crash.inputs if one.at_ms < crash.end_ms]
    script = ["--echo"] * echo + [word for one in inputs for word in one.as_arguments()]
    advice = f"{problem.advice}\n{_ECHO_ADVICE}".lstrip() if echo else problem.advice
    repeat = ("bitarcade", "run", *targets, *options, *script)
    hint = "--echo sends each message back in that way." if echo else problem.cli_hint
    verdict.add(replace(problem, advice=advice, repeat=repeat, cli_hint=hint))


def _shortest(
    replayer: Replayer, error: ProgramError, crash: Play, plans: Plans
) -> tuple[Play, bool]:
    """The shortest play found that gives this error, and whether it needs the echo."""
    pace = max((replayer.board.instructions or 0) / replayer.board.now_ms, 1)  # In a millisecond.
    budget_ms = round(min(max(_SEARCH_MS, 2 * crash.end_ms), _SEARCH_INSTRUCTIONS / pace))
    slack_ms = round(min(_SLACK_MS, _SLACK_INSTRUCTIONS / pace))
    search = Search(partial(replayer.crash_ms, error), replayer.game.start_ms, budget_ms, slack_ms)
    crash = search.shortest(crash, plans.may_notice)
    if not replayer.echo.answered:
        return crash, False
    alone_ms = replayer.crash_ms(error, Play(crash.inputs, crash.end_ms + slack_ms), echo=False)
    return Play(crash.inputs, alone_ms or crash.end_ms), alone_ms is None
