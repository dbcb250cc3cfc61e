"""Two ways to spare a V1's heap: borrowed functions, and a large game's deferred imports."""

import ast

import pytest

from bitarcade.bundling import bundle_sources, bundle_targets
from bitarcade.bundling.loading import borrowing
from bitarcade.paths import GAMES
from bitarcade.source.names import imported_by
from bitarcade.source.parsing import LINES_APART, parse_module
from tests.games.arcade import HEAP_FLOOR, choose

PLAY_PONG = "import pong\npong.play()"
SUMS = """
from microbit import sleep
count = [0]
def smaller(a, b):
    return min(a, b)
def nap():
    sleep(1)
def counted():
    return count[0]
"""


def borrowed(monkeypatch, game, *, own=False, fixed=(), crowded=0):
    monkeypatch.setattr(borrowing, "_CROWDED", crowded)
    modules = {
        "sums": parse_module(SUMS, "lib/sums.py", own=False),
        "helper": parse_module("from sums import counted\nx = 1", "lib/helper.py", own=False),
        "counter": parse_module("x = 1", "lib/counter.py", own=False),
        "game": parse_module(game, "games/game.py", own=own),
    }
    return borrowing.borrow_small(modules, [["game"]], fixed)


def test_a_copy_brings_its_import_and_remembers_its_file_and_line(monkeypatch):
    modules = borrowed(monkeypatch, "from sums import nap, smaller\nnap()")
    assert list(modules) == ["game"]
    game = modules["game"]
    assert (imported_by([game.tree]), game.joined) == ({"microbit"}, ("lib/sums.py",))
    lines = {getattr(statement, "name", ""): statement.lineno for statement in game.tree.body}
    assert (lines["smaller"], lines["nap"]) == (LINES_APART + 4, LINES_APART + 6)


def test_the_users_game_keeps_its_lines_so_its_copies_go_in_a_module_that_it_needs(monkeypatch):
    modules = borrowed(monkeypatch, "from counter import x\nfrom sums import smaller", own=True)
    assert ast.unparse(modules["game"].tree) == "from counter import x\nfrom counter import smaller"
    assert list(modules) == ["counter", "game"]
    assert modules["counter"].tree.body[0].name == "smaller"
    assert modules["counter"].joined == ("lib/sums.py",)


@pytest.mark.parametrize(
    ("game", "options"),
    [
        pytest.param("from sums import counted, smaller", {}, id="shares a variable"),
        pytest.param("from sums import smaller\nmin = 3", {}, id="a name would clash"),
        pytest.param("from sums import smaller as less", {}, id="renamed"),
        pytest.param("from sums import smaller\nfrom helper import x", {}, id="loaded anyway"),
        pytest.param("from sums import smaller", {"fixed": ["sums"]}, id="the user imports it"),
        pytest.param("from sums import smaller", {"own": True}, id="nowhere to put it"),
        pytest.param("from sums import smaller", {"crowded": 8000}, id="room enough"),
    ],
)
def test_nothing_is_borrowed_that_could_differ_or_would_not_help(monkeypatch, game, options):
    modules = borrowed(monkeypatch, game, **options)
    assert "sums" in imported_by([modules["game"].tree]) & modules.keys()


@pytest.mark.boards("v1")
@pytest.mark.parametrize(
    ("files", "others"),
    [
        ({"main.py": "import pong\npong.FIRST_LEVEL = 2\npong.play()"}, []),
        ({"main.py": "from pong import match\nmatch(1)"}, ["apple_simple"]),
        (
            {"main.py": "import mine\nmine.match(1)", "mine.py": "a = 'é'; from pong import match"},
            [],
        ),
    ],
    ids=["alone", "from a menu", "from a module"],
)
@pytest.mark.slow
def test_a_users_program_can_import_a_large_game(board, tmp_path, files, others):
    for name, code in files.items():
        (tmp_path / name).write_text(code, encoding="utf-8")
    board.start(tmp_path, *others)
    if others:
        board.press("B")
    board.expect("..... 5...5 5.9.5 ..... .....", within_ms=3000)


@pytest.mark.boards("v1")
def test_importing_a_game_again_keeps_the_users_changes_to_it(board):
    code = "import pong\npong.beep = 7\nimport pong\nprint(pong.beep, pong.Sprite(1, 2).y)"
    board.start({"main.py": code})
    board.run_until(lambda: "\n" in board.printed)
    assert board.printed == "7 2\n"


def test_a_program_that_may_import_by_a_worked_out_name_gets_the_game_whole():
    assert b"__load__" in bundle_sources({"main.py": PLAY_PONG}).stored()["pong.py"]
    code = f"print(__import__(name).match)\n{PLAY_PONG}"
    assert b"__load__" not in bundle_sources({"main.py": code}).stored()["pong.py"]


@pytest.mark.slow
@pytest.mark.boards("v1")
def test_a_game_that_is_only_built_on_leaves_its_play_out_of_a_menu(board):
    bundle = bundle_targets([GAMES / "tasks/pong_task", "apple"])
    assert b"WIN" not in bundle.stored()["pong.py"]
    board.start(bundle)
    board.run(2500)
    assert choose(board, "pong_task")[1] <= 2000
    for _ in range(8):
        board.run(1000)
        assert board.free_heap() >= HEAP_FLOOR
