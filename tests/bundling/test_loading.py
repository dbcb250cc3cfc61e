"""What the load plan does so that plain code fits a V1."""

from pathlib import Path

import pytest

from bitarcade.board import power_on
from bitarcade.bundling import bundle_sources, bundle_targets
from bitarcade.bundling.loading import plan
from bitarcade.bundling.loading.parents import LOAD
from bitarcade.checking.starting import judge_hex
from tests.commands import save

packed = pytest.mark.usefixtures("shrink_whether_needed_or_not")

RULES = "".join(
    f"def rule_{n}(first, second):\n"
    f"    if first > second + {n}:\n"
    f"        return first // second\n"
    f"    return [first, second, {n}]\n\n\n"
    for n in range(21)
)
CALLS = "".join(f"    print(rule_{n}(50, divisor))\n" for n in range(21))
LARGE = (
    "from controls import wait\nfrom sprite import Sprite\nfrom loop import draw\n\n\n"
    f"{RULES}def show(divisor):\n{CALLS}\n\n"
    "def play():\n    draw([Sprite(1, 1)])\n    show(7)\n    wait(300)\n    show(0)\n\n\n"
    'if __name__ == "__main__":\n    play()\n'
)


def from_the_menu(folder, code, on, ms=3000):
    save(folder, {"mine.py": code})
    bundle = bundle_targets([folder / "mine.py", "apple"])
    with power_on(bundle, on) as board:
        board.run(1200)
        board.press("B")
        board.run(ms)
        return bundle, board.printed, board.error


@pytest.mark.parametrize("on", ["v1", "v2"])
@pytest.mark.slow
def test_a_game_too_large_to_compile_is_split_and_keeps_its_lines(tmp_path, on):
    bundle, printed, error = from_the_menu(tmp_path, LARGE, on)
    assert "mine_2.py" in bundle.stored()
    assert printed.startswith("7\n" * 21)
    assert (error.type, error.file, error.line) == (
        "ZeroDivisionError",
        str(tmp_path / "mine.py"),
        8,
    )


@packed
def test_that_game_would_not_start_on_a_v1_in_one_piece(tmp_path, monkeypatch):
    monkeypatch.setattr(plan, "split_large", lambda modules, *_: modules)
    _, printed, error = from_the_menu(tmp_path, LARGE, "v1")
    assert ("7\n" in printed, error.type) == (False, "MemoryError")


@packed
def test_a_split_game_is_still_read_as_one_file(tmp_path):
    later = "def play():\n    if divmod(1, 1)[1]:\n        import wheels\n    i2c.write(60, b'1')\n"
    code = "from microbit import i2c\n" + LARGE.replace("def play():\n", later)
    save(tmp_path, {"mine.py": code})
    bundle = bundle_targets([tmp_path / "mine.py", "apple"])
    assert bundle.get("mine_2.py").split_off
    [warning] = judge_hex(bundle).warnings  # The missing I2C device is not the game's fault.
    assert "no module called wheels" in warning


@packed
def test_a_function_that_is_called_above_its_def_stays_below_the_call(tmp_path):
    code = LARGE.replace("def rule_1(", "rule_1(1, 2)\ndef rule_1(")
    save(tmp_path, {"mine.py": code})
    stored = bundle_targets([tmp_path / "mine.py", "apple"]).stored()
    assert stored["mine_2.py"].split(b"\n")[5].startswith(b"def ")
    assert stored["mine.py"].split(b"\n")[12].startswith(b"def ")


@packed
def test_a_module_whose_functions_main_may_replace_is_not_split():
    main = "import mine\nmine.rule_0 = max\nmine.play()"
    assert "mine_2.py" not in bundle_sources({"main.py": main, "mine.py": LARGE}).stored()


@packed
def test_a_function_that_uses_the_games_variables_stays_with_them(tmp_path):
    code = LARGE.replace("first // second", "first // second + bonus")
    code = code.replace("def play():\n", "def play():\n    global bonus\n    bonus = 1\n")
    save(tmp_path, {"mine.py": code})
    assert "mine_2.py" not in bundle_targets([tmp_path / "mine.py", "apple"]).stored()


@packed
@pytest.mark.parametrize("on", ["v1", pytest.param("v2", marks=pytest.mark.slow)])
def test_a_script_in_a_menu_has_room_for_four_nested_calls(tmp_path, on):
    chain = "".join(f"def level_{n}():\n    return level_{n + 1}()\n\n" for n in range(3))
    code = (
        "from microbit import *\nfrom sprite import Sprite\nfrom wrap import wrap\n\n"
        f"{RULES[: RULES.index('def rule_14')]}{chain}def level_3():\n    return total\n\n"
        "total = wrap(Sprite(8, 0).x)\n"
        f"print(level_0(), {', '.join(f'rule_{n}(50, 7)' for n in range(14))})\n"
        "print(1 // (total - 3))\n"
    )
    _, printed, error = from_the_menu(tmp_path, code, on)
    assert printed.startswith("3" + " 7" * 14 + "\n")
    assert (error.type, error.line) == ("ZeroDivisionError", code.count("\n"))


def test_every_line_of_a_merged_module_leads_back_to_its_own_file():
    bundle = bundle_targets(["arcade"])
    sources = {file.path: file.source for file in bundle.files + bundle.folded if file.source}
    merged = [file for file in bundle.files if file.joined]
    assert merged
    found = set()  # The parts of a split game share its paths between them.
    for file in merged:
        for number, stored in enumerate(file.stored.decode().split("\n"), 1):
            if stored.startswith("def ") and LOAD not in stored:
                path, line = file.place(file.source_line(number))
                assert sources[path].split("\n")[line - 1].startswith("def ")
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
