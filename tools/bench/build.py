"""`bitarcade build` against the two packages' own commands, and what its verdict adds."""

import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from bench import POLLING, Figure, seconds
from bench.processes import cost
from bitarcade.bundling import bundle_sources, bundle_targets
from bitarcade.checking.starting import judge_hex
from bitarcade.hexes import storage
from bitarcade.paths import GAMES
from bitarcade.program import catalog


def cpu_seconds(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


def verdicts(bundling: float) -> Iterator[Figure]:
    """`bundling` is the CPU time that the arcade took."""
    judge_hex(bundle_sources({"main.py": "print(1)"}))  # Loads the emulator.
    bundles = {
        "a short program": bundle_sources({"main.py": "from microbit import *\nsleep(9000)"}),
        "a loop that never sleeps": bundle_sources({"main.py": POLLING}),
        "the starter game": bundle_targets([GAMES / "starter"]),
    }
    for name, bundle in bundles.items():
        taken = cpu_seconds(partial(judge_hex, bundle))
        yield Figure(f"the verdict on {name}", taken, "s of CPU", at_most=1)
    share = cpu_seconds(partial(judge_hex, bundle_targets())) / bundling
    yield Figure("the verdict on the arcade, against bundling it", share, "times", at_most=0.01)


def _bundling_seconds(functions: int) -> float:
    body = "".join(f"def f{n}(x):\n    return wrap(x + {n})  # Why.\n" for n in range(functions))
    files = {"main.py": f"from wrap import wrap\n{body}print(f0(1))\n"}
    return cpu_seconds(partial(bundle_sources, files))


def measure() -> Iterator[Figure]:
    bundling = cpu_seconds(bundle_targets)  # First, since the minifier remembers its results.
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        files = bundle_targets().stored()
        for file, data in files.items():
            (folder / file).write_bytes(data)

        def by_hand() -> None:
            for model in ("v1", "v2"):
                flags = f"--{model}=latest", f"--output={model}.hex"
                cost(folder, "microbit-fs", "add", *files, *flags)
            cost(folder, "uhex", "join", "--v1", "v1.hex", "--v2", "v2.hex", "-o", "theirs.hex")

        build = partial(cost, folder, "bitarcade", "build", "-o", "ours.hex")
        # By turns, so that a busy computer slows both alike.
        turns = [(seconds(by_hand), seconds(build)) for _ in range(5)]
        theirs, ours = map(min, zip(*turns, strict=True))
    yield Figure("build the arcade, shrinking included", ours, "s")
    ratio = ours / theirs
    yield Figure("that, against microbit-fs add twice and uhex join", ratio, "times", at_most=0.5)
    for bundle in catalog.bundles():
        spare = storage.ROOM - storage.chunks_used(bundle_targets([bundle]).stored())
        yield Figure(f"{bundle}: left on a V2", spare, "chunks", at_least=storage.SPARE_CHUNKS)
    yield from verdicts(bundling)
    sizes = range(1000, 1005)  # No two alike, or the minifier would remember them.
    growth = statistics.median(_bundling_seconds(8 * n) / _bundling_seconds(n) for n in sizes)
    yield Figure("time to bundle 8 times the source", growth, "times", at_most=12)
