"""The editor's routes, without a browser: the secret, drafts, saving, opening and verdicts."""

import hashlib
import json
import os
import shutil
import time
from pathlib import Path
from urllib.parse import quote

import pytest

from bitarcade.bundling import bundle_targets, catalog
from bitarcade.bundling.changes import changes_of
from bitarcade.bundling.targets import resolve
from bitarcade.checking import judge
from bitarcade.frontends.classroom.editing.completion import complete
from bitarcade.frontends.classroom.editing.drafts import Draft, text_on_disk
from bitarcade.frontends.classroom.editing.verdicts import by_reading
from bitarcade.frontends.classroom.session import Session
from bitarcade.frontends.classroom.tabs import TabLimits
from bitarcade.hexes.extract import extract
from bitarcade.hexes.hexwriter import universal_hex
from bitarcade.paths import GAMES
from tests.frontends.classroom.helpers import COUNTER, PATIENCE_SECONDS, Tab, ask, dot

slow = pytest.mark.slow
APPLE = (GAMES / "apple.py").read_text(encoding="utf-8")
LOAD = {"do": "load", "program": "*", "on": ["stubs"], "seed": 1}
ROUTES = ["read", "check", "changes", "complete", "save", "open"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def draft(text, entry="game.py", **others):
    files = {entry: text} | {f"{name}.py": code for name, code in others.items()}
    return {"entry": entry, "files": {n: t for n, t in files.items() if t is not None}, "data": {}}


def post(server, route, order, secret=None):
    body = order if isinstance(order, bytes) else json.dumps(order)
    path = f"/api/{route}{'&' if '?' in route else '?'}secret={secret or server.secret}"
    status, _, answer = ask(server, path, body, Origin=server.origin)
    return status, json.loads(answer) if answer.startswith(b"{") else answer


def save(server, edits, began_as, program="*"):
    return post(server, "edit/save", {"program": program, "draft": edits, "beganAs": began_as})


def save_as(server, name, edits, program="+new"):
    return post(server, "edit/save", {"program": program, "draft": edits, "as": name})


def test_nothing_runs_or_writes_new_code_without_the_secret(serve, program):
    path = program(COUNTER)
    server = serve(path)
    edits = draft("print('new')")
    order = {"program": "*", "draft": edits, "beganAs": {"game.py": COUNTER}, "board": "v1"}
    for wrong in ("0" * 32, server.secret[:-1], "%C3%A9"):
        assert {post(server, f"edit/{route}", order, wrong)[0] for route in ROUTES} == {403}
    assert ask(server, "/api/edit/save", json.dumps(order), Origin=server.origin)[0] == 403
    for route in ("storage", "hex", "flash"):
        status, said = post(server, route, {"programs": ["*"], "drafts": {"*": edits}}, "wrong")
        assert (status, said["error"]["what"]) == (400, "this page may not change code.")

    async def load():
        async with Tab(server) as tab:
            await tab.socket.send_json({**LOAD, "draft": edits})
            return await tab.until("stopped")

    assert "may not change code" in server.call(load())["what"]
    assert path.read_text() == COUNTER


def test_the_secret_is_never_served_and_each_server_has_its_own(serve):
    server = serve()
    listed = ask(server, "/api/programs")[2]
    assert server.secret.encode() not in listed + ask(server, "/")[2]
    assert json.loads(listed)["mayEdit"] is False
    assert json.loads(ask(server, f"/api/programs?secret={server.secret}")[2])["mayEdit"] is True
    assert serve().secret != server.secret


def test_the_secret_does_not_let_another_site_in(serve):
    server = serve()
    path = f"/api/edit/save?secret={server.secret}"
    assert ask(server, path, "{}", Origin="http://other.test")[0] == 403


def test_the_editor_is_ace_as_its_makers_released_it(serve):
    """These are the files of ace-builds 1.44.0, under src/ and css/."""
    released = {
        "ace.js": "eae164588f4d",
        "ext-language_tools.js": "431fc3afac0e",
        "ext-searchbox.js": "4b5d15fac3be",
        "mode-python.js": "1dcf9348831f",
        "ace.css": "2272e3f6e5ef",
    }
    server = serve()
    served = {name: hashlib.sha256(ask(server, f"/ace/{name}")[2]) for name in released}
    assert {name: digest.hexdigest()[:12] for name, digest in served.items()} == released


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
@pytest.mark.parametrize(
    ("before", "after"),
    [("utf-8", "utf-8"), ("cp1252", "utf-8"), ("utf-8-sig", "utf-8-sig"), ("utf-16", "utf-8-sig")],
)
def test_saving_writes_the_target_and_keeps_its_line_ends_and_mark(
    serve, folder, before, after, end
):
    path = folder / "game.py"
    path.write_bytes(f"# café{end}x = 1{end}".encode(before))
    status, said = save(serve(path), draft("# café\nx = 2\n"), {"game.py": "# café\nx = 1\n"})
    assert (status, said["changed"]) == (200, {})
    assert path.read_bytes() == f"# café{end}x = 2{end}".encode(after)


def test_letters_that_could_not_be_read_are_not_saved_over(serve, folder):
    path, data = folder / "game.py", "# こんにちは、ゲーム\nx = 1\n".encode("shift_jis")
    path.write_bytes(data)
    server, shown = serve(path), text_on_disk(path)
    said = save(server, draft(f"{shown}y = 2\n"), {"game.py": shown})[1]
    assert ("not UTF-8" in said["error"]["what"], path.read_bytes()) == (True, data)
    save(server, draft("# ゲーム\n"), {"game.py": shown})
    assert path.read_text("utf-8") == "# ゲーム\n"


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
    status, said = save_as(server, "my apple", draft(None, "apple_ai.py", apple="#\n"), "apple_ai")
    assert (status, Path(said["path"])) == (200, (folder / "my apple.py").resolve())
    text = (GAMES / "apple_ai.py").read_text(encoding="utf-8")
    assert {file.name: file.read_text("utf-8") for file in folder.iterdir()} == {
        "my apple.py": text,
        "apple.py": "#\n",
    }
    listed = json.loads(ask(server, "/api/programs")[2])["programs"][0]
    assert (listed["id"], listed["entry"]) == (said["id"], "my apple.py")
    save(server, draft("x = 1\n", "my apple.py"), {"my apple.py": text}, said["id"])
    assert (folder / "my apple.py").read_text() == "x = 1\n"


@pytest.mark.parametrize("target", ["in", "in/main.py"])
def test_a_copy_in_another_folder_gets_the_files_that_it_needs(serve, program, folder, target):
    Path("in").mkdir()
    code = "import helper\nprint(open('level.txt').read())\n"
    for name, text in {"main.py": code, "helper.py": "y", "level.txt": "1", "x.py": "x"}.items():
        program(text, f"in/{name}")
    save_as(serve(target), "mine", draft(f"{code}# Mine.\n", "main.py"), "*")
    copied = {file.name: file.read_text() for file in folder.glob("*.*")}
    assert copied == {"mine.py": f"{code}# Mine.\n", "helper.py": "y", "level.txt": "1"}


def test_a_copy_is_not_told_to_change_its_name_when_that_would_not_help(serve, program):
    server, helper = serve(program("import helper\n")), program("y = 1\n", "helper.py")
    error = save_as(server, "mine", draft(None, helper="y = 2\n"), "*")[1]["error"]
    assert (error["file"], error["advice"][:6]) == ("helper.py", "Rename")
    assert (helper.read_text(), Path("mine.py").exists()) == ("y = 1\n", False)


@pytest.mark.parametrize(
    "name",
    ["taken", "taken.py", "", "../up.py", "a/b.py", "a\\b", ".x", "con", "radio.py", "a.txt"],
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
    data = "# Café, déjà vu\r\nx = 1\r\n".encode(encoding)
    [program] = post(serve(), "edit/open?name=game.py.txt", data)[1]["programs"]
    assert program == draft("# Café, déjà vu\nx = 1\n")


@pytest.mark.parametrize("name", ["Ann's game.py", "cafe\u0301.py", "a" * 90 + ".py"])
def test_an_opened_file_keeps_its_name(serve, name):
    server = serve()
    [opened] = post(server, f"edit/open?name={quote(name)}", b"x = 1\n")[1]["programs"]
    assert opened == draft("x = 1\n", name)
    assert post(server, "edit/read", {"program": "+", "draft": opened}) == (200, {"found": []})


@pytest.mark.parametrize("route", ["changes", "complete"])
def test_code_past_the_limit_is_refused(serve, route):
    order = {"program": "apple", "source": "#" * 500_001, "before": ""}
    assert "too large" in post(serve(), f"edit/{route}", order)[1]["error"]["what"]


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
    assert said["programs"] == [draft("x = 1\n", "one.py"), draft("x = 2\n", "two.py")]


@slow
def test_problems_are_worded_as_check_words_them_and_name_their_boards(program):
    code = (
        "from microbit import *\nif button_a.was_pressed():\n    speaker.on()\n    displya.on()\n"
    )
    found = by_reading(Draft("game.py", {"game.py": code.encode()}).over(None))
    assert [(one["line"], one["boards"]) for one in found] == [(3, ["v1"]), (4, ["v1", "v2"])]
    checked = judge.check(str(program(code)), "v1", play_ms=1).problems
    assert [one["what"] for one in found] == [one.what for one in checked]
    assert found[1]["advice"] == checked[1].advice == "Did you mean display?"


def test_a_syntax_error_is_a_problem_at_its_line(program):
    [found] = by_reading(resolve([program("x = 1\nif x\n")])[0])
    assert (found["line"], found["advice"].endswith("colon at the end of this line.")) == (2, True)


@slow
def test_check_gives_a_boards_verdict_on_the_edits(serve, program):
    server = serve(program(COUNTER))
    order = {"program": "*", "draft": draft("x = 1\nx = [1][x]\n"), "board": "v1"}
    said = post(server, "edit/check", order)[1]
    assert (said["passed"], said["headline"][:8]) == (False, "V1: FAIL")
    assert [(one["line"], "IndexError" in one["what"]) for one in said["found"]] == [(2, True)]


@pytest.mark.parametrize("game", catalog.games(), ids=lambda game: game.name)
def test_whether_a_change_is_made_can_be_told(game):
    source = game.path.read_text(encoding="utf-8")
    for change in changes_of(game.name).values():
        assert not change.is_made_in(source) and change.is_made_in(change.apply(source))


def test_a_pupils_copy_is_offered_its_games_changes_while_their_lines_are_there(serve):
    server = serve()

    def first(source):
        return post(server, "edit/changes", {"program": "*", "source": source})[1]["changes"][0]

    made = first(APPLE)["source"]
    assert (made != APPLE, first(made)["made"], first(made)["source"]) == (True, True, APPLE)
    assert first(APPLE.replace("SLOWEST_MS = 500", "SLOWEST_MS = 501"))["source"] is None
    assert post(server, "edit/changes", {"source": COUNTER})[1]["changes"] == []


@pytest.mark.parametrize(
    ("source", "before", "name", "shown"),
    [
        ("", "display.", "scroll", {"help": "Scrolls a number or text on the LED display."}),
        ("", "x = Image.HE", "HEART", {"from": "Image", "needs": "from microbit import Image"}),
        ("", "if button_a.", "was_pressed", {"call": "()"}),
        ("", "pin0.", "write_digital", {"call": "(value)"}),
        ("import microbit as m", "m.display.", "clear", {}),
        ("import radio", "radio.", "send", {"call": "(message)"}),
        ("from microbit import *", "sl", "sleep", {"needs": ""}),
        ("", "wr", "wrap", {"needs": "from wrap import wrap", "call": "(position, size=5)"}),
        ("from wrap import (wrap,\n  wrap_round)", "wr", "wrap_round", {"needs": ""}),
        ("", "mu", "music", {"needs": "import music"}),
        ("", "from spr", "sprite", {}),
        ("", "from collision import ", "same_cell", {"needs": ""}),
        ("from sprite import Sprite\nball = Sprite(1, 1)", "ball.", "vx", {"from": "Sprite"}),
        ("from sprite import Sprite", "rocks[0].", "move", {}),
    ],
)
def test_names_are_offered_with_their_help(source, before, name, shown):
    [offer] = [one for one in complete(source, before) if one["name"] == name]
    assert offer["help"] and shown.items() <= offer.items()


def test_completion_says_what_a_v1_lacks_and_offers_nothing_out_of_place():
    offers = {one["name"]: one for one in complete("def wrap(x):\n", "")}
    assert "V2" in offers["speaker"]["help"] and "V2" not in offers["sleep"]["help"]
    assert not {"wrap", "TYPE_CHECKING", "Button"} & offers.keys()
    assert complete("from sprite import Sprite", "x = 1.") == []


def test_completion_copes_with_a_great_many_blank_lines():
    offered = {one["name"] for one in complete("\n" * 400_000 + "  wrap = 1\n", "")}
    assert "sleep" in offered and "wrap" not in offered


def until(session, wanted):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not wanted(state := session.state()):
        assert time.monotonic() < deadline
        session.work()
        time.sleep(session.idle_seconds)
    return state


@slow
def test_edits_keep_running_when_the_file_changes_and_the_page_is_told(program):
    path, session = program(COUNTER), Session()
    edits = draft(COUNTER.replace("count = 0", "count = 3"))
    session.obey({**LOAD, "target": str(path), "draft": edits})
    until(session, lambda state: state["screens"] == (dot(3),))
    program("# Theirs.\n")
    state = until(session, lambda state: state["onDisk"] == {"game.py": "# Theirs.\n"})
    assert "count = 3" in state["program"]["files"][0]["text"]


def test_a_program_that_does_not_build_is_still_listed_for_mending(program):
    session = Session()
    session.obey({**LOAD, "target": str(program(""))})
    state = session.state()
    assert "empty" in state["failure"]["what"]
    assert [file["name"] for file in state["program"]["files"]] == ["game.py"]


def test_a_hex_that_fails_does_not_list_the_program_before_it(folder):
    session = Session()
    session.obey({**LOAD, "program": "+", "target": None, "draft": draft("x = 1\n")})
    session.obey({**LOAD, "target": str(folder / "gone.hex"), "on": ["v1"]})
    state = session.state()
    assert (bool(state["failure"]), state["program"]["files"]) == (True, [])


@slow
@pytest.mark.parametrize(
    ("loop", "limits", "lines"),
    [
        ("while x:\n    sum(range(10**14))", TabLimits(stuck_seconds=3), [4]),
        ("while x:\n    x = [x, list(range(9000))]", TabLimits(megabytes=200), [3, 4]),
    ],
    ids=["hangs", "eats memory"],
)
def test_a_program_that_had_to_be_stopped_gets_its_line(serve, program, loop, limits, lines):
    server = serve(program(f"from microbit import *\nx = 1\n{loop}\n", "jeu é.py"), limits)

    async def run():
        async with Tab(server) as tab:
            await tab.socket.send_json(LOAD)
            return await tab.until("stopped")

    stopped = server.call(run())
    assert Path(stopped["file"]).name == "jeu é.py" and stopped["line"] in lines


def test_a_breakpoint_pauses_before_its_line_and_changes_nothing_else(deck):
    plain, stopping = deck({"main.py": COUNTER}), deck({"main.py": COUNTER})
    stopping.listing.set_breakpoints({"main.py": [6]})
    times = []
    for _ in range(3):
        stopping.playback.play(True)
        while stopping["playing"]:
            stopping.playback.work(1)
        assert (stopping.place, stopping["where"]["next"]) == (("main.py", 6), True)
        times.append(stopping.playback.ms)
    assert 40 <= times[2] - times[0] < 50
    stopping.listing.set_breakpoints({})
    for one in (plain, stopping):
        one.until(lambda one=one: one.playback.ms > 1000)
    assert (stopping.playback.ms, stopping.screen) == (plain.playback.ms, plain.screen)


def test_a_step_stops_at_a_breakpoint_in_lib(deck):
    code = "from wrap import wrap\nwhile True:\n    x = wrap(7)\n"
    stopping = deck({"main.py": code})
    line = (
        stopping.listing.named("wrap.py").text.split("\n").index("    return position % size") + 1
    )
    stopping.listing.set_breakpoints({"lib/wrap.py": [line]})
    stopping.step("tick")
    assert (stopping.place, stopping.variables["position"]) == (("wrap.py", line), "7")
