"""Every command as a process, and a pupil's pytest, on a usual job and on one ten times as large.

The programs are made here, and nothing was tuned for them. `flash` is given a simulated drive, and
the other commands for boards an emulated one. `play` has no terminal, so it shows five seconds and
stops. `serial` is timed until it gives its URL. The `classroom` topic times the page.
"""

import contextlib
import os
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from unittest import mock

from bench import POLLING, Figure, quiz
from bench.processes import Cost, cost, serving
from tests.flashing.daplink import Hub

_TEST = """
def test_question_{n}(board):
    assert board.load(".").answer({n}) == {n} * 7 % 10
def test_start_{n}(board):
    board.start(".", seed={n})
    assert board.screen.row(0) == "90000"
"""
# `size` is 1 or 10. The program has 8 questions for each, and the class 3 pupils.
_COMMANDS = {
    "run": "bitarcade run quiz --for {size}0000",
    "run --gif": "bitarcade run sparks.py --for {size}0000 --gif sparks.gif",
    "play": "bitarcade play quiz",
    "build": "bitarcade build quiz",
    "build --editor": "bitarcade build quiz --editor -o editor.hex",
    "extract": "bitarcade extract build/quiz.hex -o extracted",
    "check": "bitarcade check quiz",
    "check a class": "bitarcade check class",
    "mark": "bitarcade mark class --tests test_quiz.py --overwrite",
    "mark hexes": "bitarcade mark hexes --tests test_quiz.py --overwrite",
    "pytest": "pytest quiz",
    "pytest --board all": "pytest quiz --board all",
    "flash": "bitarcade flash quiz --drive {drive} --no-backup",
    "sync": "bitarcade sync quiz --port {port} --no-backup",
    "backup": "bitarcade backup --port {port}",
    "doctor": "bitarcade doctor --port {port}",
}
_SPARKS = """from microbit import *
from random import randrange
while True:
    display.set_pixel(randrange(5), randrange(5), randrange(10))
    sleep(20)
"""


def _set_up(folder: Path, size: int) -> None:
    files = {
        "quiz/main.py": quiz(8 * size),
        "quiz/bitarcade.toml": "",
        "quiz/test_mine.py": "".join(_TEST.format(n=n) for n in range(size)),
        "test_quiz.py": _TEST.format(n=1),
        "sparks.py": _SPARKS,
        **{f"class/pupil{n:02}.py": quiz(8) + f"# {n}\n" for n in range(3 * size)},
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    for pupil in (folder / "class").iterdir():
        cost(folder, "bitarcade", "build", str(pupil), "-o", f"hexes/{pupil.stem}.hex")


def _costs(size: int) -> dict[str, Cost]:
    """Each is run once. Setting up has warmed the disk's cache."""
    with tempfile.TemporaryDirectory() as name, mock.patch.dict(os.environ):
        _set_up(folder := Path(name, "work"), size)
        costs = {}
        for title, line in _COMMANDS.items():
            with contextlib.ExitStack() as stack:
                values: dict[str, object] = {"size": size}
                hub = stack.enter_context(Hub(Path(name, title), os.environ))
                if "{drive}" in line:
                    values["drive"] = hub.plug().path
                if "{port}" in line:
                    program = "sparks.py" if title == "sync" else "quiz"
                    values["port"] = stack.enter_context(serving(folder, "serial", program))
                costs[title] = cost(folder, *(word.format(**values) for word in line.split()))
        return costs


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name:
        helping, listing = (
            min(cost(Path(name), "bitarcade", verb).seconds for _ in range(5))
            for verb in ("--help", "list")
        )
        yield Figure("list", listing, "s")
        yield Figure("new", cost(Path(name), "bitarcade", "new", "game").seconds, "s")
        yield Figure("--help, against list", helping / listing, "times", at_most=2)
        start = time.perf_counter()
        with serving(Path(name), "serial", "game"):
            took = time.perf_counter() - start
        yield Figure("serial", took, "s")
        Path(name, "polling.py").write_text(POLLING, "utf-8")
        for target, what in (("game", "the starter game"), ("polling.py", "a loop with no sleep")):
            took = cost(Path(name), "bitarcade", "check", target).seconds
            yield Figure(f"check {what} on both boards", took, "s", at_most=10)
    usual, large = _costs(1), _costs(10)
    for title, one in usual.items():
        ten = large[title]
        row = f"{title:18} {one.seconds:5.2f} s {one.megabytes:4.0f} MB, "
        row += f"and {ten.seconds:5.2f} s {ten.megabytes:4.0f} MB; the greater growth"
        growth = max(ten.seconds / one.seconds, ten.megabytes / one.megabytes)
        yield Figure(row, growth, "times", at_most=10)
    growth = large["run --gif"].megabytes / usual["run --gif"].megabytes
    yield Figure("memory for a GIF ten times as long", growth, "times", at_most=1.25)
