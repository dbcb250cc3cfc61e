"""`bitarcade mark` against `check` on the same class, and against a class ten times as large.

BITARCADE_BENCH_PUPILS sets the size of the smaller class.
"""

import csv
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bench import Figure
from bench.processes import Cost, cost
from bitarcade.paths import GAMES

_PUPILS = int(os.environ.get("BITARCADE_BENCH_PUPILS", "30"))
_RULES = {  # What each pupil returns, and the marks that it earns. The last is as handed out.
    "apple_task": {
        "(0, 1, 1, -1, -1)[(apple_x - bowl_x) % 5]": 6,
        "(apple_x > bowl_x) - (apple_x < bowl_x)": 3,
        "STAY": 0,
    },
    "orchard_task": {
        "([(x - bowl_x + 2) % 5 - 2 for x, y, worth in apples if worth > 0] + [0])[0]": 3,
        "(0, 1, 1, -1, -1)[(apples[0][0] - bowl_x) % 5]": 2,
        "STAY": 0,
    },
    "pong_task": {"4 - abs((ball_y + ball_vy * ticks) % 8 - 4)": 7, "ball_y": 2, "MIDDLE": 0},
}


def _mark(folder: Path, task: str, pupils: int) -> Cost:
    """Makes a class in which no two programs are the same, and marks it."""
    start = (GAMES / "tasks" / task / "main.py").read_text("utf-8")
    rules = list(_RULES[task]) * pupils
    (folder / str(pupils)).mkdir(parents=True)
    for n in range(pupils):
        program = start.replace(f"return {rules[-1]}", f"return {rules[n]}") + f"PUPIL = {n}\n"
        (folder / str(pupils) / f"pupil{n:04}.py").write_text(program, "utf-8")
    tests = str(GAMES / "tasks" / task / "test_task.py")
    taken = cost(folder, "bitarcade", "mark", str(pupils), "--tests", tests, "--overwrite")
    with open(folder / "marks.csv", encoding="utf-8-sig", newline="") as sheet:
        totals = [int(row["Total"]) for row in csv.DictReader(sheet)]
    assert totals == [_RULES[task][rule] for rule in rules[:pupils]], totals
    return taken


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name:
        costs = {}
        for task in _RULES:
            costs[task] = one = _mark(Path(name, task), task, _PUPILS)
            yield Figure(f"mark {_PUPILS} hand-ins of {task}", one.seconds, "s")
            checking = cost(Path(name, task), "bitarcade", "check", str(_PUPILS))
            yield Figure("that, against check", one.seconds / checking.seconds, "times", at_most=1)
        few, many = costs["apple_task"], _mark(Path(name), "apple_task", 10 * _PUPILS)
        what = f"{10 * _PUPILS} hand-ins, against {_PUPILS}"
        yield Figure(f"time for {what}", many.seconds / few.seconds, "times", at_most=11)
        yield Figure(f"memory for {what}", many.megabytes / few.megabytes, "times", at_most=1.25)
