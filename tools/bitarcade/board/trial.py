"""A trial run: starts one program on the real firmware, and presses A and B for a moment."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from bitarcade.board.base import Board
from bitarcade.board.inputs import PRESS, Input
from bitarcade.board.play import Budget, Trace, play
from bitarcade.board.start import power_on
from bitarcade.models import FACTS, Model
from bitarcade.program.bundle import Bundle

_STEP_MS = 50
_PRESS_EVERY_MS = 150
_MAKECODE_MS = 4000  # Its handlers each take heap as they first run.
_COMPILED_MS = 1500  # `on start` often shows a picture before it does anything else.
_IDLE_STEPS, _MENU_IDLE_STEPS = 2, 4  # The menu pauses between the modules that it loads.
_NOT_COMPILED = re.compile(rb"(?m)^\s+|(^|\s)# .*")


class _Timing(NamedTuple):
    boot_ms: int
    play_ms: int


_TIMINGS: dict[Model, _Timing] = {"v1": _Timing(300, 450), "v2": _Timing(200, 150)}


def try_bundle(bundle: Bundle, model: Model, place: int | None) -> Trace:
    """`place` is the program's place in the menu, if there is one. Results are remembered."""
    return _remembered(Bundle("trial", bundle.files, folded=bundle.folded), model, place)


@lru_cache(maxsize=64)
def _remembered(bundle: Bundle, model: Model, place: int | None) -> Trace:
    translated = model == "v1" and any(file.makecode for file in bundle.files)
    play_ms = _MAKECODE_MS if translated else _TIMINGS[model].play_ms
    with power_on(bundle, model) as board:
        return _try(board, place, bundle, play_ms)


def try_hex(path: Path, inside: Bundle, model: Model, place: int | None) -> Trace | None:
    """`inside` has the hex's files. None if its firmware is not ours, and showed no life."""
    with power_on(path, model) as board:
        if inside.compiled:
            return _try(board, place, inside, _COMPILED_MS)
        trace = _try(board, place, inside, _TIMINGS[model].play_ms)
        has_output = board.frames or board.printed or board.finished or board.error
        return trace if has_output or board.free_heap() is not None else None


def _try(board: Board, place: int | None, bundle: Bundle, play_ms: int) -> Trace:
    timing = _TIMINGS[board.model]
    code = b"\n".join(file.stored for file in bundle.files if file.name.endswith(".py"))
    # Only a program that never sleeps is given all of this.
    load_ms = round(len(_NOT_COMPILED.sub(b"", code)) * FACTS[board.model].compile_ms_per_byte)
    board.run(timing.boot_ms)
    if place is not None:
        play(board, [], Budget(board.now_ms + load_ms, _STEP_MS, idle_steps=_MENU_IDLE_STEPS))
        play(board, *_presses(board, "A" * place + "B"))
    # The processor never rests while it is compiling.
    idle_steps = _IDLE_STEPS if place is None else _MENU_IDLE_STEPS
    loading = Budget(board.now_ms + load_ms, _STEP_MS, idle_steps=idle_steps)
    spare_ms = loading.end_ms - play(board, [], loading).end_ms
    buttons = ["AB"[turn % 2] for turn in range(play_ms // _PRESS_EVERY_MS)]
    heap = play(board, *_presses(board, buttons), heap=board.model == "v1").heap
    # A press may have begun an import.
    trace = play(board, [], Budget(board.now_ms + spare_ms, _STEP_MS, idle_steps=1))
    if "Traceback" in board.printed:  # It may still be being printed.
        trace = play(board, [], Budget(board.now_ms + _PRESS_EVERY_MS))
    return replace(trace, heap=heap)


def _presses(board: Board, buttons: Sequence[str]) -> tuple[list[Input], Budget]:
    now_ms = int(board.now_ms)
    inputs = [Input(PRESS, one, now_ms + n * _PRESS_EVERY_MS) for n, one in enumerate(buttons)]
    return inputs, Budget(now_ms + len(inputs) * _PRESS_EVERY_MS, _PRESS_EVERY_MS)
