"""The editor's routes, without a browser: the secret, drafts, verdicts and completion."""

import hashlib
import json
import time
from pathlib import Path

import pytest

from bitarcade.checking import judge
from bitarcade.frontends.classroom.editing.completion import complete
from bitarcade.frontends.classroom.editing.drafts import Draft
from bitarcade.frontends.classroom.editing.verdicts import by_reading
from bitarcade.frontends.classroom.running.session import Session
from bitarcade.frontends.classroom.web.tabs import TabLimits
from bitarcade.paths import GAMES
from bitarcade.program import catalog
from bitarcade.program.changes import changes_of
from bitarcade.program.targets import resolve
from tests.frontends.classroom.editor import draft, post
from tests.frontends.classroom.helpers import COUNTER, PATIENCE_SECONDS, Tab, ask, dot

pytestmark = pytest.mark.usefixtures("folder")

slow = pytest.mark.slow
APPLE = (GAMES / "apple.py").read_text(encoding="utf-8")
LOAD = {"do": "load", "program": "*", "on": ["stubs"], "seed": 1}
ROUTES = ["read", "check", "changes", "complete", "save", "open"]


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


@pytest.mark.parametrize("route", ["changes", "complete"])
def test_code_past_the_limit_is_refused(serve, route):
    order = {"program": "apple", "source": "#" * 500_001, "before": ""}
    assert "too large" in post(serve(), f"edit/{route}", order)[1]["error"]["what"]


@slow
def test_problems_are_worded_as_check_words_them_and_name_their_boards(program):
    code = (
        "from microbit import *\nif button_a.was_pressed():\n    speaker.on()\n    displya.on()\n"
    )
    found = by_reading(Draft("game.py", {"game.py": code.encode()}, {}).over(None))
    assert [(one["line"], one["boards"]) for one in found] == [(3, ["v1"]), (4, ["v1", "v2"])]
    checked = judge.check(str(program(code)), "v1", play_ms=1).problems
    assert [one["code"] for one in found] == ["v2-only", "no-name"]
    assert [one["what"] for one in found] == [one.what for one in checked]
    assert found[1]["advice"] == checked[1].advice == "Did you mean display?"


def test_a_syntax_error_is_a_problem_at_its_line(program):
    [found] = by_reading(resolve([program("x = 1\nif x\n")])[0])
    assert (Path(found["file"]).name, found["line"], found["warning"]) == ("game.py", 2, False)
    assert "colon" in found["advice"]


@slow
def test_check_gives_a_boards_verdict_on_the_edits(serve, program):
    server = serve(program(COUNTER))
    order = {"program": "*", "draft": draft("x = 1\nx = [1][x]\n"), "board": "v1"}
    said = post(server, "edit/check", order)[1]
    assert said["passed"] is False
    assert [(one["code"], one["line"], one["boards"]) for one in said["found"]] == [
        ("IndexError", 2, ["v1"])
    ]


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
