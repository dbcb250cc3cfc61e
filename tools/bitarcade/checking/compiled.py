"""What can be said of a MakeCode hex. It is compiled, so there is only a run to go by."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bitarcade.board import ProgramError
from bitarcade.board.devices import I2C, SPI, UART, UNKNOWN_PANIC, Device
from bitarcade.board.play import Trace
from bitarcade.checking.findings import Verdict
from bitarcade.errors import Problem

_ONLY_PLAYED = Problem(
    "Blocks that play did not reach, serial input and other programs' radio messages: "
    "a MakeCode hex can only be played, and not read.",
    severity="not_judged",
)
_A_REAL_BOARD = "a real board, as we cannot read its LEDs"
_TO_SEE_A_CRASH = "a real board, as we could not see it crash"
_DEVICES = {one.notice: one.name for one in (I2C, SPI, UART)}
_LACKED = {"UnknownDisplay": _A_REAL_BOARD, **_DEVICES, UNKNOWN_PANIC: _TO_SEE_A_CRASH}
_MAYBE_NO_DATA = "maybe-no-data"
_TOO_MUCH = (
    "Look for a list or text that keeps growing, or for `create sprite` in a loop with no `delete`."
)
_NO_VALUE = (
    "Give each sprite, list and text its value at the top of `on start`, before any block that "
    "waits. Check too for an item that is past the end of its list."
)
_WRONG_KIND = "Check that each variable holds what its blocks need: a sprite, a list or a number."
_OUT_OF_MEMORY, _NEEDS_A_V2 = (20, 21, 22), 927
_FOR_PANICS = {
    **dict.fromkeys(_OUT_OF_MEMORY, _TOO_MUCH),
    _NEEDS_A_V2: "Use a V2, or take out the blocks that MakeCode lists under micro:bit (V2).",
    **dict.fromkeys(range(981, 986), _WRONG_KIND),
    **dict.fromkeys((980, 989), _NO_VALUE),
}
_FOR_OTHERS = {
    "Panic": "Do the same in MakeCode's simulator, which may point to the block.",
    "HardFault": "Look for a function that keeps calling itself.",
    "Pairing": "Let go of A or B until the program has started.",
}


def diagnose(error: ProgramError) -> Problem:
    if error.type == "UnknownDisplay":
        return Problem(error.message, severity="not_judged", code=error.type)
    advice = _FOR_PANICS.get(error.code or 0) or _FOR_OTHERS.get(error.type, "")
    code = _MAYBE_NO_DATA if _zeros_may_cause(error) else error.type
    return Problem(error.summary, advice, code=code)


def say_what_is_not_judged(verdict: Verdict) -> None:
    """Call this after play, which has listed the board's notices."""
    said = {problem.code or problem.what for problem in verdict.not_judged}
    verdict.needs = next((need for sign, need in _LACKED.items() if sign in said), None)
    if said & _DEVICES.keys():
        excused = [one for one in verdict.problems if one.code == _MAYBE_NO_DATA]
        verdict.problems = [one for one in verdict.problems if one not in excused]
        verdict.add(*(replace(one, severity="warning") for one in excused))
    verdict.add(_ONLY_PLAYED)


def without_boards_left_out(verdicts: Sequence[Verdict]) -> list[Verdict]:
    """A hex that MakeCode made for one board is judged on that one, with a warning."""
    left_out = {v.target: one for v in verdicts for one in v.problems if one.code == "left-out"}
    kept = [v for v in verdicts if not any(one.code == "left-out" for one in v.problems)]
    for verdict in kept:
        if problem := left_out.get(verdict.target):
            verdict.add(replace(problem, severity="warning", cli_hint=""))
    return kept


def needs(error: ProgramError | None, missing: Collection[Device]) -> str | None:
    """What we lack, if that makes the run no evidence against the program.

    A call that no device answers raises nothing here: it waits, or goes on with zeros, which
    may lead to a panic.
    """
    if error and error.type == "UnknownDisplay":
        return _A_REAL_BOARD
    if error and not _zeros_may_cause(error):
        return None
    return next((device.name for device in missing), None)


def needs_to_start(trial: Trace) -> str | None:
    """As `needs`, but a run with no error is no evidence for a hex whose panics are unseen."""
    unseen = not trial.error and UNKNOWN_PANIC in trial.notices
    return needs(trial.error, trial.missing_devices) or (_TO_SEE_A_CRASH if unseen else None)


def _zeros_may_cause(error: ProgramError) -> bool:
    return error.code not in (None, *_OUT_OF_MEMORY, _NEEDS_A_V2)
