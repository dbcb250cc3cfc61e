"""Runs a program on the real firmware: compiles each module, then plays it."""

import ast
from collections.abc import Iterator
from dataclasses import replace

from bitarcade.board import Board, ProgramError, power_on
from bitarcade.board.inputs import PRESS, Input, schedule
from bitarcade.board.random_player import RandomPlayer
from bitarcade.bundling import BoardFile, Bundle
from bitarcade.bundling.loading.menu import MENU, count_games
from bitarcade.checking.advice import diagnose
from bitarcade.checking.findings import CUT_SHORT, Verdict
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
        if file.source is not None and file.name != MAIN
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


def play(bundle: Bundle, verdict: Verdict, seed: int, play_ms: int) -> None:
    """Play with seeded input, each game in turn if there is a menu, and add to the verdict."""
    ready_ms = FACTS[verdict.board].ready_ms
    for choose in _ways_in(bundle):
        inputs = [Input(PRESS, key, ready_ms + 300 * n) for n, key in enumerate(choose)]
        start_ms = ready_ms + (inputs[-1].at_ms if inputs else _title_ms(bundle))
        inputs += RandomPlayer(seed, may_leave=not choose).script(start_ms, start_ms + play_ms)
        with power_on(bundle, verdict.board, seed=seed) as board:
            schedule(board, inputs)
            _watch(board, verdict, start_ms + play_ms)
            verdict.not_judged += [n for n in board.notices if n not in verdict.not_judged]
            if board.error:
                repeat = _run_command(verdict, seed, inputs, int(board.now_ms))
                verdict.add(replace(diagnose(board.error, board.model, bundle), repeat=repeat))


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


def _watch(board: Board, verdict: Verdict, end_ms: int) -> None:
    while board.now_ms < end_ms and not board.error and not board.finished:
        board.run(_STEP_MS)
        board.drain()
        if not board.error and (free := board.free_heap()) is not None:
            least = verdict.least_free_heap
            verdict.least_free_heap = free if least is None else min(least, free)
        if (board.instructions or 0) > end_ms * _INSTRUCTIONS_PER_MS:
            verdict.not_judged.append(CUT_SHORT)
            break
    if board.error:
        board.run(_STEP_MS)
    verdict.played_ms += int(board.now_ms)


def _run_command(verdict: Verdict, seed: int, inputs: list[Input], for_ms: int) -> tuple[str, ...]:
    target = f"./{verdict.target}" if verdict.target.startswith("-") else verdict.target
    script = [word for one in inputs if one.at_ms < for_ms for word in one.as_arguments()]
    options = ["--on", verdict.board, "--for", str(for_ms), "--seed", str(seed)]
    return ("bitarcade", "run", target, *options, *script)
