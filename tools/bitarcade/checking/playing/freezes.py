"""Finds where a program that has gone silent is, by pressing Ctrl-C as on a real board."""

import ast

from bitarcade.board import Board
from bitarcade.board.play import Budget, Trace, play
from bitarcade.bundling import Bundle
from bitarcade.checking.findings import Verdict
from bitarcade.errors import Problem
from bitarcade.source import api
from bitarcade.source.names import names_in

_SILENT_MS = 2000
_SILENT_INSTRUCTIONS = 20_000_000  # Play is cut short for a program that never sleeps.
_ANSWER_MS = 200
_READ_NOTHING = {"sleep", "sleep_ms", "sleep_us", "set_pixel", "show", "scroll", "print"}
_MAY_END_A_LOOP = ast.Break | ast.Return | ast.Raise | ast.Yield | ast.Delete


def report(board: Board, trace: Trace, bundle: Bundle, verdict: Verdict) -> None:
    """Warn of a silent loop that cannot end, or note one that might. This ends the program."""
    if trace.silent_ms < _SILENT_MS and trace.silent_instructions < _SILENT_INSTRUCTIONS:
        return
    board.write_serial(b"\x03")
    error = play(board, [], Budget(board.now_ms + _ANSWER_MS, step_ms=20)).error
    if not error or error.type != "KeyboardInterrupt":
        return
    trees = bundle.program.trees
    loops = [
        (frame.file, loop)
        for frame in reversed(error.stack)
        if frame.own and frame.file in trees
        for loop in _loops_around(trees[frame.file], frame.line or 0)
    ]
    has_timers = "run_every" in bundle.program.uses.names  # They may change any variable.
    for path, loop in loops:
        names, expects_change = unchanging_test(loop, trees[path])
        if names and not has_timers:
            why = f"Nothing in it changes {' or '.join(sorted(names))}, so it cannot end."
            if expects_change:
                what = "the program stopped responding, in this loop."
                problem = Problem(what, why, severity="warning", code="stuck")
            else:
                what = "the program stays in this loop, which is fine if it is meant to stop here."
                problem = Problem(what, why, severity="not_judged", code="halted")
            verdict.add(problem.at(path, loop.lineno))
            return
    if loops:
        path, loop = loops[0]
        what = "nothing new was shown from this loop. Play cannot tell if it is waiting or stuck."
        verdict.add(Problem(what, "", path, loop.lineno, severity="not_judged", code="silent"))


def _loops_around(tree: ast.Module, line: int) -> list[ast.While]:
    """Innermost first. `while True` is left out, since it is meant to last."""
    loops = [node for node in ast.walk(tree) if isinstance(node, ast.While)]
    around = [loop for loop in reversed(loops) if loop.lineno <= line <= (loop.end_lineno or 0)]
    return [loop for loop in around if not isinstance(loop.test, ast.Constant)]


def unchanging_test(loop: ast.While, module: ast.Module) -> tuple[set[str], bool]:
    """The variables that a loop tests, if it is certain to change none and to read no input.

    Also whether it expects them to change: it uses one, sets some other, or tests an old reading
    of an input. One that only sleeps or shows a picture is an ordinary way for a game to end.
    """
    test, nodes = names_in([loop.test]), list(ast.walk(loop))
    functions = {node.name: node for node in module.body if isinstance(node, ast.FunctionDef)}
    if test.calls or test.attributes or any(isinstance(n, _MAY_END_A_LOOP) for n in nodes):
        return set(), False
    for node in nodes:  # The list grows as calls are followed, each function once.
        match node:
            case ast.Name(name, ast.Store()) if name in test.read:
                return set(), False
            case ast.Subscript(ctx=ast.Store() | ast.Del()):
                return set(), False
            case ast.Call(ast.Name(name)) if name in functions:
                if functions[name] not in nodes:
                    nodes += ast.walk(functions[name])
            case ast.Call(called) if ast.unparse(called).split(".")[-1] not in _READ_NOTHING:
                return set(), False
    tested, body = set(test.read), names_in(loop.body)
    assignments = (names_in([node]) for node in ast.walk(module) if isinstance(node, ast.Assign))
    sources = {name for one in assignments if tested & one.bound.keys() for name in one.read}
    inputs = {"radio", *(api.members("microbit", "v2") or ())}
    return tested, bool(body.bound or tested & body.read.keys() or sources & inputs)
