"""What the load plan does so that plain code fits a V1."""

import ast
from pathlib import Path

import pytest

from bitarcade.board import power_on
from bitarcade.bundling import bundle_targets
from bitarcade.bundling.loading.late import LOAD
from tests.commands import save

RULES = "".join(
    f"def rule_{n}(first, second):\n"
    f"    if first > second + {n}:\n"
    f"        return first // second\n"
    f"    return [first, second, {n}]\n\n\n"
    for n in range(14)
)


def from_the_menu(folder, code, on, ms=3000):
    save(folder, {"mine.py": code})
    bundle = bundle_targets([folder / "mine.py", "apple"])
    with power_on(bundle, on) as board:
        board.run(1200)
        board.press("B")
        board.run(ms)
        return board.printed, board.error


@pytest.mark.parametrize("on", ["v1", pytest.param("v2", marks=pytest.mark.slow)])
def test_a_script_in_a_menu_has_room_for_four_nested_calls(tmp_path, on):
    chain = "".join(f"def level_{n}():\n    return level_{n + 1}()\n\n" for n in range(3))
    code = (
        "from microbit import *\nfrom sprite import Sprite\nfrom wrap import wrap\n\n"
        f"{RULES}{chain}def level_3():\n    return total\n\n"
        "total = wrap(Sprite(8, 0).x)\n"
        f"print(level_0(), {', '.join(f'rule_{n}(50, 7)' for n in range(14))})\n"
        "print(1 // (total - 3))\n"
    )
    printed, error = from_the_menu(tmp_path, code, on)
    assert printed.startswith("3" + " 7" * 14 + "\n")
    assert (error.type, error.line) == ("ZeroDivisionError", code.count("\n"))


def test_every_line_of_a_merged_module_leads_back_to_its_own_file():
    bundle = bundle_targets(["arcade"])
    sources = {file.path: file.source for file in bundle.files + bundle.folded if file.source}
    merged = [file for file in bundle.files if file.joined]
    assert merged
    found = set()
    for file in merged:
        for number, stored in enumerate(file.stored.decode().split("\n"), 1):
            if stored.startswith("def ") and LOAD not in stored:
                path, line = file.place(file.source_line(number))
                functions = [s for s in ast.parse(sources[path]).body if hasattr(s, "args")]
                if not stored.endswith(":"):  # Its body shares the row, and is what can fail.
                    functions = [f.body[bool(ast.get_docstring(f))] for f in functions]
                assert line in [node.lineno for node in functions]
                found.add(path)
    assert found == {path for file in merged for path in (file.path, *file.joined)}


@pytest.mark.slow
@pytest.mark.parametrize("wait_ms", [1200, 2500, 4500])
def test_a_crowded_script_starts_however_long_the_menu_was_shown(wait_ms):
    with power_on(
        bundle_targets([Path(__file__).with_name("snake.py.txt"), "pong"]), "v1"
    ) as board:
        board.run(wait_ms)
        board.press("B")
        board.run(1800)
        assert board.error is None
        assert board.free_heap() < 4000  # So it has loaded.


MAZE = '''\
from microbit import *
from loop import tick
from lowest import game_won
from sprite import Sprite
from tiles import Tiles
from tilt import tilt
from timers import Countdown

MAZE = """
#########
#P..#..k#
#.#.#.###
#.#.....#
#.###.#D#
#k..#.#E#
#########
"""

def steer(player, key):
    player.vx, player.vy = tilt()

while True:
    maze = Tiles(MAZE, {"#": 2, "k": 6, "D": 4, "E": 7}, solid="#D")
    x, y = maze.find("P")
    player = Sprite(x, y, blink=1)
    clock = Countdown(30, brightness=5)
    won = False
    while clock.seconds_left() > 0 and not won:
        tick([player, clock, maze], 250, steer)
        maze.stop(player)
        here = maze.at(player.x, player.y)
        if here == "k":
            maze.put(player.x, player.y, ".")
            if __name__ == "__main__":
                print("key")
            print(maze.find("X")[0])
        if here == "E":
            won = True
    if won:
        game_won("maze", 30 - clock.seconds_left())
    else:
        display.show(Image.SAD)
        sleep(1000)
        display.scroll("Too slow")
'''


@pytest.mark.slow
def test_a_script_too_large_for_a_v1s_main_py_runs_as_a_module_of_its_own(tmp_path):
    save(tmp_path, {"escape.py": MAZE})
    bundle = bundle_targets([tmp_path / "escape.py"])
    assert [file.name for file in bundle.files if file.own] == ["escape.py"]
    with power_on(bundle, "v1") as board:
        board.tilt("down")
        board.run(5000)
        assert board.printed.startswith("key\n")
        slip = MAZE[: MAZE.index('find("X")')].count("\n") + 1
        assert (board.error.type, board.error.line) == ("TypeError", slip)


@pytest.mark.slow
def test_a_script_that_works_only_as_main_py_stays_there_and_still_runs_on_a_v2(tmp_path):
    reads_itself = "print(open('main.py').read().index('#k..#'))\nwhile True:"
    save(tmp_path, {"escape.py": MAZE.replace("while True:", reads_itself)})
    with power_on(bundle_targets([tmp_path / "escape.py"]), "v2") as board:
        board.run(1000)
        assert board.error is None
        assert board.printed.strip().isdigit()


def test_a_script_that_a_v1_can_start_stays_as_written_in_main_py(tmp_path):
    code = "from wrap import wrap\n\nprint(wrap(7))  # Round the edge.\n"
    save(tmp_path, {"mine.py": code})
    assert bundle_targets([tmp_path / "mine.py"]).stored()["main.py"] == code.encode()


def test_a_script_in_a_menu_is_called_main_wherever_it_asks(tmp_path):
    code = 'def say():\n    print("é", __name__, int.__name__, __name__)\n\nsay()\n'
    assert from_the_menu(tmp_path, code, "stubs")[0] == "é __main__ int __main__\n"


@pytest.mark.parametrize("comment", ["", "# " + "so long " * 3000], ids=["as written", "stripped"])
@pytest.mark.parametrize("start", ["sign = '£';  ", "if True:  "])
def test_modules_are_loaded_early_for_an_import_in_the_middle_of_a_line(tmp_path, start, comment):
    # On a V1, radio must not be the fourth module, and the first import is where to prevent it.
    helpers = {f"{name}.py": "x = 1\n" for name in ("one", "two", "three")}
    code = f"{start}import one, two, three, radio\nprint(one.x)\n1 // 0\n{comment}\n"
    save(tmp_path, helpers | {"main.py": code})
    bundle = bundle_targets([tmp_path])
    stored = bundle.stored()["main.py"].decode()
    assert "import radio as _;import one" in stored
    assert stored.startswith(start) == (not comment)
    with power_on(bundle, "v1") as board:
        board.run(800)
        assert board.printed.startswith("1\n")
        assert (board.error.type, board.error.line) == ("ZeroDivisionError", 3)
