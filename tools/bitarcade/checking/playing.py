"""Runs a program on the real firmware: compiles each module, then plays it."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from bitarcade.board import Board, ProgramError, power_on
from bitarcade.board.inputs import PRESS, Input, schedule
from bitarcade.board.random_player import RandomPlayer
from bitarcade.bundling import BoardFile, Bundle
from bitarcade.bundling.loading.menu import MENU, count_games
from bitarcade.checking import freezes, hardware, leaks
from bitarcade.checking.advice import diagnose
from bitarcade.checking.findings import CUT_SHORT, Verdict
from bitarcade.errors import place
from bitarcade.hexes.storage import MAIN
from bitarcade.models import FACTS, Model
from bitarcade.source.parsing import parse_module

PLAY_MS = 20_000
_STEP_MS = 250
_LETTER_MS = 900
_LONGEST_TITLE_MS = 120_000
_COMPILE_MS = 60_000
_INSTRUCTIONS_PER_MS = 11_000
"""Play is cut short by a program that needs more than this on average, as one that never sleeps."""

# Import compiles a whole file before it runs any, so a first line that fails stops it right there.
_STOP = b"1//0\n"
_COMPILER = b"""import os
for n in os.listdir():
 try:n=='main.py' or __import__(n[:-3])
 except ZeroDivisionError:pass
"""


def compile_errors(bundle: Bundle, model: Model) -> Iterator[ProgramError]:
    """Compile every module but main.py, which play compiles, without running any of them."""
    modules = [
        replace(file, stored=_STOP + file.stored, lines=(1, *_line_numbers(file)), own=True)
        for file in bundle.files
        if file.is_code and file.name != MAIN
    ]
    # A few at a time, so that they fit the storage, and leave each other the heap.
    while batch := modules[:6]:
        with power_on(Bundle("compile", (BoardFile(MAIN, _COMPILER), *batch)), model) as board:
            while not board.finished and not board.error and board.now_ms < _COMPILE_MS:
                board.run(_STEP_MS)
            error = board.error
        done = [file for file in batch if error and file.path == error.file]
        if error and done:
            yield error
        modules = [file for file in modules if file not in (done or batch)]


def _line_numbers(file: BoardFile) -> list[int]:
    return [file.source_line(line) for line in range(1, file.stored.count(b"\n") + 2)]


@dataclass
class _Seen:
    """What one game did while it was played."""

    heap: list[tuple[float, int]] = field(default_factory=list)
    """The free bytes at each time."""
    changed_ms: float = 0
    """When the LEDs or the sound last changed."""
    changed_instructions: int = 0


def play(
    bundle: Bundle, verdict: Verdict, seed: int, play_ms: int, hex_file: Path | None = None
) -> None:
    """Play with seeded input, each game in turn if there is a menu, and add to the verdict.

    A `hex_file` that the bundle was only read from is played, with the MicroPython that it holds.
    """
    ready_ms = FACTS[verdict.board].ready_ms
    for choose in _ways_in(bundle):
        inputs = [Input(PRESS, key, ready_ms + 300 * n) for n, key in enumerate(choose)]
        start_ms = ready_ms + (inputs[-1].at_ms if inputs else _title_ms(bundle))
        # With our controls, holding A+B starts the board again, which would hide a slow fault.
        may_leave = not choose and not bundle.get("controls.py")
        player = RandomPlayer(seed, may_leave=may_leave, long_holds=True)
        inputs += player.script(start_ms, start_ms + play_ms)
        with power_on(
            bundle if bundle.originals else hex_file or bundle, verdict.board, seed=seed
        ) as board:
            schedule(board, inputs)
            seen = _watch(board, verdict, start_ms + play_ms)
            verdict.not_judged += [n for n in board.notices if n not in verdict.not_judged]
            if board.error:
                repeat = _run_command(verdict, seed, inputs, int(board.now_ms))
                _crashed(board, bundle, verdict, repeat)
            elif not board.finished:
                game = f"game {len(choose)} of the menu: " if choose else ""
                _leaked([one for one in seen.heap if one[0] >= start_ms], bundle, verdict, game)
                instructions = (board.instructions or 0) - seen.changed_instructions
                if frozen := freezes.find(board, bundle, seen.changed_ms, instructions):
                    verdict.warnings.append(str(frozen))


def _crashed(board: Board, bundle: Bundle, verdict: Verdict, repeat: tuple[str, ...]) -> None:
    error = board.error
    assert error
    if not board.bundle and (file := bundle.get(error.file or "")):
        error = replace(error, file=file.path)
    if device := hardware.needed(error, bundle, board.notices):
        verdict.needs = device
        verdict.not_judged.append(
            f"{place(error.file, error.line)} needs {device}, and the emulated board has none. "
            f"Play stopped there ({error.type}), so try it on a real board."
        )
    else:
        verdict.add(replace(diagnose(error, board.model, bundle, board.ran_ms), repeat=repeat))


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


def _ways_in(bundle: Bundle) -> list[str]:
    """The presses that start each game."""
    main, menu = bundle.get(MAIN), bundle.get(MENU)
    if main and menu and not main.own:
        return ["A" * position + "B" for position in range(count_games(menu.stored))]
    return [""]


def _title_ms(bundle: Bundle) -> int:
    """How long main.py plainly spends scrolling and sleeping before it can look at any input."""
    main = bundle.get(MAIN)
    body = parse_module((main and main.source) or "", "", own=False).tree.body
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


def _watch(board: Board, verdict: Verdict, end_ms: int) -> _Seen:
    seen = _Seen()
    while board.now_ms < end_ms and not board.error and not board.finished:
        board.run(_STEP_MS)
        output = board.drain()
        if output.frames or output.tones:
            seen.changed_ms, seen.changed_instructions = board.now_ms, board.instructions or 0
        if not board.error and (free := board.free_heap()) is not None:
            seen.heap.append((board.now_ms, free))
            least = verdict.least_free_heap
            verdict.least_free_heap = free if least is None else min(least, free)
        if (board.instructions or 0) > end_ms * _INSTRUCTIONS_PER_MS:
            verdict.not_judged.append(CUT_SHORT)
            break
    if board.error:
        board.run(_STEP_MS)
    verdict.played_ms += int(board.now_ms)
    return seen


def _run_command(verdict: Verdict, seed: int, inputs: list[Input], for_ms: int) -> tuple[str, ...]:
    targets = [f"./{one}" if one.startswith("-") else one for one in verdict.targets]
    script = [word for one in inputs if one.at_ms < for_ms for word in one.as_arguments()]
    options = ["--on", verdict.board, "--for", str(for_ms), "--seed", str(seed)]
    return ("bitarcade", "run", *targets, *options, *script)
