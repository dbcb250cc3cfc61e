"""How fast each firmware runs, what its shortcuts gain, how soon it starts, and if memory grows.

BITARCADE_BENCH_MINUTES sets the virtual minutes of play for the memory figure.
"""

import gc
import os
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from unittest import mock

import psutil

from bench import Figure, seconds
from bitarcade.board import Board, power_on
from bitarcade.board.emulator import EmulatedBoard, spares
from bitarcade.bundling import Bundle, bundle_sources, bundle_targets
from bitarcade.hexes.hexfile import parse_image
from bitarcade.hexes.hexwriter import universal_hex
from bitarcade.models import MODELS, Model
from tests.board.random_player import RandomPlayer

MINUTES = int(os.environ.get("BITARCADE_BENCH_MINUTES", "2"))
POLLING = "from microbit import *\nwhile True:\n    if button_a.is_pressed():\n        print(1)\n"
_CLASSROOM_STEP_MS = 4
_MOST_GROWTH_MB = 5  # Unicorn's translation cache can gain a 2 MB page as new code is met.


def measure() -> Iterator[Figure]:
    pong = bundle_targets(["pong"])
    hello = bundle_sources({"main.py": "print('hello')\n"})
    polling = bundle_sources({"main.py": POLLING})
    for model in MODELS:
        name = model.upper()
        with mock.patch.object(spares, "take", return_value=None):  # As in a new process.
            boot = seconds(partial(_boot, hello, model), repeats=3)
        yield Figure(f"{name} boot to the first line", boot, "s", at_most=0.5)
        for title, bundle, step_ms, at_least in (
            ("Pong", pong, 500, 2),
            (f"Pong in {_CLASSROOM_STEP_MS} ms steps", pong, _CLASSROOM_STEP_MS, 2),
            ("a loop that never sleeps", polling, 500, 1),
        ):
            speed = play_speed(bundle, model, step_ms)
            yield Figure(f"{name} {title}", speed, "x real time", at_least=at_least)
        gain = _gain(pong, model)
        yield Figure(f"{name} Pong, with shortcuts against without", gain, "x", at_least=2)
        growth = _growth(pong, model)
        title = f"{name} memory growth in {MINUTES} min of Pong"
        yield Figure(title, growth, "MB", at_most=_MOST_GROWTH_MB)


def _boot(bundle: Bundle, model: str) -> None:
    with power_on(bundle, model) as board:
        while "\n" not in board.printed:
            board.run(5)


def _play(board: Board, for_s: int, step_ms: int = 500) -> None:
    """Play at random, and forget the output as a front end does."""
    for wait_ms in RandomPlayer(int(board.now_ms)).play(board, 1000 * for_s):
        for done_ms in range(0, wait_ms, step_ms):
            board.run(min(step_ms, wait_ms - done_ms))
        board.drain()
    if board.error:
        raise RuntimeError(board.error)


def play_speed(bundle: Bundle | Path, model: str, step_ms: int, for_s: int = 10) -> float:
    """Virtual seconds to a second of CPU time."""
    with power_on(bundle, model) as board:
        board.run(2000)
        began, began_ms = time.process_time(), board.now_ms
        _play(board, for_s, step_ms)
        return (board.now_ms - began_ms) / 1000 / (time.process_time() - began)


def _gain(bundle: Bundle, model: Model, for_s: int = 10) -> float:
    """The two boards take turns, so that a busy computer slows both alike."""
    image = parse_image(universal_hex(bundle.stored()), model, "the bundle")
    with (
        EmulatedBoard(model, image, bundle) as fast,
        EmulatedBoard(model, image, bundle, plain=True) as plain,
    ):
        spent = {fast: 0.0, plain: 0.0}
        for board in spent:
            board.run(2000)
            for move in RandomPlayer(0).script(2000, 2000 + 1000 * for_s):
                board.at(move.at_ms, partial(move.give, board))
        for board in [*spent] * 2 * for_s:
            began = time.process_time()
            board.run(500)
            spent[board] += time.process_time() - began
    return spent[plain] / spent[fast]


def _growth(bundle: Bundle, model: str) -> float:
    """Resident megabytes gained, once the firmware's code has been translated."""
    with power_on(bundle, model) as board:
        _play(board, 30)
        gc.collect()
        before = psutil.Process().memory_info().rss
        _play(board, 60 * MINUTES)
        return (psutil.Process().memory_info().rss - before) / 1e6
