"""Drafts 1: the unsaved edits that cfc930b's classroom page left in a browser."""

import contextlib
import json
import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.release.desk import eventually, running

SAVED = "print('as saved')\n"
EDITED = "import words\nprint(words.FIRST, open('last.txt').read())\n"


def draft(name, text, kept, data):
    edits = {name: {"beganAs": SAVED, "text": text}}
    kept = {name: SAVED, **kept}
    return {"version": 1, "name": name, "entry": name, "kept": kept, "edits": edits, "data": data}


def visit(chromium, address, drafts, text):
    """Open the page in a browser that holds these drafts, and wait until it shows this text."""
    items = [{"name": f"bitarcade draft {key}", "value": json.dumps(drafts[key])} for key in drafts]
    origin = re.match(r"http://[^/]+", address)[0]
    stored = {"cookies": [], "origins": [{"origin": origin, "localStorage": items}]}
    flags = ["--disable-background-networking", "--disable-component-update"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=flags)
        with contextlib.closing(browser):
            page = browser.new_page(storage_state=stored)
            page.goto(address)
            page.get_by_text(text).locator("visible=true").first.wait_for(timeout=120_000)


@pytest.mark.slow
def test_edits_to_a_file_and_a_program_with_no_file_both_run():
    chromium = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    if not chromium:
        required = os.environ.get("BITARCADE_REQUIRE_TOOLS")
        (pytest.fail if required else pytest.skip)("chromium is not installed")
    home = Path("mine.py").resolve()
    home.write_text(SAVED)
    drafts = {
        str(home): draft("mine.py", "print('edited', 6 * 7)\n", {}, {}),
        "new.py 1798761600000": draft(
            "new.py", EDITED, {"words.py": "FIRST = 'kept'\n"}, {"last.txt": "d2hvbGU="}
        ),
    }
    with (
        running("log", "demo", home, "--port", 0, "--no-open") as output,
        ThreadPoolExecutor() as pool,  # Playwright may have an event loop on this thread.
    ):
        address = eventually(lambda: re.search(r"(http://127\.0\.0\.1:\S+)\s", output()))[1]
        address += "&" if "#" in address else "#"
        for program, text in ("*", "edited 42"), ("%2Bnew.py%201798761600000", "kept whole"):
            bookmark = f"{address}program={program}&view=serial"
            pool.submit(visit, chromium, bookmark, drafts, text).result()
    assert home.read_text() == SAVED
