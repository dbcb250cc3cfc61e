"""The right program comes back: from a hex, a bookmark, or a server that has started again."""

import json
import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from bitarcade.bundling import bundle_targets
from bitarcade.frontends.classroom.editing.opening import opened
from bitarcade.hexes.hexwriter import universal_hex
from bitarcade.program.from_hex import program_in_hex
from tests.frontends.classroom.editor import draft, save_as
from tests.frontends.classroom.helpers import ask, button, check_with_axe, expect_state

pytestmark = pytest.mark.usefixtures("folder")


def hex_of(*targets):
    bundle = bundle_targets(targets)
    return universal_hex(bundle.stored(), bundle.originals)


def game_in(folder):
    Path(folder).mkdir()
    Path(folder, "game.py").write_text(f"print('{folder}')\n")
    return Path(folder, "game.py")


def own_programs(server, query):
    listed = json.loads(ask(server, f"/api/programs?{query}")[2])["programs"]
    return {one["name"]: one["file"] for one in listed if one["home"]}


@pytest.mark.parametrize("games", [["apple"], ["pong", "ghost"]])
def test_a_hex_of_our_games_opens_as_those_games(games):
    assert opened("got.hex", hex_of(*games), None)["programs"] == [{"id": game} for game in games]


def test_a_new_server_lists_a_saved_program_only_from_its_folder_and_with_the_secret(serve):
    first = serve()
    save_as(first, "game", draft("x = 1\n"))
    file = own_programs(first, "")["game.py"]
    for asked in (file, "game.py"):
        second = serve()
        assert own_programs(second, f"saved={asked}") == {}
        assert own_programs(second, f"saved={asked}&secret={second.secret}") == {"game.py": file}

    os.chdir(game_in("ben").parent)
    elsewhere = serve()
    assert own_programs(elsewhere, f"saved={file}&saved=../game.py&secret={elsewhere.secret}") == {}


def test_two_files_of_one_name_are_listed_with_their_folders(serve, folder):
    server = serve(game_in("amy"))
    save_as(server, "game", draft("x = 1\n"))
    assert list(own_programs(server, "")) == ["amy/game.py", f"{folder.name}/game.py"]


@pytest.mark.slow
def test_a_saved_programs_bookmark_comes_back_or_says_why_not(visit, serve):
    first = serve()
    page = visit(first, "view=code", editing=True)
    button(page, "Save").click()
    page.get_by_label("Name", exact=True).fill("tuesday")
    page.keyboard.press("Enter")
    expect(page.locator("#program-name")).to_have_text("tuesday.py")
    bookmark = page.url.partition("#")[2]
    first.stop()

    second = serve(port=first.port)
    expect(page.locator("#missing")).to_contain_text("tuesday.py is not here, so this is apple.")
    check_with_axe(page)
    opened_by_demo = page.context.new_page()
    opened_by_demo.goto(f"{second.url}?secret={second.secret}")
    expect(page.locator("#program-name")).to_have_text("tuesday.py")
    expect(page.locator("#missing")).to_be_hidden()
    page.context.close()

    page = visit(serve(), bookmark, editing=True)
    expect(page.locator("#program-name")).to_have_text("tuesday.py")
    page.close()
    os.chdir(game_in("wednesday").parent)
    Path("game.py").rename("tuesday.py")
    page = visit(serve(), bookmark, editing=True)
    expect(page.locator("#missing")).to_contain_text(
        "its folder, and run: bitarcade demo tuesday.py"
    )


@pytest.mark.slow
def test_a_menu_opens_whole_and_two_programs_of_one_name_are_both_flashed(visit, serve, hub):
    Path("class.hex").write_bytes(hex_of(game_in("amy"), game_in("ben"), "pong"))
    page = visit(serve(), editing=True)
    expect_state(page, "Ready")
    page.set_input_files("#file-picker", "class.hex")
    names = ["amy/game.py", "ben/game.py", "pong"]
    expect(page.locator("#question")).to_contain_text(f"3 programs: {', '.join(names)}.")
    page.keyboard.press("Escape")
    button(page, "Put on a board").click()
    expect(page.locator(".tick:has(:checked)")).to_have_text(names)
    expect(page.locator("#hex-message")).to_contain_text("3 programs behind a menu")

    board = hub.plug("9904")
    for name in ("Flash attached boards…", "Erase and flash", "Erase anyway"):
        button(page, name).click()
    expect(page.locator("#flashing-title")).to_have_text("1 of 1 board flashed")
    expect(page.locator(".attached li")).not_to_contain_text("will be")
    Path("flashed.hex").write_bytes(board.program)
    flashed = program_in_hex(Path("flashed.hex"))
    sources = [flashed.get(f"{entry.name}.py").source for entry in flashed.menu]
    assert [re.search("amy|ben|pong", source)[0] for source in sources] == ["amy", "ben", "pong"]


BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException(name, "SecurityError"); } });
}"""


@pytest.mark.slow
def test_the_page_works_in_a_browser_that_blocks_storage(visit, serve):
    Path("class.hex").write_bytes(hex_of(game_in("amy"), game_in("ben")))
    server = serve()
    page = visit(server).context.new_page()
    errors = []
    page.on("pageerror", lambda error: errors.append(error.message))
    page.add_init_script(BLOCK_STORAGE)
    page.goto(f"{server.url}?secret={server.secret}")
    assert errors == []
    expect_state(page, "Ready")
    page.click("#mute")
    expect(page.locator("#mute")).to_have_attribute("aria-pressed", "true")
    page.set_input_files("#file-picker", "class.hex")
    expect(page.locator("#question")).to_contain_text("2 programs")
    assert errors == []
