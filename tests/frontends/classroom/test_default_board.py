"""On the page, the user's code runs on the V2 firmware until they choose the stubs for it."""

import json

import pytest
from playwright.sync_api import expect

from tests.frontends.classroom.editor import draft
from tests.frontends.classroom.helpers import (
    COUNTER,
    Tab,
    ask,
    button,
    check_with_axe,
    dot,
    expect_screen,
)
from tests.frontends.classroom.test_editor_page import (
    counting_from,
    expect_text,
    pick,
    retype,
)

pytestmark = pytest.mark.usefixtures("folder")
PASTE = """text => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
}"""


def back_ends(server, *loads):
    """What the server runs each of these on, if the page leaves the choice to it."""

    async def load_each():
        found = []
        async with Tab(server, server.secret) as tab:
            for number, load in enumerate(loads):
                order = {"do": "load", "id": number, "on": [None], "seed": 1, "playing": False}
                await tab.socket.send_json(order | load)
                while tab.state.get("start", [None])[0] != number:
                    tab.state.update(await tab.socket.receive_json())
                found.append(",".join(tab.state["program"]["on"]))
        return found

    return server.call(load_each())


def test_the_server_chooses_by_whose_code_it_is(serve, program, folder):
    (folder / "lessons").mkdir()
    program(COUNTER, "lessons/main.py")
    edits = draft(COUNTER, "apple.py")
    cases = [
        ({"program": "*"}, "v2"),
        ({"program": "*", "on": ["stubs", None]}, "stubs,v2"),
        ({"program": "*", "draft": draft(COUNTER), "typed": True}, "v2"),
        ({"program": "*", "draft": draft("if"), "typed": True}, "v2"),
        ({"program": "+new", "draft": draft(COUNTER), "typed": True}, "v2"),
        ({"program": "lessons", "typed": True}, "v2"),
        ({"program": "apple"}, "stubs"),
        ({"program": "apple", "draft": edits, "typed": True}, "stubs"),
        ({"program": "apple", "draft": edits}, "v2"),
    ]
    loads, wanted = zip(*cases, strict=True)
    assert back_ends(serve(program(COUNTER), on=None), *loads) == list(wanted)


def test_the_option_is_for_the_target_alone(serve, program):
    server = serve(program(COUNTER), on="stubs")
    opened = {"program": "+new", "draft": draft(COUNTER)}
    assert back_ends(server, {"program": "*"}, opened) == ["stubs", "v2"]
    assert " --on stubs" in json.loads(ask(server, "/api/programs")[2])["command"]


def expect_on(page, name):
    """Both what the switch says, and what only the stubs can do."""
    expect(page.locator("#back-ends [aria-pressed=true]")).to_have_text(name)
    expect(page.locator("#step-line")).to_be_enabled(enabled=name == "Stubs")


@pytest.mark.slow
def test_the_stubs_are_one_click_away_for_one_file(visit, serve, program):
    page = visit(serve(program(COUNTER), on=None), editing=True)
    expect_screen(page, dot(0))
    expect_on(page, "Real V2")
    expect(page.locator("#no-world")).to_contain_text("with your rights")
    check_with_axe(page)
    button(page, "Use the stubs").click()
    expect_on(page, "Stubs")
    program(counting_from(1))
    expect_screen(page, dot(1))
    expect_on(page, "Stubs")

    page.set_input_files("#file-picker", program(counting_from(2), "ada.py"))
    expect_screen(page, dot(2))
    expect_on(page, "Real V2")
    pick(page, "apple")
    expect_on(page, "Stubs")
    button(page, "2 boards").click()
    page.set_input_files("#file-picker", program(counting_from(3), "ben.py"))
    expect_screen(page, dot(3))
    expect_on(page, "Real V2")

    button(page, "Real V1").click()
    pick(page, "game.py")
    expect_screen(page, dot(1))
    expect_on(page, "Real V1")


@pytest.mark.slow
def test_neither_a_bookmark_nor_an_open_tab_gives_the_stubs_to_another_file(visit, serve, program):
    first = serve(program(COUNTER), on=None)
    page = visit(first, "program=*&on=stubs")
    expect_screen(page, dot(0))
    expect_on(page, "Real V2")
    button(page, "Stubs").click()
    expect_on(page, "Stubs")
    first.stop()
    serve(program(counting_from(1), "ada.py"), port=first.port, on=None)
    expect_screen(page, dot(1))
    expect_on(page, "Real V2")
    page.reload()
    expect_screen(page, dot(1))
    pick(page, "apple")
    expect_on(page, "Stubs")


@pytest.mark.slow
@pytest.mark.parametrize("by", ["paste", "drop", "reload", "another tab"])
def test_our_game_keeps_the_stubs_until_it_has_text_from_elsewhere(visit, serve, by):
    server = serve("apple", on=None)
    page = visit(server, "view=code", editing=True)
    expect(page.locator("#source")).to_contain_text("apples")
    retype(page, counting_from(1))
    for keys in ("Control+a", "Control+x", "Control+v", "Control+Enter"):
        page.keyboard.press(keys)
    expect_screen(page, dot(1))
    expect_on(page, "Stubs")

    if by == "another tab":
        other = page.context.new_page()
        other.goto(f"{server.url}?secret={server.secret}#view=code")
        expect_text(other, counting_from(1))
        retype(other, counting_from(2))
    else:
        retype(page, counting_from(2))
    if by == "paste":
        page.keyboard.press("Control+a")
        page.evaluate(PASTE, counting_from(2))
    elif by == "drop":
        page.dispatch_event("#source", "drop")
    elif by == "reload":
        page.reload()
    expect_text(page, counting_from(2))
    button(page, "Run").click()
    expect_screen(page, dot(2))
    expect_on(page, "Real V2")
