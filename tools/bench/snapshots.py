"""How long a snapshot takes to save and to restore, and how much memory a run of them holds."""

import statistics
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial

from bench import Figure
from bitarcade.board import Board, Snapshot, power_on
from bitarcade.bundling import bundle_targets
from bitarcade.models import MODELS
from tests.board.random_player import RandomPlayer

_COUNT = 20


def measure() -> Iterator[Figure]:
    pong = bundle_targets(["pong"])
    for model in MODELS:
        name = model.upper()
        with power_on(pong, model) as board:
            board.run(3000)
            first = _cpu_ms(board.snapshot)
            snapshots, times = zip(*_while_playing(board), strict=True)
            restores = [_cpu_ms(partial(board.restore, one)) for one in snapshots[::-1]]
            yield Figure(f"{name} first snapshot, which shares nothing", first, "ms")
            yield Figure(f"{name} later snapshots", statistics.median(times), "ms", at_most=10)
            yield Figure(f"{name} restore", statistics.median(restores), "ms", at_most=10)
            tracemalloc.start()
            kept = list(_while_playing(board))
            held = tracemalloc.get_traced_memory()[0] / len(kept) / 1000
            tracemalloc.stop()
            yield Figure(f"{name} memory for each later snapshot", held, "KB", at_most=100)


def _while_playing(board: Board) -> Iterator[tuple[Snapshot | None, float]]:
    """A snapshot after each input, and how long it took."""
    for _, wait_ms in zip(range(_COUNT), RandomPlayer(0).play(board, 60_000), strict=False):
        board.run(wait_ms)
        began = time.process_time()
        yield board.snapshot(), 1000 * (time.process_time() - began)


def _cpu_ms(job: Callable[[], object]) -> float:
    began = time.process_time()
    job()
    return 1000 * (time.process_time() - began)
