"""A class set against one board, and a one-line sync against `microfs.put` of the whole game.

The drives are the tests' simulated DAPLink, so run this from the top of a checkout.
"""

import os
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from unittest import mock

import microfs
import serial

from bench import Figure, seconds
from bitarcade import flashing
from bitarcade.board import power_on
from bitarcade.board.serial_url import serial_url
from bitarcade.bundling import bundle_sources, bundle_targets
from bitarcade.flashing.discovery import Attached
from bitarcade.flashing.ports import BAUD, Port
from bitarcade.flashing.repl import connect
from bitarcade.flashing.sync import sync
from bitarcade.models import MODELS, Model
from bitarcade.paths import GAMES
from tests.flashing.daplink import Hub

CLASS_SET = 30
FLASH_SECONDS = 8
GAME = "pong"
OLD_LINE, NEW_LINE = "TICK_MS = 100", "TICK_MS = 80"


def measure() -> Iterator[Figure]:
    one, many = flash_seconds(1), flash_seconds(CLASS_SET)
    yield Figure("flash one simulated board", one, "s")
    yield Figure(f"flash {CLASS_SET} boards / one board", many / one, "times", at_most=1.25)
    for model in MODELS:
        put, ours = sync_seconds(model)
        name = model.upper()
        yield Figure(f"{name}: sync a one-line change to {GAME}", ours, "s")
        ratio = ours / put
        yield Figure(f"{name}: that / microfs.put of all its files", ratio, "times", at_most=0.5)


def flash_seconds(count: int) -> float:
    bundle = bundle_targets([GAME])
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.dict(os.environ),
        Hub(Path(folder), os.environ) as hub,
    ):
        for number in range(count):
            hub.plug(("9901", "9904")[number % 2], seconds=FLASH_SECONDS)
        start = time.perf_counter()
        boards = flashing.find_boards()
        results = flashing.flash(bundle, boards, backups=Path(folder), erase_unread=True)
        taken = time.perf_counter() - start
    if [result.outcome for result in results] != ["flashed"] * count:
        raise RuntimeError(f"not every board was flashed: {results}")
    return taken


def sync_seconds(model: Model) -> tuple[float, float]:
    """Ours runs from the saved file to the restart: bundling, backup and read-back included."""
    source = (GAMES / f"{GAME}.py").read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        game = folder / "game.py"
        game.write_text(source, encoding="utf-8")
        before = bundle_targets([game])
        (folder / "stored").mkdir()
        for file in before.files:
            (folder / "stored" / file.name).write_bytes(file.stored)
        game.write_text(source.replace(OLD_LINE, NEW_LINE), encoding="utf-8")

        # Not the game: microfs's soft reset can crash a V2 that has played music.
        with power_on(bundle_sources({"main.py": "print()"}), model) as board:
            board.run(3000)
            with serial_url(board) as url, serial.serial_for_url(url, BAUD, timeout=10) as port:
                files = list((folder / "stored").iterdir())
                put = seconds(lambda: [microfs.put(str(file), serial=port) for file in files])

        with power_on(before, model) as board:
            board.run(3000)
            with serial_url(board) as url, connect(Attached(None, Port(url))) as repl:
                start = time.perf_counter()
                synced = sync(repl, bundle_targets([game]), backups=folder, confirm=lambda _: True)
                ours = time.perf_counter() - start
            if not (synced.sent and synced.bundle.stored().items() <= board.files().items()):
                raise RuntimeError("the change did not reach the board")
    return put, ours
