"""`bitarcade mark` against `check` on the same class, and against a class ten times as large.

BITARCADE_BENCH_PUPILS sets the size of the smaller class.
"""

import contextlib
import csv
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import psutil

from bench import Figure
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


class _Cost(NamedTuple):
    seconds: float
    megabytes: float
    """The most that the command and its workers held at once."""


def _cost(folder: Path, *arguments: str) -> _Cost:
    command = [str(Path(sys.executable).with_name("bitarcade")), *arguments]
    start, most, quiet = time.perf_counter(), 0, subprocess.DEVNULL
    with psutil.Popen(command, cwd=folder, stdout=quiet, stderr=quiet) as process:
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                crew = (process, *process.children(recursive=True))
                most = max(most, sum(one.memory_info().rss for one in crew))
            time.sleep(0.1)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return _Cost(time.perf_counter() - start, most / 1e6)


def _mark(folder: Path, task: str, pupils: int) -> _Cost:
    """Makes a class in which no two programs are the same, and marks it."""
    start = (GAMES / "tasks" / task / "main.py").read_text("utf-8")
    rules = list(_RULES[task]) * pupils
    (folder / str(pupils)).mkdir(parents=True)
    for n in range(pupils):
        program = start.replace(f"return {rules[-1]}", f"return {rules[n]}") + f"PUPIL = {n}\n"
        (folder / str(pupils) / f"pupil{n:04}.py").write_text(program, "utf-8")
    tests = str(GAMES / "tasks" / task / "test_task.py")
    cost = _cost(folder, "mark", str(pupils), "--tests", tests, "--overwrite")
    with open(folder / "marks.csv", encoding="utf-8-sig", newline="") as sheet:
        totals = [int(row["Total"]) for row in csv.DictReader(sheet)]
    assert totals == [_RULES[task][rule] for rule in rules[:pupils]], totals
    return cost


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name:
        costs = {}
        for task in _RULES:
            costs[task] = cost = _mark(Path(name, task), task, _PUPILS)
            yield Figure(f"mark {_PUPILS} hand-ins of {task}", cost.seconds, "s")
            checking = _cost(Path(name, task), "check", str(_PUPILS))
            yield Figure("that, against check", cost.seconds / checking.seconds, "times", at_most=1)
        few, many = costs["apple_task"], _mark(Path(name), "apple_task", 10 * _PUPILS)
        what = f"{10 * _PUPILS} hand-ins, against {_PUPILS}"
        yield Figure(f"time for {what}", many.seconds / few.seconds, "times", at_most=11)
        yield Figure(f"memory for {what}", many.megabytes / few.megabytes, "times", at_most=1.25)
