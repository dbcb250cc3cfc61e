"""Whose each program is, in the layouts that schools' systems give."""

from pathlib import Path

import pytest

from bitarcade.errors import BitarcadeError
from bitarcade.handins.pupils import find
from bitarcade.handins.unpacking import unpacking
from tests.commands import save, zipped

pytestmark = pytest.mark.usefixtures("folder")


@pytest.fixture(params=["folder", "zip", "zip of a folder", "zip in a folder"])
def rows(request, tmp_path):
    """Gives {name: its program's text, or else its note}, however the files were packed."""

    def found(files, assignment=None):
        if request.param == "zip of a folder":
            files = {f"Year 8/{name}": content for name, content in files.items()}
        top = {"folder": "class", "zip in a folder": "class"}.get(request.param, "class.zip")
        if request.param == "folder":
            save(tmp_path / top, files)
        else:
            save(tmp_path, {top if top != "class" else "class/all.zip": zipped(files)})
        with unpacking() as unpacker:
            hand_ins, _ = find(Path(top), unpacker, assignment)
            found.notes = {one.name: one.note for one in hand_ins if one.program and one.note}
            return {one.name: text_of(one.program) if one.program else one.note for one in hand_ins}

    return found


def text_of(program):
    return (program / "main.py" if program.is_dir() else program).read_text()


TEAMS = {
    "Student Work/Submitted files/O'Neill, Ada/Apples/Version 2/main.py": "old",
    "Student Work/Submitted files/O'Neill, Ada/Apples/Version 10/main.py": "ada",
    "Student Work/Submitted files/Ben Okri/Apples/game.zip": zipped({"game/main.py": "ben"}),
    "Student Work/Working files/Ben Okri/Apples/main.py": "draft",
    "Student Work/Working files/Cai Wu/Apples/main.py": "draft",
}
FROM_TEAMS = {"Ben Okri": "ben", "Cai Wu": "Nothing was handed in.", "O'Neill, Ada": "ada"}
PONG = {"Student Work/Submitted files/Cai Wu/Pong/Version 11/main.py": "pong"}


def test_teams_gives_each_pupils_last_version(rows):
    assert rows(TEAMS) == FROM_TEAMS


def test_one_of_several_assignments_is_chosen(rows):
    assert rows(TEAMS | PONG, "apples") == FROM_TEAMS


@pytest.mark.parametrize("asked", [None, "Pears"])
def test_the_assignment_is_never_guessed(rows, asked):
    with pytest.raises(BitarcadeError, match='--assignment:\n  "Apples"\n  "Pong"'):
        rows(TEAMS | PONG, asked)


@pytest.mark.parametrize("joint", ["/", "_/", "_"])
def test_moodle_with_and_without_folders(rows, joint):
    files = {
        "Ada King_11_assignsubmission_file|main.py": "import tools",
        "Ada King_11_assignsubmission_file|tools.py": "x = 1",
        "Ada King_11_assignsubmission_onlinetext|onlinetext.html": "",
        "Ada King_12_assignsubmission_file|game.py": "other_ada",
        "Ada King_12_assignsubmission_file|test_task.py": "def test_a(): 1",
        "Émile Zola_13_assignsubmission_file|work.zip": zipped({"main.py": "emile"}),
        "Fay Li_14_assignsubmission_file|game.docx": "PK",
    }
    found = rows({name.replace("|", joint): content for name, content in files.items()})
    assert found.pop("Fay Li").endswith("game.docx: it is not a .py file or a hex.")
    assert found == {
        "Ada King (11)": "import tools",
        "Ada King (12)": "other_ada",
        "Émile Zola": "emile",
    }
    assert rows.notes == {}


def test_google_classroom_puts_the_name_on_either_side(rows):
    files = {
        "main - Ada King.py": "import tools",
        "tools - Ada King.py": "x = 1",
        "photo - Ada King.jpg": "",
        "Ben de la Cruz - apple_task.py": "ben",
        "Apple Task - Cai Wu.py": "cai",
        "Apple Task - Dee Dee(1).py": "dee",
    }
    names = ["Ada King", "Ben de la Cruz", "Cai Wu", "Dee Dee"]
    assert rows(files) == dict(zip(names, ["import tools", "ben", "cai", "dee"], strict=True))


def test_loose_files_are_each_somebodys_even_main_py(rows):
    files = {"main.py": "a", "main(1).py": "b", "Zoe.py": "c", "Zoe.hex": "d", "Émile.py.txt": "e"}
    files |= {"Fay.txt": "print(1)", "class list.csv": "", "test_task.py": "def test_a(): 1"}
    assert list(rows(files).items()) == [
        ("Émile", "e"),
        ("Fay", "Fay.txt: it looks like a program. End its name in .py, and try again."),
        ("main", "a"),
        ("main(1)", "b"),
        ("Zoe (Zoe.hex)", "d"),
        ("Zoe (Zoe.py)", "c"),
    ]


def test_of_several_programs_the_plain_choice_is_marked_or_else_each(rows):
    files = {
        "ada/main.py": "ada",
        "ada/old/first.py": "old",
        "ben/game.py": "import tools",
        "ben/tools.py": "x = 1",
        "ben/game.hex": "",
        "cai/one.py": "one",
        "cai/two.py": "two",
        "dee/test_task.py": "def test_a(): 1",
    }
    assert rows(files) == {
        "ada": "ada",
        "ben": "import tools",
        "cai (one.py)": "one",
        "cai (two.py)": "two",
        "dee": "test_task.py: it holds tests, for pytest.",
    }
    assert rows.notes == {"ada": "Not marked: old/first.py.", "ben": "Not marked: game.hex."}


@pytest.mark.parametrize("name", ["game.py", "main.py"])
def test_a_class_of_one_keeps_its_pupils_name(rows, name):
    assert rows({f"Ada King_1_assignsubmission_file/{name}": "ada"}) == {"Ada King": "ada"}


def test_the_teachers_own_files_beside_a_download_are_nobodys(rows):
    download = zipped({"ada.py": "ada", "ben/main.py": "ben"})
    assert rows({"download.zip": download, "old marks.csv": ""}) == {"ada": "ada", "ben": "ben"}


def test_one_programs_folder_is_one_hand_in(rows):
    assert rows({"ada/main.py": "import tools", "ada/tools.py": ""}) == {"ada": "import tools"}


def test_an_empty_folder_is_nothing_handed_in():
    Path("class/Ada King_1_assignsubmission_file").mkdir(parents=True)
    with unpacking() as unpacker:
        (ada,), _ = find(Path("class"), unpacker)
    assert (ada.name, ada.note) == ("Ada King", "Nothing was handed in.")
