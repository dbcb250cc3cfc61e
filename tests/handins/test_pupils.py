"""Whose each program is, in the layouts that schools' systems give."""

from dataclasses import replace
from pathlib import Path

import pytest

from bitarcade.errors import BitarcadeError
from bitarcade.handins.class_list import ClassList
from bitarcade.handins.pupils import find
from bitarcade.handins.unpacking import unpacking
from tests.commands import save, zipped

pytestmark = pytest.mark.usefixtures("folder")

NOTHING = "Nothing was handed in under this name."


@pytest.fixture(params=["folder", "zip", "zip of a folder", "zip in a folder"])
def rows(request, tmp_path):
    """Gives {name: its program's text, or else its note}, however the files were packed."""

    def found(files, assignment=None, pupils=None):
        if request.param == "zip of a folder":
            files = {f"Year 8/{name}": content for name, content in files.items()}
        top = {"folder": "class", "zip in a folder": "class"}.get(request.param, "class.zip")
        if request.param == "folder":
            save(tmp_path / top, files)
        else:
            save(tmp_path, {top if top != "class" else "class/all.zip": zipped(files)})
        with unpacking(Path(top)) as unpacker:
            hand_ins, _ = find(unpacker, pupils and ClassList(pupils), assignment)
            hand_ins = [replace(one, name=short(one.name)) for one in hand_ins]
            found.unowned = {one.name for one in hand_ins if not one.pupil}
            found.uses = {one.name: len(one.uses) for one in hand_ins if one.uses}
            found.notes = {one.name: one.note for one in hand_ins if one.program and one.note}
            found.incomplete = {one.name: one.incomplete for one in hand_ins if one.incomplete}
            return {one.name: text_of(one.program) if one.program else one.note for one in hand_ins}

    return found


def short(name):
    return name.replace("Year 8/", "").replace("all.zip/", "")


def text_of(program):
    return (program / "main.py" if program.is_dir() else program).read_text()


TEAMS = {
    "Student Work/Submitted files/O'Neill, Ada/Apples/Version 2/main.py": "old",
    "Student Work/Submitted files/O'Neill, Ada/Apples/Version 10/main.py": "ada",
    "Student Work/Submitted files/Ben Okri/Apples/game.zip": zipped({"game/main.py": "ben"}),
    "Student Work/Working files/Ben Okri/Apples/main.py": "draft",
    "Student Work/Working files/Cai Wu/Apples/main.py": "draft",
}
FROM_TEAMS = {"Ben Okri": "ben", "Cai Wu": NOTHING, "O'Neill, Ada": "ada"}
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
    texts = ["import tools", "ben", "cai", "dee"]
    assert rows(files, pupils=names) == dict(zip(names, texts, strict=True))
    assert (rows.uses, rows.incomplete) == ({"Ada King": 1}, {})
    assert set(rows(files)) == rows.unowned == {name for name in files if name.endswith(".py")}


def test_a_file_for_each_pupil(rows):
    files = {"Zoe.py": "c", "Zoe.hex": "d", "Émile.py.txt": "e"}
    files |= {"Fay.txt": "print(1)", "class list.csv": "", "test_task.py": "def test_a(): 1"}
    found = rows(files)
    assert found.pop("Fay").endswith("looks like a program. End its name in .py, and try again.")
    assert list(found.items()) == [("Émile", "e"), ("Zoe (Zoe.hex)", "d"), ("Zoe (Zoe.py)", "c")]


def test_uploads_that_kept_their_own_names_have_no_owner(rows):
    files = {"main.py": "a", "main(1).py": "b", "apples.py": "c"}
    assert (rows(files), rows.unowned) == (files, set(files))
    assert all(note.startswith("No owner") for note in rows.notes.values())


def test_each_of_several_programs_is_marked(rows):
    files = {
        "ada/main.py": "ada",
        "ada/old/first.py": "old",
        "ben/game.py": "import tools",
        "ben/tools.py": "x = 1",
        "ben/build/game.hex": "",
        "cai/one.py": "import two",
        "cai/two.py": "import one",
        "dee/test_task.py": "def test_a(): 1",
    }
    assert rows(files)["ada (old/first.py)"] == "old"
    assert rows(files, pupils=["ada", "ben", "cai", "dee"]) == {
        "ada (main.py)": "ada",
        "ada (old/first.py)": "old",
        "ben": "import tools",
        "cai": "import two",
        "dee": "test_task.py: it holds tests, for pytest.",
    }


def test_a_file_beside_teams_versions_gets_a_row_too(rows):
    files = {"main.py": "first", "Version 1/main.py": "old", "Version 2/main.py": "last"}
    assert rows({f"Submitted files/Ada/Apples/{name}": text for name, text in files.items()}) == {
        "Ada (main.py)": "first",
        "Ada (Version 2/main.py)": "last",
    }


ONE, TWO, THREE = PUPILS = ["Pupil One", "Pupil Two", "Pupil Three"]
CANVAS = {
    "onepupil_101_9001_main.py": "import helper",
    "onepupil_101_9002_helper.py": "x",
    "twopupil_LATE_102_9003_main-1.py": "two",
    "twopupil_LATE_102_9004_shot.png": "x",
}
SETS = {
    "8A/main.py": "unnamed",
    "8A/main - Pupil One.py": "one",
    "8A/main - Pupil Two.py": "two",
    "8B/main - Pupil Three.py": "three",
}
STARTER = {
    "Pupil One_12_assignsubmission_file/main.py": "starter",
    "Pupil One_12_assignsubmission_file/apples-main.py": "one",
    "Pupil Two_13_assignsubmission_file/main.py": "two",
}
BOTH = {f"{ONE} (main.py)": "starter", f"{ONE} (apples-main.py)": "one", TWO: "two"}
WEEK = "Week 3 - Apple Task"
DOWNLOADS = {
    # The files, the rows that name a pupil with no list, and all the programs' rows with one.
    "toml and main": (
        {"bitarcade.toml": "", "main.py": "x", f"main - {ONE}.py": "one", f"{TWO}/main.py": "two"},
        {TWO: "two"},
        {"main.py": "x", ONE: "one", TWO: "two"},
    ),
    "title with a dash": (
        {f"{WEEK}/main.py": "x", f"{WEEK}/main - {ONE}.py": "1", f"{WEEK}/main - {TWO}.py": "2"},
        {},
        {f"{WEEK}/main.py": "x", ONE: "1", TWO: "2"},
    ),
    "first names": (
        {"One - Apple Task.py": "1", "Two - Apple Task/main.py": "2"},
        {"Two - Apple Task": "2"},
        {"One - Apple Task.py": "1", "Two - Apple Task/main.py": "2"},
    ),
    "own titles": (
        {f"Game - {ONE}.py": "a", f"Game Fixed - {ONE}.py": "b", f"Catch-main - {TWO}.py": "2"},
        {},
        {f"{ONE} (Game - {ONE}.py)": "a", f"{ONE} (Game Fixed - {ONE}.py)": "b", TWO: "2"},
    ),
    "two sets": (SETS, {}, {"8A/main.py": "unnamed", ONE: "one", TWO: "two", THREE: "three"}),
    "starter and work": (STARTER, BOTH, BOTH),
    "editor downloads": (
        {f"{ONE}-main.py": "1", f"{TWO}-main (1).py": "2"},
        {},
        {ONE: "1", TWO: "2"},
    ),
    "canvas": (
        CANVAS,
        {"onepupil": "import helper", "twopupil": "two"},
        {ONE: "import helper", TWO: "two"},
    ),
    "teams in german": (
        {
            f"Gesendete Dateien/{ONE}/Äpfel/Version 1/main.py": "1",
            f"Gesendete Dateien/{TWO}/Äpfel/Version 1/main.py": "2",
            f"Arbeitsdateien/{ONE}/Äpfel/main.py": "draft",
        },
        {},
        {
            f"{ONE} (Gesendete Dateien/{ONE}/Äpfel/Version 1/main.py)": "1",
            f"{ONE} (Arbeitsdateien/{ONE}/Äpfel/main.py)": "draft",
            TWO: "2",
        },
    ),
    "classmate's module": (
        {"main.py": "from scores import best_score", "scores.py": "2"},
        {},
        {"main.py": "from scores import best_score", "scores.py": "2"},
    ),
}


@pytest.mark.parametrize("download", DOWNLOADS)
def test_nobody_is_lost_or_misnamed(rows, download):
    files, unlisted, listed = DOWNLOADS[download]
    found = rows(files)
    assert {name: found[name] for name in found.keys() - rows.unowned} == unlisted
    assert sorted(found.values()) == sorted(listed.values())
    absent = {name: NOTHING for name in PUPILS if not any(row.startswith(name) for row in listed)}
    assert rows(files, pupils=PUPILS) == listed | absent
    assert sum(rows.uses.values()) == (download == "canvas")


def test_names_are_matched_in_any_script_case_order_or_spelling_of_accents(rows):
    files = {
        "王小明 - main.py": "import helper",
        "王小明 - helper.py": "x = 1",
        "main - ben okri.py": "ben",
        "Cai Wu (8A) - main.py": "import tools",
        "Cai Wu (8A) - tools.py": "x = 1",
        "ONEILL_zoe\u0308.py": "zoe",
        "soren_lee2.py": "soren",
        "Mary Ann Lee.py": "mary",
    }
    right = {"王小明": "import helper", "Ben Okri": "ben", "Cai Wu": "import tools"}
    right |= {
        "Zoë O'Neill": "zoe",
        "Søren Lee": "soren",
        "Mary Ann Lee": "mary",
        "Ann Lee": NOTHING,
    }
    assert rows(files, pupils=list(right)) == right
    assert rows.uses == {"王小明": 1, "Cai Wu": 1}


def test_a_file_that_fits_two_or_nobody_is_given_to_no_one(rows):
    files = {"Ada King and Ben Okri.py": "pair", "Cai Wu.py": "twin", "Adam Kingsley.py": "new"}
    found = rows(files, pupils=["Ada King", "Ben Okri", "Cai Wu", "Cai Wu"])
    absent = dict.fromkeys(["Ada King", "Ben Okri", "Cai Wu (3)", "Cai Wu (4)"], NOTHING)
    assert found == files | absent
    assert rows.notes == {
        "Ada King and Ben Okri.py": "No owner: it fits Ada King and Ben Okri.",
        "Cai Wu.py": "No owner: it fits Cai Wu and Cai Wu.",
        "Adam Kingsley.py": "No owner: it fits nobody on the class list.",
    }


def test_two_of_moodles_pupils_are_not_merged_into_one_on_the_list(rows):
    files = {f"Ada King_{n}_assignsubmission_file/main.py": f"{n}" for n in (1, 2)}
    assert rows(files, pupils=["Ada King"]) == files | {"Ada King": NOTHING}


def test_a_program_that_needs_a_file_of_doubtful_owner_is_not_blamed(rows):
    assert len(rows({"ada.py": "import tools", "tools.py": "x = 1", "ben.py": "import cai"})) == 3
    assert rows.incomplete == {"ada": "it needs tools.py, which may be another pupil's."}


@pytest.mark.parametrize("name", ["game.py", "main.py"])
def test_a_class_of_one_keeps_its_pupils_name(rows, name):
    assert rows({f"Ada King_1_assignsubmission_file/{name}": "ada"}) == {"Ada King": "ada"}


def test_the_teachers_own_files_beside_a_download_are_nobodys(rows):
    download = zipped({"ada.py": "ada", "ben/main.py": "ben"})
    assert rows({"download.zip": download, "old marks.csv": ""}) == {"ada": "ada", "ben": "ben"}


def test_one_programs_folder_is_one_hand_in(rows):
    found = rows({"ada/main.py": "import tools", "ada/tools.py": ""})
    assert found in ({"ada": "import tools"}, {"ada/main.py": "import tools"})


def test_an_empty_folder_is_nothing_handed_in():
    Path("class/Ada King_1_assignsubmission_file").mkdir(parents=True)
    with unpacking(Path("class")) as unpacker:
        (ada,), _ = find(unpacker)
    assert (ada.name, ada.note) == ("Ada King", NOTHING)


def test_a_folder_among_pupils_files_is_a_pupils_only_if_it_is_one_program(rows):
    files = {"ada.py": "a", "ben.py": "b", "cai.py": "c", "dee/main.py": "d", "late/eve.py": "e"}
    assert rows(files) == {"ada": "a", "ben": "b", "cai": "c", "dee": "d", "late/eve.py": "e"}
    assert rows.unowned == {"late/eve.py"}


def test_a_name_from_the_layout_must_fit_the_list_as_a_whole(rows):
    mary = "Mary Ann Lee_1_assignsubmission_file/main.py"
    files = {mary: "mary", "Wu, Cai (Year 8) 8A_2_assignsubmission_file/main.py": "cai"}
    right = {mary: "mary", "Ann Lee": NOTHING, "Cai Wu": "cai"}
    assert rows(files, pupils=["Ann Lee", "Cai Wu"]) == right


def test_nobody_gets_a_zero_while_a_row_with_no_owner_may_be_theirs(rows):
    rows({"Ada King.py": "ada"}, pupils=["Ada King", "Ben Okri"])
    assert rows.incomplete == {}
    rows({"Ada King.py": "ada", "main(1).py": "ben"}, pupils=["Ada King", "Ben Okri"])
    assert rows.incomplete == {"Ben Okri": "a row with no owner may be theirs."}


@pytest.mark.parametrize("name", ["game.rar", "game.txt", "Ben Okri game.docx"])
def test_nor_while_that_row_has_work_that_cannot_be_run(rows, name):
    rows({"Ada King.py": "ada", name: "print(1)"}, pupils=["Ada King", "Ben Okri"])
    assert rows.incomplete["Ben Okri"] == "a row with no owner may be theirs."


@pytest.mark.parametrize("ending", [".rar", ".txt", ".docx"])
def test_work_that_cannot_be_run_is_no_zero_though_no_work_is(rows, ending):
    rows(
        {"Ada King.py": "ada", f"Ben Okri{ending}": "print(1)"},
        pupils=["Ada King", "Ben Okri", "Cai Wu"],
    )
    assert rows.incomplete == {"Ben Okri": "nothing that was handed in can be run."}


def test_the_name_that_makecode_gives_a_download_is_matched(rows):
    files = {"Ada King.py": "ada", "microbit-Ben-Okri.hex": "ben"}
    assert rows(files, pupils=["Ada King", "Ben Okri"]) == {"Ada King": "ada", "Ben Okri": "ben"}


@pytest.mark.parametrize("pupils", [None, ["Ada King", "Ben Okri"]])
@pytest.mark.parametrize("ending", [".py.txt", ".hex.txt", ".HEX.TXT"])
def test_an_added_txt_hides_neither_the_program_nor_its_owner(rows, ending, pupils):
    found = rows({"Ada King.py": "ada", f"Ben Okri{ending}": "ben"}, pupils=pupils)
    assert (found, rows.unowned) == ({"Ada King": "ada", "Ben Okri": "ben"}, set())


@pytest.mark.parametrize("names", [("ada.py", "ben.py"), ("ada/main.py", "ben/main.py")])
def test_a_folder_is_no_pupil_if_the_name_may_as_well_be_inside_it(rows, names):
    files = {f"8A/{names[0]}": "a", f"8B/{names[1]}": "b"}
    assert (rows(files), rows.unowned) == (files, set(files))


@pytest.mark.parametrize("program", ["main.py", "game.py", "Apples/main.py"])
@pytest.mark.parametrize("late", ["eve.py", "eve/main.py", "cai.py"])
def test_a_folder_of_late_work_among_pupils_folders_is_no_pupil(rows, program, late):
    files = {f"ada/{program}": "a", f"ben/{program}": "b", "cai/cai.py": "c", f"late/{late}": "e"}
    assert rows(files) == {"ada": "a", "ben": "b", "cai": "c", f"late/{late}": "e"}
    assert rows.unowned == {f"late/{late}"}


def test_a_zip_is_judged_as_a_folder_is(rows):
    files = {"ada.zip": zipped({"ada/main.py": "a"}), "late.zip": zipped({"eve.py": "e"})}
    assert rows(files) == {"ada": "a", "late.zip/eve.py": "e"}


@pytest.mark.parametrize(
    "path",
    ["Mary Ann Lee.py", "mary_ann_lee.py", "Game - Ann Lee-Smith.py", "Mary Ann Lee/main.py"],
)
def test_a_longer_name_is_not_given_to_a_pupil_on_the_list(rows, path):
    found = rows({path: "other", "Cai Wu.py": "cai"}, pupils=["Ann Lee", "Cai Wu"])
    assert found == {path: "other", "Ann Lee": NOTHING, "Cai Wu": "cai"}
    assert list(rows.incomplete) == ["Ann Lee"]


def test_words_beside_two_pupils_names_are_a_title(rows):
    files = {"apples_ann_lee.py": "ann", "Cai Wu Apples.py": "cai"}
    assert rows(files, pupils=["Ann Lee", "Cai Wu"]) == {"Ann Lee": "ann", "Cai Wu": "cai"}


def test_a_pupil_is_not_blamed_for_a_module_that_may_be_theirs(rows):
    rows({"cai_wu_main.py": "import tools", "cai_wu_tools.py": "x = 1"}, pupils=["Cai Wu"])
    assert rows.incomplete == {"Cai Wu": "it needs cai_wu_tools.py, which may be another pupil's."}
