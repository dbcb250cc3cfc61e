"""Plays a program on the real firmware, and says what went wrong."""

from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from bitarcade.board import Board, ProgramError, power_on
from bitarcade.bundling import Bundle
from bitarcade.checking import hardware
from bitarcade.checking.advice import diagnose
from bitarcade.checking.findings import CUT_SHORT, Verdict
from bitarcade.checking.playing import freezes, leaks
from bitarcade.checking.playing.plans import Game, Plans, Play
from bitarcade.checking.playing.replaying import Replayer
from bitarcade.checking.playing.shortest import Search
from bitarcade.errors import place

PLAY_MS = 20_000
_STEP_MS = 250
_INSTRUCTIONS_PER_MS = 11_000
"""Play is cut short by a program that needs more than this on average, as one that never sleeps."""
_SHORT_PLAY_SHARE = 1 / 8
_BUSY_PER_MS = {"v1": 6000, "v2": 11_000}
# The search for a shorter input, and each try's overrun, get this much time or work at most.
_SEARCH_MS, _SEARCH_INSTRUCTIONS = 60_000, 400_000_000
_SLACK_MS, _SLACK_INSTRUCTIONS = 1100, 8_000_000
_ECHOED = (
    "This happened only when it heard its own radio message, as it would from a second board "
    "with the same program. --echo sends each message back in that way."
)


@dataclass
class _Seen:
    """What one game did while it was played."""

    heap: list[tuple[float, int]] = field(default_factory=list)
    """The free bytes at each time."""
    changed_ms: float = 0
    """When the LEDs or the sound last changed."""
    changed_instructions: int = 0
    cut_short: bool = False


def play(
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
                _crashed(replayer, crash, plans, bundle, verdict, seed)
    return plans.unswept()


def _play_game(replayer: Replayer, plans: Plans, bundle: Bundle, verdict: Verdict) -> Play | None:
    """Gives the first play that crashes, and leaves the board at its crash."""
    board, game, seen = replayer.board, replayer.game, _Seen()
    long = plans.long(game)
    allowed = long.end_ms * _INSTRUCTIONS_PER_MS
    _watch(board, verdict, seen, game.start_ms, allowed)
    if board.error:
        return Play([], int(board.now_ms))
    if board.now_ms == game.start_ms:
        replayer.mark_ready()
        replayer.begin(long)
        _watch(board, verdict, seen, long.end_ms, allowed)
    if board.error:
        return long._replace(end_ms=int(board.now_ms))
    if seen.cut_short:
        verdict.not_judged += [CUT_SHORT] * (CUT_SHORT not in verdict.not_judged)
    busy = _pace(board) > _BUSY_PER_MS[board.model]
    started, finished = board.now_ms > game.start_ms, board.finished
    if not finished:
        _look_for_slow_faults(board, game, seen, bundle, verdict)
    for short in plans.short(game, busy=busy):
        # A program that never got to the start can only be changed by what comes before it.
        if started or (finished and short.inputs and short.inputs[0].at_ms == 0):
            replayer.begin(short)
            share = max(_SHORT_PLAY_SHARE, (short.end_ms - game.start_ms) / long.end_ms)
            limit = (board.instructions or 0) + allowed * share
            _watch(board, verdict, _Seen(), short.end_ms, limit)
            if board.error:
                return short._replace(end_ms=int(board.now_ms))
    return None


def _watch(board: Board, verdict: Verdict, seen: _Seen, end_ms: int, allowed: float) -> None:
    """Run until `end_ms`, or until the processor has run the instructions `allowed`."""
    began_ms = board.now_ms
    while board.now_ms < end_ms and not (board.error or board.finished or seen.cut_short):
        board.run(min(_STEP_MS, end_ms - board.now_ms))
        output = board.drain()
        if output.frames or output.tones:
            seen.changed_ms, seen.changed_instructions = board.now_ms, board.instructions or 0
        if not board.error and (free := board.free_heap()) is not None:
            seen.heap.append((board.now_ms, free))
            least = verdict.least_free_heap
            verdict.least_free_heap = free if least is None else min(least, free)
        seen.cut_short = (board.instructions or 0) > allowed
    verdict.played_ms += int(board.now_ms - began_ms)
    verdict.not_judged += [n for n in board.notices if n not in verdict.not_judged]


def _pace(board: Board) -> float:
    """Instructions in a millisecond, so far."""
    return max((board.instructions or 0) / board.now_ms, 1)


def _look_for_slow_faults(
    board: Board, game: Game, seen: _Seen, bundle: Bundle, verdict: Verdict
) -> None:
    which = f"game {len(game.way_in)} of the menu: " if game.way_in else ""
    _leaked([one for one in seen.heap if one[0] >= game.start_ms], bundle, verdict, which)
    instructions = (board.instructions or 0) - seen.changed_instructions
    if frozen := freezes.find(board, bundle, seen.changed_ms, instructions):
        verdict.warnings.append(str(frozen))


def _leaked(heap: list[tuple[float, int]], bundle: Bundle, verdict: Verdict, game: str) -> None:
    if not (leak := leaks.find(heap)):
        return
    lists = leaks.lists_in(bundle)
    if lists.some_are_limited and not lists.unlimited:
        verdict.not_judged.append(
            "Whether its lists fit when they are full: they were still growing. Use a longer --for."
        )
    elif leak.steady or lists.some_never_shrink:
        places = "; ".join(lists.unlimited[:3])
        where = f" Things are added at {places}." if places else ""
        verdict.warnings.append(
            f"{game}{leaks.in_words(leak, verdict.board)}\n"
            f"Look for a list or a text that keeps growing.{where}"
        )


def _crashed(
    replayer: Replayer, crash: Play, plans: Plans, bundle: Bundle, verdict: Verdict, seed: int
) -> None:
    board = replayer.board
    error = raised = board.error
    assert error and raised
    if not board.bundle and (file := bundle.get(error.file or "")):
        error = replace(error, file=file.path)
    if device := hardware.needed(error, bundle, board.notices):
        verdict.needs = device
        verdict.not_judged.append(
            f"{place(error.file, error.line)} needs {device}, and the emulated board has none. "
            f"Play stopped there ({error.type}), so try it on a real board."
        )
        return
    ran_ms = board.ran_ms
    crash, echo = _shortest(replayer, raised, crash, plans)
    # One line can fail in several ways, and the report must name the one that its command shows.
    error = replace(error, message=(replayer.repeated or raised).message)
    problem = diagnose(error, board.model, bundle, ran_ms)
    targets = [f"./{one}" if one.startswith("-") else one for one in verdict.targets]
    options = ["--on", verdict.board, "--for", str(crash.end_ms), "--seed", str(seed)]
    inputs = [one for one in replayer.game.way_in + crash.inputs if one.at_ms < crash.end_ms]
    script = ["--echo"] * echo + [word for one in inputs for word in one.as_arguments()]
    advice = f"{problem.advice}\n{_ECHOED}".lstrip() if echo else problem.advice
    repeat = ("bitarcade", "run", *targets, *options, *script)
    verdict.add(replace(problem, advice=advice, repeat=repeat))


def _shortest(
    replayer: Replayer, error: ProgramError, crash: Play, plans: Plans
) -> tuple[Play, bool]:
    """The shortest play found that gives this error, and whether it needs the echo."""
    pace = _pace(replayer.board)
    budget_ms = round(min(max(_SEARCH_MS, 2 * crash.end_ms), _SEARCH_INSTRUCTIONS / pace))
    slack_ms = round(min(_SLACK_MS, _SLACK_INSTRUCTIONS / pace))
    search = Search(partial(replayer.crash_ms, error), replayer.game.start_ms, budget_ms, slack_ms)
    crash = search.shortest(crash, plans.may_notice)
    if not replayer.echo.answered:
        return crash, False
    alone_ms = replayer.crash_ms(error, Play(crash.inputs, crash.end_ms + slack_ms), echo=False)
    return Play(crash.inputs, alone_ms or crash.end_ms), alone_ms is None
