"""In a class's folder, everything is checked or named with the reason."""

import json
import os

import pytest

from bitarcade import limits
from bitarcade.hexes.hexwriter import universal_hex
from tests.commands import bitarcade, save
from tests.handins.support import searched

pytestmark = pytest.mark.usefixtures("folder")

PROGRAM = "from microbit import *\ndisplay.show(1)\n"


def test_programs_are_found_beside_a_main_py_and_at_any_depth(tmp_path):
    names = ["ada/main.py", "ada/second.py", "ada/old/first.py.txt", "b/" * 12 + "deep.py"]
    save(tmp_path, dict.fromkeys([*names, "build/ben.py", "cai.HEX", "__dee/game.py"], PROGRAM))
    programs, reasons = searched()
    assert set(programs) == {"ada", *names[1:], "build/ben.py", "cai.HEX", "__dee/game.py"}
    assert reasons == {}


@pytest.mark.parametrize(
    ("name", "content", "named", "why"),
    [
        ("ada/in/work.7z", "7z", "", "Unpack it"),
        ("ada/game.txt", PROGRAM, "", "looks like a program"),
        ("ada/game.txt", PROGRAM.encode("utf-16"), "", "looks like a program"),
        ("ada/game", "print(1)", "", "looks like a program"),
        ("ada/notes.txt", "I did my best.", "", "not a .py file"),
        ("ada/game.docx", "PK", "", "not a .py file"),
        ("ada/.game.py", PROGRAM, "", "hidden"),
        (".ada/game.py", PROGRAM, ".ada", "hidden"),
        ("ada/test_game.py", "def test_it(): pass", "", "pytest"),
        ("ada/env/pyvenv.cfg", "", "ada/env", "installed packages"),
        ("ada/Thumbs.db", "", "ada", "empty"),
        ("ada/blocks.hex", ":0400000001020304F2\n:00000001FF\n", "", "MakeCode"),
    ],
)
def test_anything_else_is_named_with_the_reason(tmp_path, name, content, named, why):
    save(tmp_path, {name: content})
    programs, reasons = searched()
    assert (programs, list(reasons)) == ([], [named or name])
    assert why in reasons[named or name]


@pytest.mark.skipif(os.name == "nt", reason="links need an administrator")
def test_links_are_followed_once_and_loops_are_refused(tmp_path):
    save(tmp_path, {"class/ada/main.py": PROGRAM, "elsewhere/ben.py": PROGRAM})
    links = {"ada/up": "..", "top": "..", "a": "ada", "ben": "../elsewhere", "self": "self"}
    for link, to in links.items():
        (tmp_path / "class" / link).symlink_to(to)
    (tmp_path / "elsewhere/again").symlink_to(".")
    programs, reasons = searched("class")
    assert programs == ["ada", "ben/ben.py"]
    assert set(reasons) == {"ada/up", "top", "a", "self", "ben/again"}
    assert all("link" in why for why in reasons.values())


@pytest.mark.parametrize(("limit", "ending"), [("HAND_INS", "py"), ("DOWNLOAD_ENTRIES", "png")])
def test_too_much_is_refused_before_any_is_checked(tmp_path, monkeypatch, limit, ending):
    monkeypatch.setattr(limits, limit, 20)
    save(tmp_path, {f"{n}/a.{ending}": "1" for n in range(21)})
    result = bitarcade("check", ".")
    assert "more than 20" in result.stderr
    assert (result.exit_code, result.stdout) == (1, "")


@pytest.mark.slow
def test_the_count_at_the_end_is_true(tmp_path):
    files = {
        "ada/main.py": "import tools\nopen('level.txt')",
        "ada/tools.py": "x = 1",
        "ada/level.txt": "12345",
        "ada/second.py": "1 // 0",
        "ben.hex": universal_hex({"main.py": PROGRAM.encode()}),
        "cai.py": "from microbit import *\ni2c.write(60, b'a')",
        "dee.zip": "PK",
        "eve.txt": PROGRAM,
    }
    save(tmp_path / "class", files)
    report = bitarcade("check", "class", "--board", "v1").stdout.replace("\\", "/")
    assert "2 of 4 programs pass, and 1 could not be judged. 2 other files or folders" in report
    assert [name for name in files if name not in report] == ["ada/main.py"]
    for_scripts = bitarcade("check", "class", "--board", "v1", "--json")
    assert len(json.loads(for_scripts.stdout)) == 4
    assert "dee.zip" in for_scripts.stderr


def test_other_work_in_one_programs_folder_is_named(tmp_path):
    work = ["ben.py", "in/deep/cai.py", "dee.zip", "eve.hex"]
    rest = {"main.py": "import tools", "tools.py": "1", "README.md": "", "build/one.hex": ""}
    save(tmp_path / "one", dict.fromkeys(work, "1") | rest | {"test_it.py": "def test_it(): 1"})
    warning = bitarcade("check", "one", "--board", "v1").stderr.replace("\\", "/")
    named = [line.split(":")[0].strip() for line in warning.splitlines()[1:]]
    assert sorted(named) == sorted(f"one/{name}" for name in work)


def test_nothing_that_new_makes_is_warned_of():
    bitarcade("new", "dodge")
    assert "warning" not in bitarcade("check", "dodge", "--board", "v1", "--for", "300").output


@pytest.mark.slow
def test_check_takes_the_class_list_and_lends_nobody_a_classmates_file(tmp_path):
    files = {"king_ada.py": "import tools", "main.py": "x = 1", "tools.py": "x = 1"}
    save(save(tmp_path, {"8a.txt": "Ada King\nBen Okri\n"}) / "class", files)
    result = bitarcade("check", "class", "--class", "8a.txt", "--board", "v1", "--for", 100)
    assert "Ada King    king_ada.py  NOT CHECKED" in result.stdout
    assert "it needs tools.py" in result.stdout
    assert "Ben Okri: Nothing was handed in under this name." in result.stdout
    assert "2 rows have no owner" in result.stdout
