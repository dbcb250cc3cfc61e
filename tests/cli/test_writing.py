"""What `build` and `new` call the things that they write, and what a failure leaves."""

import errno
import re
from pathlib import Path

import pytest

from bitarcade.hexes.extract import files_in_hex
from bitarcade.program import catalog
from tests.commands import bitarcade, save

pytestmark = pytest.mark.usefixtures("folder")


@pytest.mark.slow
def test_each_main_py_gets_a_hex_named_after_its_folder():
    programs = {"ada/main.py": "x = 1\n", "ben/main.py": "x = 2\n", "main.py": "x = 3\n"}
    save(Path(), programs)
    for program in programs:
        bitarcade("build", program)
    built = {path.name: files_in_hex(path)["main.py"] for path in Path("build").iterdir()}
    assert built == {"ada.hex": b"x = 1\n", "ben.hex": b"x = 2\n", "main.hex": b"x = 3\n"}


@pytest.mark.parametrize("command", ["build apple -o a.hex", "run apple --for 1 --gif a.gif"])
def test_a_read_only_file_is_not_replaced(command):
    path = Path(command.split()[-1])
    path.write_text("old")
    path.chmod(0o444)
    result = bitarcade(*command.split())
    assert (result.exit_code, path.read_text()) == (1, "old")
    assert "read-only" in result.stderr


@pytest.mark.parametrize("room", [0, 1, 8])
def test_a_full_disk_during_new_leaves_nothing(monkeypatch, room):
    write, files = Path.write_bytes, iter(range(room))

    def write_until_full(path, data):
        write(path, data)
        if next(files, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    Path("class").mkdir()
    monkeypatch.setattr(Path, "write_bytes", write_until_full)
    assert "No space left" in bitarcade("new", "class/8a/game").stderr
    assert list(Path().rglob("*")) == [Path("class")]


def score_names(folder):
    code = Path(folder, "main.py").read_text("utf-8")
    return re.findall(r'(?:game_(?:over|won)\(|best_score\(|record\(|NAME = )"(\w+)', code)


@pytest.mark.parametrize(
    "game", [*(game.name for game in catalog.games()), "apple_task", "orchard_task"]
)
def test_no_copy_saves_a_score_under_the_name_of_one_of_our_games(game):
    bitarcade("new", "my game", "--from", game)
    assert set(score_names("my game")) <= {"my_game"}


def test_games_named_in_another_alphabet_do_not_share_a_score():
    for name in ("Юра", "Аня"):
        bitarcade("new", name)
    assert score_names("Юра") != score_names("Аня")


def test_a_copy_in_a_menu_keeps_its_own_best(board):
    bitarcade("new", "mine", "--from", "apple_simple")
    board.start("mine", "apple_simple", seed=1)
    board.press("B")
    board.run_until(lambda: "game over" in board.printed, 120_000)
    board.run(500)
    assert board.files()["scores.txt"].split()[2::2] == [b"mine"]
