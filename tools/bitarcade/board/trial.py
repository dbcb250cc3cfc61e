"""Starts one program on the real firmware, presses the buttons for a moment, and looks."""

import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from bitarcade.board.base import Board
from bitarcade.board.events import ProgramError
from bitarcade.board.start import power_on
from bitarcade.models import Model
from bitarcade.program.bundle import Bundle

_STEP_MS = 50
_PRESS_EVERY_MS = 150
_MAKECODE_MS = 4000  # Its handlers each take heap as they first run.
_QUIET_STEPS, _MENU_QUIET_STEPS = 2, 4  # The menu pauses between the modules that it loads.
_NOT_COMPILED = re.compile(rb"(?m)^\s+|(^|\s)# .*")


class _Pace(NamedTuple):
    busy: int  # Instructions in a millisecond, half of the most that the processor can run.
    boot_ms: int
    load_ms_per_byte: float  # Generous: only a program that never sleeps is given it all.
    play_ms: int


_PACES: dict[Model, _Pace] = {"v1": _Pace(4000, 300, 0.8, 450), "v2": _Pace(16_000, 200, 0.15, 150)}


@dataclass(frozen=True)
class Trial:
    error: ProgramError | None
    loaded: bool
    """Whether the program got as far as being played."""
    least_free_heap: int | None
    """Once it had loaded."""
    notices: tuple[str, ...]
    understood: bool
    """False if the firmware is not one of ours, and it showed no sign of life."""


def try_bundle(bundle: Bundle, model: Model, place: int | None) -> Trial:
    """`place` is the program's place in the menu, if there is one. Results are remembered."""
    return _remembered(Bundle("trial", bundle.files, folded=bundle.folded), model, place)


@lru_cache(maxsize=64)
def _remembered(bundle: Bundle, model: Model, place: int | None) -> Trial:
    translated = model == "v1" and any(file.makecode for file in bundle.files)
    play_ms = _MAKECODE_MS if translated else _PACES[model].play_ms
    with power_on(bundle, model) as board:
        return _try(board, place, bundle, play_ms)


def try_hex(path: Path, inside: Bundle, model: Model, place: int | None) -> Trial:
    """`inside` has the files that the hex holds."""
    with power_on(path, model) as board:
        return _try(board, place, inside, _PACES[model].play_ms)


def _try(board: Board, place: int | None, bundle: Bundle, play_ms: int) -> Trial:
    pace = _PACES[board.model]
    code = b"\n".join(file.stored for file in bundle.files if file.name.endswith(".py"))
    load_ms = round(len(_NOT_COMPILED.sub(b"", code)) * pace.load_ms_per_byte)
    board.run(pace.boot_ms)
    if place is not None:
        _settle(board, load_ms, _MENU_QUIET_STEPS)
        for button in "A" * place + "B":
            _press(board, button)
    spare_ms = _settle(board, load_ms, _QUIET_STEPS if place is None else _MENU_QUIET_STEPS)
    loaded, free = not board.error, [board.free_heap()]
    for turn in range(play_ms // _PRESS_EVERY_MS):
        if not _over(board):
            _press(board, "AB"[turn % 2])
            free.append(board.free_heap())
    _settle(board, spare_ms, 1)  # A press may have begun an import.
    if "Traceback" in board.printed and not board.error:
        board.run(_PRESS_EVERY_MS)  # It is still being printed.
    free.append(board.free_heap())
    least = min((one for one in free if one is not None), default=None)
    return Trial(
        board.error,
        loaded,
        least,
        tuple(board.notices),
        understood=bool(least is not None or board.frames or board.printed or board.finished),
    )


def _press(board: Board, button: str) -> None:
    board.press(button, 2 * _STEP_MS)
    board.run(_PRESS_EVERY_MS)


def _settle(board: Board, longest_ms: float, quiet_steps: int) -> float:
    """Run until the processor rests, as it never does while compiling. Gives the time left."""
    end_ms, busy, quiet = board.now_ms + longest_ms, _PACES[board.model].busy * _STEP_MS, 0
    while quiet < quiet_steps and board.now_ms < end_ms and not _over(board):
        before = board.instructions or 0
        board.run(min(_STEP_MS, end_ms - board.now_ms))
        quiet = quiet + 1 if (board.instructions or 0) - before < busy else 0
    return end_ms - board.now_ms


def _over(board: Board) -> bool:
    return bool(board.error) or board.finished
