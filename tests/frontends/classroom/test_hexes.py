"""'Put on a board', with simulated drives."""

import json
import re

import pytest
from playwright.sync_api import expect

from bitarcade.board import power_on
from bitarcade.board.serial_url import serial_url
from bitarcade.bundling import bundle_targets
from bitarcade.bundling.editor import bundle_for_editor
from bitarcade.hexes import storage
from bitarcade.hexes.hexwriter import universal_hex
from bitarcade.program.from_hex import program_in_hex
from tests.flashing.helpers import backups, boot, eventually, raw_bundle
from tests.frontends.classroom.helpers import ask, button, check_with_axe, expect_state

pytestmark = pytest.mark.usefixtures("folder")

FILLER = "x" * 19_000


def open_builder(visit, server):
    page = visit(server)
    expect_state(page, re.compile("Running|Ready|Finished"))
    page.keyboard.press("p")
    button(page, "Put on a board").click()
    return page


def expect_storage(page, files):
    used = storage.chunks_used(files)
    meter = page.get_by_role("meter", name="V2 storage")
    expect(meter).to_have_attribute("aria-valuetext", f"{used} of 160 chunks")


@pytest.mark.slow
def test_ticking_fills_the_storage_and_downloads_that_hex(visit, serve):
    # Built first: Python 3.11 can fail if the server's thread parses at the same moment.
    one, both = (bundle_targets(games).stored() for games in (["apple"], ["apple", "pong"]))
    page = open_builder(visit, serve("apple"))
    expect_storage(page, one)
    page.get_by_label("pong", exact=True).check()
    expect_storage(page, both)
    with page.expect_download() as download:
        button(page, "Download the hex").click()
    assert download.value.path().read_bytes() == universal_hex(both)

    button(page, "Untick all").click()
    expect(button(page, "Download the hex")).to_be_disabled()


@pytest.mark.slow
def test_one_tick_makes_it_a_hex_for_the_python_editor(visit, serve):
    files = bundle_for_editor(["apple"]).stored()
    page = open_builder(visit, serve("apple"))
    page.get_by_label("Python Editor").check()
    expect_storage(page, files)
    with page.expect_download() as download:
        button(page, "Download the hex").click()
    assert download.value.path().read_bytes() == universal_hex(files)


@pytest.mark.slow
def test_two_new_programs_are_told_apart_and_both_go_in_the_hex(visit, serve, tmp_path):
    page = visit(serve(), "view=code", editing=True)
    for name in ("my_program.py", "my_program.py (2)"):
        button(page, "File…").click()
        button(page, "New program").click()
        expect(page.locator("#program-name")).to_have_text(name)
    button(page, "Put on a board").click()
    page.get_by_label("my_program.py", exact=True).check()
    expect(page.locator("#hex-message")).to_contain_text("2 programs behind a menu")
    with page.expect_download() as download:
        button(page, "Download the hex").click()
    assert len(program_in_hex(download.value.path()).menu) == 2

    page.keyboard.press("Escape")
    download.value.save_as(tmp_path / "both.hex")
    page.set_input_files("#file-picker", tmp_path / "both.hex")
    expect(page.locator("#program-name")).to_have_text("my_program.py (3)")
    expect(page.locator("body")).to_contain_text("It holds a menu of 2 programs")


@pytest.mark.slow
def test_too_much_overflows_the_meter_and_cannot_be_downloaded(visit, serve, program):
    page = open_builder(visit, serve(program(f"print('{FILLER}')")))
    expect(button(page, "Download the hex")).to_be_enabled()
    page.get_by_label("pong", exact=True).check()
    expect(page.locator("#hex-message")).to_contain_text("too large")
    expect(page.locator(".meter.over")).to_contain_text("V2 storage")
    expect(button(page, "Download the hex")).to_be_disabled()


@pytest.mark.slow
def test_flashing_asks_first_and_shows_how_each_board_fared(visit, serve, hub):
    page = open_builder(visit, serve("apple"))
    flash = button(page, "Flash attached boards…")
    flash.click()
    expect(page.locator("#hex-message")).to_contain_text("No micro:bit is plugged in")

    good, bad = hub.plug("9904"), hub.plug("9901", script=["The transfer timed out."] * 3)
    flash.click()
    expect(page.locator("#flashing-title")).to_have_text("Erase and flash 2 boards?")
    check_with_axe(page)
    button(page, "Cancel").click()
    assert good.copies == bad.copies == []

    good.may_return.clear()
    flash.click()
    button(page, "Erase and flash").click()
    expect(page.locator("#flashing-title")).to_have_text("Erase 2 boards with no backup?")
    check_with_axe(page)
    assert good.copies == bad.copies == []
    button(page, "Erase anyway").click()
    expect(page.locator(".attached li", has_text="V2")).to_contain_text("Waiting for the board")
    good.may_return.set()
    expect(page.locator("#flashing-title")).to_have_text("1 of 2 boards flashed")
    expect(page.locator(".attached li", has_text="V1")).to_contain_text("Failed")
    assert good.program == universal_hex(bundle_targets(["apple"]).stored())


def test_only_the_boards_that_were_agreed_to_are_erased(serve, hub):
    server = serve()

    def post(path, **order):
        status, _, body = ask(server, path, json.dumps(order), Origin=server.origin)
        return status, [json.loads(line) for line in body.splitlines()]

    agreed = hub.plug("9904")
    listed = post("/api/attached")[1][0]["boards"]
    latecomer = hub.plug("9904")
    for boards in (None, [], ["some other board"]):
        assert post("/api/flash", programs=["apple"], boards=boards)[0] == 400
    _, steps = post("/api/flash", programs=["apple"], boards=listed)
    assert (steps[-1]["stage"], agreed.copies) == ("unread", [])
    _, steps = post("/api/flash", programs=["apple"], boards=listed, erase_unread=True)
    assert steps[-1]["stage"] == "flashed"
    assert (len(agreed.copies), latecomer.copies) == (1, [])


@pytest.mark.slow
def test_a_board_is_backed_up_before_the_page_erases_it(visit, serve, hub):
    work = {"main.py": b"print('mine')\n", "scores.txt": b"scores 1\napple 31\n"}
    page = open_builder(visit, serve("apple"))
    with power_on(raw_bundle(work), "v1") as emulated, serial_url(emulated) as url:
        board = hub.plug("9901", port=url)
        board.may_return.clear()
        button(page, "Flash attached boards…").click()
        button(page, "Erase and flash").click()
        eventually(board.away.is_set)
        assert backups() == [work]
    board.may_return.set()
    expect(page.locator("#flashing-title")).to_have_text("1 of 1 board flashed")
    expect(page.locator(".attached li")).to_contain_text("Saved 2 files to bitarcade-backups")
    assert boot(board.program, "v1")[1]["scores.txt"] == work["scores.txt"]


@pytest.mark.slow
def test_the_verdict_is_shown_with_the_download_and_before_erasing(visit, serve, program, hub):
    warning = re.compile("fails on a micro:bit V1: .*line 2: AttributeError")
    page = open_builder(visit, serve(program("import microbit\nmicrobit.speaker.on()")))
    message = page.locator("#hex-message")
    expect(message).to_contain_text(warning)
    with page.expect_download():
        button(page, "Download the hex").click()
    expect(message).to_contain_text("Downloaded")
    expect(message).to_contain_text(warning)
    expect(message.locator(":not(.bad)")).to_contain_text(
        ["Downloaded", "started on an emulated V2"]
    )
    expect(message.locator(".bad")).to_have_text(warning)

    board = hub.plug("9901")
    button(page, "Flash attached boards…").click()
    expect(page.locator("#flashing-warning")).to_contain_text(warning)
    assert board.copies == []
    button(page, "Erase and flash").click()
    button(page, "Erase anyway").click()
    expect(page.locator("#flashing-title")).to_have_text("1 of 1 board flashed")
    expect(page.locator(".attached li")).to_contain_text("The program fails on a V1.")
