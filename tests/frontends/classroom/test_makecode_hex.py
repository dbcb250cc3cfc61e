"""The page runs a MakeCode hex as it is, and shows its project as text."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.commands import save
from tests.frontends.classroom.helpers import button, expect_screen
from tests.frontends.classroom.test_default_board import expect_on
from tests.frontends.classroom.test_editor_page import expect_text
from tests.makecode.test_hex_targets import COUNTER, only_for


@pytest.mark.slow
def test_all_the_sliders_of_a_hex_leave_room_for_its_words(visit, serve, folder):
    save(folder, {"Ada.hex.txt": only_for("v1")})
    page = visit(serve(on=None), "view=code", editing=True)
    page.set_input_files("#file-picker", "Ada.hex.txt")
    expect_screen(page, "09900:90090:90090:90090:09900")
    expect(page.locator(".slider-row").nth(5)).to_be_attached()
    # The program listens to A only once it has shown its number.
    expect(page.locator("#clock")).to_have_text(re.compile(r"^[1-9]"))
    button(page, "Button A").click(delay=200)
    expect(page.locator(".told")).to_contain_text("MicroPython 1")
    words, room = (page.locator(part).bounding_box() for part in (".told", ".under"))
    assert words["y"] + words["height"] <= room["y"] + room["height"]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["Ada.hex", "Ada.hex.txt"])
def test_an_opened_hex_runs_is_read_only_and_leaves_unchanged(visit, serve, folder, name):
    save(folder, {name: only_for("v1")})
    page = visit(serve(on=None), "view=code", editing=True)
    page.set_input_files("#file-picker", name)
    expect(page.locator("#program-name")).to_have_text(name)
    expect_text(page, COUNTER)
    expect(page.locator("#edit-status")).to_have_text("A hex is for reading only.")
    expect_on(page, "Real V1")
    expect_screen(page, "09900:90090:90090:90090:09900")
    expect(page.locator("#no-world")).to_have_attribute("hidden", "")
    expect(page.locator("#variables")).to_have_text("A hex does not show its variables.")
    expect(page.locator("#into-library")).to_be_hidden()
    page.select_option("#file", "main.blocks")
    page.click("#source")
    page.keyboard.type("x")
    expect_text(page, "<xml>🎮</xml>")

    button(page, "Put on a board").click()
    expect(page.locator("#hex-message")).to_contain_text("It started on an emulated V1.")
    with page.expect_download() as download:
        button(page, "Download the hex").click()
    assert download.value.path().read_bytes() == Path(name).read_bytes()
    assert download.value.suggested_filename == "Ada.hex"
