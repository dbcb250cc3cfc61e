"""Finds the statements that play a program, so that its rules can be loaded without them.

The text proves some: `while True:`, and a call of a function that has one. For the rest, a trial
run prints a number before each top-level statement, and shows which of them does not finish.
"""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate
from typing import Literal

from bitarcade.board import power_on
from bitarcade.board.play import is_busy
from bitarcade.bundling import BoardFile, Bundle
from bitarcade.hexes.storage import MAIN
from bitarcade.source.names import is_main_guard
from bitarcade.testing.program import Loadable, stripped

_STEP_MS = 20
_STATEMENT_MS = 10_000
_MOST_TRIALS = 8
_MARK = re.compile(r"\x02(\d+)\x03")
_DEFINITIONS = ast.FunctionDef | ast.ClassDef
_Outcome = Literal["playing", "crashed", "crashed in a loop"]


def without_playing(program: Loadable, on: str, within_ms: float = 0) -> Loadable:
    """What plays is skipped, and all after the last of it unless a definition or loop follows.

    The trial is on the stubs only if `on` is. A V1's is on a V2, where the whole game fits.
    """
    entry = program.entry
    steps = list(_steps(entry.tree.body))
    skipped, opening_ms = _endless(entry, steps), 0.0
    on, limit_ms = on if on.startswith("stubs") else "v2", max(within_ms, _STATEMENT_MS)
    for _ in range(_MOST_TRIALS):
        gone = _gone(steps, skipped)
        if not any(_may_play(step) for n, step in enumerate(steps) if n not in gone):
            break
        # A last loop plays as soon as it waits or draws, even if it would end by itself.
        loop = _last_loop(steps)
        loop = loop if loop is not None and loop > max(skipped, default=-1) else None
        number, outcome, opening_ms = _trial(_marked(program, gone), on, limit_ms, loop)
        if not 0 <= number < len(steps):
            break
        if outcome == "playing":
            plays = _may_play(steps[number])
        else:  # Any other crash is left for the real load to report.
            needs_skipped = number > min(skipped, default=number)
            plays = _is_last(steps, number) and (needs_skipped or outcome == "crashed in a loop")
            unset = {name for n in skipped for name in _names(steps[n], ast.Store)}
            plays = plays or bool(unset & _names(steps[number], ast.Load))
            plays = plays and not isinstance(steps[number], _DEFINITIONS)
        if not plays:
            break
        skipped |= {number}
    entry = _without(entry, [steps[n] for n in sorted(_gone(steps, skipped))])
    stops_at = steps[max(skipped)].lineno if skipped and _is_last(steps, max(skipped)) else None
    return Loadable(program.name, (entry, *program.files[1:]), stops_at, opening_ms)


def _gone(steps: list[ast.stmt], skipped: frozenset[int]) -> frozenset[int]:
    """A wait for a button may be followed by settings, and then by the game's own loop."""
    if not skipped or not _is_last(steps, max(skipped)) or (_last_loop(steps) or 0) > max(skipped):
        return skipped
    return skipped.union(range(max(skipped), len(steps)))


def _names(step: ast.stmt, context: type[ast.expr_context]) -> set[str]:
    return {n.id for n in ast.walk(step) if isinstance(n, ast.Name) and isinstance(n.ctx, context)}


def _steps(block: list[ast.stmt]) -> Iterator[ast.stmt]:
    """The top-level statements, with those in the body of a `try`, `with` or `if` in its place."""
    for statement in block:
        if isinstance(statement, ast.Try | ast.With | ast.If) and not _is_guard(statement):
            yield from _steps(statement.body + getattr(statement, "orelse", []))
            yield from _steps(getattr(statement, "finalbody", []))
        else:
            yield statement


def _is_guard(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and is_main_guard(statement.test)


def _is_last(steps: list[ast.stmt], number: int) -> bool:
    return not any(isinstance(s, _DEFINITIONS) or _is_guard(s) for s in steps[number + 1 :])


def _may_play(step: ast.stmt) -> bool:
    if isinstance(step, _DEFINITIONS) or _is_guard(step):
        return False
    return any(isinstance(node, ast.Call | ast.While) for node in ast.walk(step))


def _endless(module: BoardFile, steps: list[ast.stmt]) -> frozenset[int]:
    """A `while True:` that can `break` is left to the trial, unless it is the last loop."""

    def is_endless(loop: ast.stmt, can_end: bool = False) -> bool:
        match loop:
            case ast.While(test=ast.Constant(value)) if value:
                return can_end or not any(
                    isinstance(node, ast.Break | ast.Return | ast.Yield) for node in ast.walk(loop)
                )
        return False

    functions = (step for step in steps if isinstance(step, ast.FunctionDef))
    calls = {f"{one.name}()" for one in functions if any(map(is_endless, _steps(one.body)))}
    return frozenset(
        n
        for n, step in enumerate(steps)
        if is_endless(step, can_end=n == _last_loop(steps))
        or (isinstance(step, ast.Expr) and ast.unparse(step) in calls)
        or (module.makecode is not None and step is steps[-1])  # It ends by running its tasks.
    )


def _last_loop(steps: list[ast.stmt]) -> int | None:
    loops = [n for n, step in enumerate(steps) if isinstance(step, ast.While)]
    return loops[-1] if loops and _is_last(steps, loops[-1]) else None


def _marked(program: Loadable, skipped: frozenset[int]) -> tuple[BoardFile, ...]:
    """The trial's files. The first is the program, with each step under an `if` that prints."""
    tree = ast.parse(program.entry.source or "")
    numbers = {step: n for n, step in enumerate(_steps(tree.body))}

    class Marker(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            if not isinstance(node, ast.stmt) or node not in numbers:
                return self.generic_visit(node)
            mark = ast.parse(f"print('\\x02{numbers[node]}\\x03') is None", mode="eval").body
            return ast.If(mark, [ast.Pass() if numbers[node] in skipped else node], [])

    texts = {file.name: file.source for file in program.code}
    texts[program.entry.name] = ast.unparse(Marker().visit(tree))
    texts[MAIN] = f"__import__({program.name!r})\nprint('\\x02{len(numbers)}\\x03')"
    # Not under the user's paths, or coverage would count the trial's lines as theirs.
    code = (stripped(BoardFile(name, b"", name, text)) for name, text in texts.items())
    return (*code, *(file for file in program.files if not file.is_code))


@lru_cache(maxsize=16)
def _trial(
    files: tuple[BoardFile, ...], on: str, limit_ms: float, last_loop: int | None
) -> tuple[int, _Outcome, float]:
    """The number of the step at which the run stopped, why, and when that step began."""
    number, began_ms, waited, printed = -1, 0.0, False, ""
    with power_on(Bundle("trial", files), on) as board:
        while board.now_ms - began_ms < limit_ms and not (waited and number == last_loop):
            before = board.instructions or 0
            board.run(_STEP_MS)
            output = board.drain()
            printed = printed[-20:] + output.printed
            if (latest := max(map(int, _MARK.findall(printed)), default=-1)) > number:
                number, began_ms, waited = latest, board.now_ms, False
            elif not (board.error or board.finished):
                busy = is_busy(board, (board.instructions or 0) - before, _STEP_MS)
                waited = waited or not busy or bool(output.frames)
            if board.error and board.error.type != "EndlessLoop" and not waited:
                lines = {frame.line for frame in board.error.stack if frame.file == files[0].path}
                loops = (node for node in ast.walk(files[0].tree) if isinstance(node, ast.While))
                inside = {getattr(node, "lineno", 0) for loop in loops for node in ast.walk(loop)}
                return number, "crashed in a loop" if lines & inside else "crashed", began_ms
            if board.error or board.finished:
                break
    return number, "playing", began_ms


def _without(module: BoardFile, gone: list[ast.stmt]) -> BoardFile:
    """Every other statement keeps its line. Those that end the file are cut off."""
    text = (module.source or "").encode()
    starts = [0, 0, *accumulate(len(line) + 1 for line in text.split(b"\n"))]
    body = list(module.tree.body)
    for step in reversed(gone):
        start = starts[step.lineno] + step.col_offset
        end = starts[step.end_lineno or 0] + (step.end_col_offset or 0)
        if step is body[-1]:
            text = text[:start]
            body.pop()
        else:
            text = b"%s(%s)%s" % (text[:start], b"\n" * text.count(b"\n", start, end), text[end:])
    return replace(module, source=text.decode())
