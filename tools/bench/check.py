"""How long `bitarcade check` takes, and how that grows with the source."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from bench import POLLING, Figure, seconds
from bench.build import command
from bitarcade.bundling import bundle_targets


def _build_time(folder: Path, functions: int) -> float:
    body = "".join(f"def f{n}(x):\n    return wrap(x + {n})  # Why.\n" for n in range(functions))
    (folder / "long.py").write_text(
        f"from wrap import wrap\n{body}print(f0(1))\n", encoding="utf-8"
    )
    return seconds(lambda: bundle_targets([folder / "long.py"]), repeats=3)


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        command(folder, "bitarcade", "new", "game")
        (folder / "polling.py").write_text(POLLING, encoding="utf-8")
        for target, what in (("game", "the starter game"), ("polling.py", "a loop with no sleep")):
            took = seconds(lambda: command(folder, "bitarcade", "check", target))  # noqa: B023
            yield Figure(f"check {what} on both boards", took, "s", at_most=10)
        growth = _build_time(folder, 8000) / _build_time(folder, 1000)
        yield Figure("time to bundle 8 times the source", growth, "times", at_most=12)
