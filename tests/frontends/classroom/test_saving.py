"""Saving and opening files from the editor, without a browser."""

import base64
import json
import os
import shutil
from pathlib import Path
from urllib.parse import quote

import pytest

from bitarcade.bundling import bundle_targets
from bitarcade.frontends.classroom.editing.drafts import text_on_disk
from bitarcade.hexes.extract import extract
from bitarcade.hexes.hexwriter import universal_hex
from bitarcade.paths import GAMES
from tests.frontends.classroom.editor import draft, post, save, save_as
from tests.frontends.classroom.helpers import ask

pytestmark = pytest.mark.usefixtures("folder")

slow = pytest.mark.slow
APPLE = (GAMES / "apple.py").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "edits",
    [
        [],
        {"entry": "a.py"},
        draft("x = 1", "../a.py"),
        draft("x = 1", "C:a.py"),
        draft("x = 1", ".hidden.py"),
        draft(7),
        draft(None),
        {**draft("x = 1"), "data": {"a.txt": "é"}},
        draft("#" * 500_001),
    ],
    ids=lambda edits: str(edits)[:40],
)
def test_a_bad_draft_gets_a_reason_and_writes_nothing(serve, folder, edits):
    status, said = save_as(serve(), "mine.py", edits)
    assert (status, bool(said["error"]["advice"]), list(folder.iterdir())) == (400, True, [])


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251", "cp866"])
def test_saving_changes_only_the_edited_line(serve, folder, encoding, end):
    path, text = folder / "game.py", f"# Привет, мир{end}x = 1{end}"
    path.write_bytes(text.encode(encoding))
    server, shown = serve(path), text_on_disk(path)
    edits, wanted = draft(shown.replace("= 1", "= 2")), text.replace("1", "2").encode(encoding)
    save_as(server, "copy", edits, "*")
    status, said = save(server, edits, {"game.py": shown})
    assert (status, said["changed"], said["written"]) == (200, {}, ["game.py"])
    assert (path.read_bytes(), Path("copy.py").read_bytes()) == (wanted, wanted)


def test_an_opened_file_is_saved_with_its_own_bytes(serve):
    server, data = serve(), "# Привет, мир\r\nx = 1\r\n".encode("cp866")
    [opened] = post(server, "edit/open?name=game.py", data)[1]["programs"]
    opened["files"]["game.py"] = opened["files"]["game.py"].replace("= 1", "= 2")
    save_as(server, "copy", opened)
    assert Path("copy.py").read_bytes() == data.replace(b"= 1", b"= 2")


def test_an_edit_that_a_file_cannot_hold_is_saved_only_in_a_copy(serve, program, folder):
    shown = "# Привет, мир! Нажми кнопку\nimport helper\n"
    path, helper = folder / "game.py", program("y = 1\n", "helper.py")
    path.write_bytes(shown.encode("cp1251"))
    server, edits = serve(path), draft(None, helper="y = 2\n", game=f"{shown}# 🎮\n")
    error = save(server, edits, {"game.py": shown, "helper.py": "y = 1\n"})[1]["error"]
    assert (error["line"], "new name" in error["advice"]) == (3, True)
    save_as(server, "copy", edits, "*")
    assert Path("copy/main.py").read_text("utf-8") == f"{shown}# 🎮\n"
    assert (path.read_bytes(), helper.read_text()) == (shown.encode("cp1251"), "y = 1\n")


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no such name")
def test_a_target_with_a_colon_in_its_name_can_be_saved(serve, program):
    path = program("x = 1\n", "week 1: dice.py")
    save(serve(path), draft("x = 2\n", path.name), {path.name: "x = 1\n"})
    assert path.read_text() == "x = 2\n"


@pytest.mark.skipif(os.name == "nt", reason="a link needs special rights on Windows")
def test_our_files_are_not_written_through_a_link(serve, program, folder, monkeypatch):
    (folder / "ours").mkdir()
    ours = program("y = 1\n", "ours/helper.py")
    monkeypatch.setattr("bitarcade.source.parsing.BOARD_CODE", [ours.resolve().parent])
    monkeypatch.setattr("bitarcade.source.parsing.ROOT", folder.resolve())
    Path("helper.py").symlink_to(ours)
    server = serve(program("import helper\n"))
    said = save(server, draft(None, helper="y = 2\n"), {"helper.py": "y = 1\n"})[1]
    assert ("never written" in said["error"]["what"], ours.read_text()) == (True, "y = 1\n")


def test_a_file_that_changed_meanwhile_is_replaced_only_once_that_has_been_seen(serve, program):
    server, helper = serve(program("import helper\nx = 1\n")), program("y = 1\n", "helper.py")
    path = program("import helper\nx = 'theirs'\n")
    edits = draft("import helper\nx = 'mine'\n", helper="y = 2\n")
    began_as = {"game.py": "import helper\nx = 1\n", "helper.py": "y = 1\n"}
    changed = save(server, edits, began_as)[1]["changed"]
    assert changed == {"game.py": path.read_text()} and "theirs" in path.read_text()
    assert helper.read_text() == "y = 1\n"
    assert save(server, edits, began_as | changed)[1]["changed"] == {}
    assert ("mine" in path.read_text(), helper.read_text()) == (True, "y = 2\n")


@pytest.mark.parametrize(
    ("target", "file"),
    [
        ("in/game.py", "in/game.py"),
        ("in/game", "in/game.py"),
        ("in/game.py", "in/game.py.txt"),
        ("in", "in/main.py"),
        ("in", "in/Main.py"),
    ],
)
def test_a_deleted_target_can_still_be_saved(serve, program, target, file):
    Path("in").mkdir()
    path = program("x = 1\n", file)
    server = serve(target)
    shutil.rmtree("in")
    assert save(server, draft("x = 2\n", path.name), {path.name: "x = 1\n"})[0] == 200
    assert {one.name: one.read_text() for one in Path("in").iterdir()} == {path.name: "x = 2\n"}


def test_a_file_that_only_lies_beside_the_target_is_not_written(serve, program):
    server, other = serve(program("x = 1\n")), program("y = 1\n", "homework.py")
    for name in ("homework", "unheard_of"):
        status, said = save(server, draft(None, **{name: "y = 2\n"}), {"homework.py": "y = 1\n"})
        assert (status, "does not import" in said["error"]["what"]) == (400, True)
    assert (other.read_text(), Path("unheard_of.py").exists()) == ("y = 1\n", False)


def test_a_read_only_file_is_left_alone(serve, program, monkeypatch):
    path = program("x = 1\n")
    server = serve(path)
    monkeypatch.setattr(os, "access", lambda *_: False)  # Permissions do not bind root.
    assert "read-only" in save(server, draft("x = 2"), {"game.py": "x = 1\n"})[1]["error"]["what"]
    assert path.read_text() == "x = 1\n"


def test_our_games_are_never_written(serve, monkeypatch):
    edits, began_as = draft(APPLE + "# Mine.\n", "apple.py"), {"apple.py": APPLE}
    assert save(serve("apple"), edits, began_as, "apple")[0] == 400
    by_path = serve(GAMES / "apple.py")
    assert save(by_path, edits, began_as)[0] == 400
    monkeypatch.chdir(GAMES)
    assert save(by_path, edits, began_as)[0] == 400
    assert "never written" in save_as(by_path, "mine", edits, "apple")[1]["error"]["what"]
    assert (GAMES / "apple.py").read_text(encoding="utf-8") == APPLE
    assert not (GAMES / "mine.py").exists()


def test_a_copy_is_saved_as_a_new_file_which_can_then_be_saved_again(serve, folder):
    server = serve()
    said = save_as(server, "my apple", draft(f"{APPLE}#\n", "apple.py"), "apple")[1]
    assert (Path(said["path"]), os.listdir()) == (folder.resolve() / "my apple.py", ["my apple.py"])
    listed = json.loads(ask(server, "/api/programs")[2])["programs"][0]
    assert (listed["id"], listed["entry"]) == (said["id"], "my apple.py")
    save(server, draft("x = 1\n", "my apple.py"), {"my apple.py": f"{APPLE}#\n"}, said["id"])
    assert (folder / "my apple.py").read_text() == "x = 1\n"


def test_a_copy_with_other_files_names_them_and_changes_no_other_program(serve, program):
    server, edits = serve(), draft(None, "apple_ai.py", apple=f"{APPLE}MINE = 1\n")
    brought = post(server, "edit/brought", {"program": "apple_ai", "draft": edits})[1]
    said = save_as(server, "mine.py", edits, "apple_ai")[1]
    assert (brought["files"], said["written"]) == (["apple.py"], ["main.py", "apple.py"])
    assert (os.listdir(), sorted(os.listdir("mine"))) == (["mine"], ["apple.py", "main.py"])
    assert "MINE" in bundle_targets(["mine"]).get("apple.py").source
    assert "MINE" not in bundle_targets([program("import apple\n")]).get("apple.py").source
    save(server, draft(None, "main.py", apple="#\n"), edits["files"], said["id"])
    assert Path("mine/apple.py").read_text() == "#\n"


@pytest.mark.parametrize("target", ["in", "in/main.py"])
@pytest.mark.parametrize("slip", ["", "if\n"])
def test_a_copy_in_another_folder_gets_the_files_it_needs(serve, program, folder, target, slip):
    Path("in").mkdir()
    code = f"import helper\nprint(open('level.txt').read())\n{slip}"
    for name, text in {"main.py": code, "helper.py": "y", "level.txt": "1", "x.py": "x"}.items():
        program(text, f"in/{name}")
    save_as(serve(target), "mine", draft(f"{code}# Mine.\n", "main.py"), "*")
    copied = {file.name: file.read_text() for file in folder.glob("mine/*")}
    assert copied == {"main.py": f"{code}# Mine.\n", "helper.py": "y", "level.txt": "1"}


def test_a_copy_never_goes_into_a_folder_that_is_already_there(serve, program):
    server, helper = serve(program("import helper\n")), program("y = 1\n", "helper.py")
    Path("mine").mkdir()
    error = save_as(server, "mine", draft(None, helper="y = 2\n"), "*")[1]["error"]
    assert (error["file"], helper.read_text(), os.listdir("mine")) == ("mine", "y = 1\n", [])


@pytest.mark.parametrize(
    "name",
    [
        "taken",
        "taken.py",
        "",
        "../up.py",
        "a/b.py",
        "a\\b",
        ".x",
        "con",
        "radio.py",
        "apple",
        "a.txt",
    ],
)
def test_a_new_file_never_replaces_one_or_leaves_the_folder(serve, folder, monkeypatch, name):
    (folder / "inner").mkdir()
    monkeypatch.chdir(folder / "inner")
    Path("taken.py").write_text("theirs")
    status, said = save_as(serve(), name, draft("x = 1\n"))
    assert (status, bool(said["error"]["advice"])) == (400, True)
    assert [file.read_text() for file in folder.rglob("*") if file.is_file()] == ["theirs"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_py_file_opens_however_it_was_saved(serve, encoding):
    data = "# Größe wählen\r\nx = 1\r\n".encode(encoding)
    [program] = post(serve(), "edit/open?name=game.py.txt", data)[1]["programs"]
    assert program == {
        **draft("# Größe wählen\nx = 1\n"),
        "data": {"game.py": base64.b64encode(data).decode()},
    }


@pytest.mark.parametrize("name", ["Ann's game.py", "cafe\u0301.py", "a" * 90 + ".py"])
def test_an_opened_file_keeps_its_name(serve, name):
    server = serve()
    [opened] = post(server, f"edit/open?name={quote(name)}", b"x = 1\n")[1]["programs"]
    assert opened == draft("x = 1\n", name)
    assert post(server, "edit/read", {"program": "+", "draft": opened}) == (200, {"found": []})


@pytest.mark.parametrize(
    ("name", "data", "why"),
    [
        ("a.docx", b"PK\x03\x04", "not a program"),
        ("a.py", b"PK\x03\x04", "Word document"),
        ("a.py", b"#" * 500_001, "too large"),
        ("a.hex", b"hello", "hex"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_file_that_cannot_be_opened_is_named_with_the_cause(serve, name, data, why):
    error = post(serve(), f"edit/open?name={name}", data)[1]["error"]
    assert error["file"] == name and why in error["what"]


@slow
def test_a_hex_of_the_edited_program_opens_again_whole(serve, program, folder):
    program("y = 1\n", "helper.py")
    (folder / "level.txt").write_bytes(b"\xff1")
    server = serve(program("x = 1\n"))
    text = "import helper  # Mine.\nprint(open('level.txt', 'rb').read())\n"
    order = {"programs": ["*"], "drafts": {"*": draft(text)}}
    status, data = post(server, "hex", order)
    assert status == 200
    [opened] = post(server, "edit/open?name=mine.hex", data)[1]["programs"]
    assert opened == {**draft(text, "mine.py", helper="y = 1\n"), "data": {"level.txt": "/zE="}}

    Path("again.hex").write_bytes(
        post(server, "hex", {"programs": ["+"], "drafts": {"+": opened}})[1]
    )
    assert extract(Path("again.hex")).files[Path("level.txt")] == b"\xff1"


@slow
def test_a_hex_with_a_menu_opens_each_of_the_users_programs(serve, program):
    bundle = bundle_targets([program("x = 1\n", "one.py"), "apple", program("x = 2\n", "two.py")])
    said = post(serve(), "edit/open?name=m.hex", universal_hex(bundle.stored(), bundle.originals))[
        1
    ]
    assert said["programs"] == [
        draft("x = 1\n", "one.py"),
        {"id": "apple"},
        draft("x = 2\n", "two.py"),
    ]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions")
def test_a_private_file_stays_private(serve, folder):
    path = folder / "game.py"
    path.write_text("x = 1\n")
    path.chmod(0o600)
    save(serve(path), draft("x = 2\n"), {"game.py": "x = 1\n"})
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("x = 2\n", 0o600)
