"""Starts one program on the real firmware, presses the buttons for a moment, and looks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from bitarcade.board.base import Board
from bitarcade.board.events import ProgramError
from bitarcade.board.inputs import PRESS, Input
from bitarcade.board.outputs import Device
from bitarcade.board.play import Budget, play
from bitarcade.board.start import power_on
from bitarcade.models import Model
from bitarcade.program.bundle import Bundle

_STEP_MS = 50
_PRESS_EVERY_MS = 150
_MAKECODE_MS = 4000  # Its handlers each take heap as they first run.
_QUIET_STEPS, _MENU_QUIET_STEPS = 2, 4  # The menu pauses between the modules that it loads.
_NOT_COMPILED = re.compile(rb"(?m)^\s+|(^|\s)# .*")


class _Pace(NamedTuple):
    boot_ms: int
    load_ms_per_byte: float  # Generous: only a program that never sleeps is given it all.
    play_ms: int


_PACES: dict[Model, _Pace] = {"v1": _Pace(300, 0.8, 450), "v2": _Pace(200, 0.15, 150)}


@dataclass(frozen=True)
class Trial:
    error: ProgramError | None
    loaded: bool
    """Whether the program got as far as being played."""
    least_free_heap: int | None
    """Once it had loaded."""
    notices: tuple[Device, ...]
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
        play(board, [], Budget(board.now_ms + load_ms, _STEP_MS, idle_steps=_MENU_QUIET_STEPS))
        play(board, *_presses(board, "A" * place + "B"))
    # The processor never rests while it is compiling.
    quiet_steps = _QUIET_STEPS if place is None else _MENU_QUIET_STEPS
    loading = Budget(board.now_ms + load_ms, _STEP_MS, idle_steps=quiet_steps)
    loaded = not play(board, [], loading).error
    spare_ms, free = loading.end_ms - board.now_ms, [board.free_heap()]
    buttons = ["AB"[turn % 2] for turn in range(play_ms // _PRESS_EVERY_MS)]
    free += [one for _, one in play(board, *_presses(board, buttons), heap=True).heap]
    # A press may have begun an import.
    trace = play(board, [], Budget(board.now_ms + spare_ms, _STEP_MS, idle_steps=1))
    if "Traceback" in board.printed and not board.error:
        board.run(_PRESS_EVERY_MS)  # It is still being printed.
    least = min((one for one in [*free, board.free_heap()] if one is not None), default=None)
    understood = bool(least is not None or board.frames or board.printed or board.finished)
    return Trial(board.error, loaded, least, trace.missing_devices, understood)


def _presses(board: Board, buttons: Sequence[str]) -> tuple[list[Input], Budget]:
    now_ms = int(board.now_ms)
    inputs = [Input(PRESS, one, now_ms + n * _PRESS_EVERY_MS) for n, one in enumerate(buttons)]
    return inputs, Budget(now_ms + len(inputs) * _PRESS_EVERY_MS, _PRESS_EVERY_MS)
