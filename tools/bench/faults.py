"""The share of planted faults that `check` finds, and whether it fails a program that has none."""

import ast
import random
import re
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from bench import Figure
from bitarcade.checking.judge import check
from bitarcade.models import MODELS, Model
from bitarcade.paths import GAMES, ROOT

_GAMES, _FAULTS_IN_EACH = 10, 4
_FAULT = "[].pop()"  # It crashes as soon as it runs, and reading does not see that.
_MOST_MISSED = 1  # Half of the 2 that release cfc930b misses. Take it again if the games change.


def programs() -> Iterator[tuple[str, str, Sequence[Model]]]:
    """The name, source and boards of some games, and of the manual's sensor projects."""
    for game in random.Random(1).sample(sorted(GAMES.glob("*.py")), _GAMES):
        yield game.name, game.read_text(encoding="utf-8"), MODELS
    page = (ROOT / "docs" / "projects.md").read_text(encoding="utf-8")
    files = {name: text for text, name in re.findall(r"(?s)```python\n(# (\S+).*?)```", page)}
    for name, source in files.items():
        if test := files.get(f"test_{name}"):
            yield name, source, ("v2",) if "mark.boards" in test else MODELS


def mutants(name: str, source: str) -> Iterator[tuple[int, str]]:
    """Each is the line of a fault, put before an indented statement, and the whole text."""
    places = {
        (node.lineno, node.col_offset)
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Assign | ast.AugAssign | ast.Return | ast.Expr)
        and node.col_offset
        and not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))
    }
    count = min(len(places), _FAULTS_IN_EACH)
    for line, column in random.Random(name).sample(sorted(places), count):
        lines = source.split("\n")
        lines.insert(line - 1, " " * column + _FAULT)
        yield line, "\n".join(lines)


def measure() -> Iterator[Figure]:
    found, false_alarms = [], 0
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "my_game.py")
        for name, source, models in programs():
            copy.write_text(source, encoding="utf-8")
            false_alarms += not all(check(str(copy), model).passed for model in models)
            for line, text in mutants(name, source):
                copy.write_text(text, encoding="utf-8")
                verdicts = (check(str(copy), model) for model in models)
                # A crash that needs the program's own radio message is given as a warning.
                said = (one for each in verdicts for one in (*each.problems, *each.warnings))
                found.append(any((one.line, one.code) == (line, "IndexError") for one in said))
    yield Figure(f"found, of {len(found)} planted faults", 100 * sum(found) / len(found), "%")
    yield Figure("missed", found.count(False), "faults", at_most=_MOST_MISSED)
    yield Figure("unchanged programs that fail", false_alarms, "programs", at_most=0)
