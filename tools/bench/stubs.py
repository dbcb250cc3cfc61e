"""How many times faster than real time the stubs run."""

import time
from collections.abc import Iterator

from bench import POLLING, Figure
from bitarcade.board import power_on
from bitarcade.bundling import bundle_sources, bundle_targets
from bitarcade.errors import BitarcadeError
from bitarcade.program.bundle import Bundle


def measure() -> Iterator[Figure]:
    apple_ai, polling = bundle_targets(["apple_ai"]), bundle_sources({"main.py": POLLING})
    for on in ("stubs", "stubs-v1"):
        yield Figure(f"apple_ai on {on}", _speed(apple_ai, on, 600), "x real time", at_least=500)
    yield Figure("polling loop on stubs", _speed(polling, "stubs", 60), "x real time")


def _speed(bundle: Bundle, on: str, virtual_seconds: int) -> float:
    """By processor time, the best of three, so that a busy machine does not spoil the figure."""

    def play() -> float:
        start = time.process_time()
        with power_on(bundle, on) as board:
            board.run(virtual_seconds * 1000)
            if board.error or board.finished:
                raise BitarcadeError(f"{bundle.name} stopped early: {board.error}")
        return time.process_time() - start

    return virtual_seconds / min(play() for _ in range(3))
