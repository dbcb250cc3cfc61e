"""How much of a V1 a translated game leaves, how it keeps time, and how fast its own hex runs."""

import importlib
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bench import Figure
from bench.emulator import play_speed
from bitarcade.board import power_on
from bitarcade.bundling import bundle_sources, bundle_targets
from bitarcade.models import MODELS

_GAME = Path(__file__).parents[2] / "tests" / "makecode" / "programs" / "invaders.py.txt"
_PASS_MS = 120
_NOTE = "music.play_tone(440, 100)\n"
_TEN_SPRITES = """dots: List[game.LedSprite] = []
for index in range(10):
    dots.append(game.create_sprite(index % 5, index // 5))
input.on_button_pressed(Button.A, game.pause)

def on_forever():
    print(input.running_time())
    for dot in dots:
        dot.change(LedSpriteProperty.X, randint(-1, 1))
    basic.pause(100)
basic.forever(on_forever)
"""


def measure() -> Iterator[Figure]:
    with power_on(bundle_targets([_GAME]), "v1", seed=1) as board:
        board.run(3500)
        heaps = []
        for buttons in ("A", "AB", "B", "AB") * 5:
            board.press(buttons)
            board.run(400)
            heaps.append(0 if board.error else board.free_heap() or 0)
        yield Figure("V1 heap left by a 100-line MakeCode game", min(heaps), "bytes", at_least=2000)
        yield Figure("its first picture on V1", board.frames[0].ms, "virtual ms")
    for model in MODELS:
        with power_on(bundle_sources({"main.py": _TEN_SPRITES}), model) as board:
            board.run(5000)
            times = [int(line) for line in board.printed.split("\n")[:-1]]
        pace = (times[-1] - times[0]) / (len(times) - 1) / _PASS_MS
        name = f"a {_PASS_MS} ms MakeCode loop with ten sprites on {model.upper()}"
        yield Figure(name, pace, "times as long", at_most=1.35)
    yield from _hex_speeds()


def _hex_speeds() -> Iterator[Figure]:
    """After its first note a V2 mixes sound for ever, so the game starts with one."""
    compiler = importlib.import_module("tests.makecode.compiler")  # It has no annotations.
    text = compiler.makecode_hex(_NOTE + _GAME.read_text(encoding="utf-8"), python=True)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.hex")
        path.write_text(text, encoding="ascii")
        for model in MODELS:
            name = f"MakeCode's own hex of the 100-line game on {model.upper()}"
            yield Figure(name, play_speed(path, model, 500), "x real time", at_least=5)
