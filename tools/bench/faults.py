"""The share of planted faults that `check` finds, and whether it fails a program that has none."""

import ast
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bench import Figure
from bitarcade.checking.judge import check
from bitarcade.models import MODELS
from bitarcade.paths import GAMES

_PROGRAMS, _FAULTS_IN_EACH = 10, 4
_FAULT = "[].pop()"  # It crashes as soon as it runs, and reading does not see that.
_MOST_MISSED = 0


def programs() -> list[Path]:
    return random.Random(1).sample(sorted(GAMES.glob("*.py")), _PROGRAMS)


def mutants(program: Path) -> Iterator[tuple[int, str]]:
    """Each is the line of a fault, put before a statement in a function, and the whole text."""
    source = program.read_text(encoding="utf-8")
    functions = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef)]
    places = {
        (node.lineno, node.col_offset)
        for function in functions
        for node in ast.walk(function)
        if isinstance(node, ast.Assign | ast.AugAssign | ast.Return | ast.Expr)
        and not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))
    }
    count = min(len(places), _FAULTS_IN_EACH)
    for line, column in random.Random(program.name).sample(sorted(places), count):
        lines = source.split("\n")
        lines.insert(line - 1, " " * column + _FAULT)
        yield line, "\n".join(lines)


def measure() -> Iterator[Figure]:
    found, false_alarms = [], 0
    with tempfile.TemporaryDirectory() as name:
        copy = Path(name, "my_game.py")
        for program in programs():
            copy.write_bytes(program.read_bytes())
            false_alarms += not all(check(str(copy), model).passed for model in MODELS)
            for line, text in mutants(program):
                copy.write_text(text, encoding="utf-8")
                problems = (one for model in MODELS for one in check(str(copy), model).problems)
                found.append(any((one.line, one.code) == (line, "IndexError") for one in problems))
    yield Figure(f"found, of {len(found)} planted faults", 100 * sum(found) / len(found), "%")
    yield Figure("missed", found.count(False), "faults", at_most=_MOST_MISSED)
    yield Figure("unchanged programs that fail", false_alarms, "programs", at_most=0)
