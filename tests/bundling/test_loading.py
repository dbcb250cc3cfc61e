"""What the load plan does so that plain code fits a V1."""

import pytest

from bitarcade.board import power_on
from bitarcade.bundling import bundle_targets
from tests.commands import save

pytestmark = pytest.mark.usefixtures("shrink_whether_needed_or_not")

RULES = "".join(
    f"def rule_{n}(first, second):\n"
    f"    if first > second + {n}:\n"
    f"        return first // second\n"
    f"    return [first, second, {n}]\n\n\n"
    for n in range(15)
)
CALLS = "".join(f"    print(rule_{n}(50, divisor))\n" for n in range(15))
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


@pytest.mark.parametrize("on", ["v1", pytest.param("v2", marks=pytest.mark.slow)])
def test_a_game_too_large_to_compile_is_split_and_keeps_its_lines(tmp_path, on):
    bundle, printed, error = from_the_menu(tmp_path, LARGE, on)
    assert "mine_2.py" in bundle.stored()
    assert printed.startswith("7\n" * 15)
    assert (error.type, error.file, error.line) == (
        "ZeroDivisionError",
        str(tmp_path / "mine.py"),
        8,
    )


def test_a_function_that_uses_the_games_variables_stays_with_them(tmp_path):
    code = LARGE.replace("first // second", "first // second + bonus")
    code = code.replace("def play():\n", "def play():\n    global bonus\n    bonus = 1\n")
    save(tmp_path, {"mine.py": code})
    assert "mine_2.py" not in bundle_targets([tmp_path / "mine.py", "apple"]).stored()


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
    for file in merged:
        paths = set()
        for number, stored in enumerate(file.stored.decode().split("\n"), 1):
            if stored.startswith("def "):
                path, line = file.place(file.source_line(number))
                assert sources[path].split("\n")[line - 1].startswith("def ")
                paths.add(path)
        assert paths == {file.path, *file.joined}
