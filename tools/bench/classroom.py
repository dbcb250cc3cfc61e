"""The classroom page in headless Chromium: its delay, and whether it keeps up with real time."""

import contextlib
import re
import shutil
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

from bench import Figure, quiz
from bench.processes import serving
from bitarcade.board import power_on
from bitarcade.bundling import bundle_targets

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]

_PRESSES = 21
_PLAY_MS = 8000
_TOGGLE = """\
from microbit import *
display.set_pixel(4, 4, 9)
while True:
    if button_a.was_pressed():
        display.set_pixel(0, 0, 9 - display.get_pixel(0, 0))
    sleep(1)
"""
# From the key's own time stamp to the start of the frame that paints the changed LED.
_TIME_NEXT_PRESS = """() => {
    window.delay = new Promise((done) => addEventListener("keydown", (key) => {
        const watcher = new MutationObserver(() => {
            watcher.disconnect();
            requestAnimationFrame(() => done(performance.now() - key.timeStamp));
        });
        watcher.observe(document.querySelector(".leds"), { attributeFilter: ["data-screen"] });
    }, { once: true, capture: true }));
}"""
# Playwright's own waits look less and less often, and so can be half a second late.
_AWAIT_FIRST_LED = """(level) => new Promise(function look(done, fail) {
    if (document.querySelector(`.leds[data-screen^="${level}"]`)) done();
    else if (performance.now() > 60000) fail(new Error("the picture never showed"));
    else requestAnimationFrame(() => look(done, fail));
})"""
_READ_CLOCKS = """() => new Promise((done) => new MutationObserver(() =>
    done([performance.now(), document.getElementById("timeline").valueAsNumber])
).observe(document.getElementById("clock"), { childList: true }))"""


def measure() -> Iterator[Figure]:
    chromium = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if not chromium:
        print("  skipped: chromium is not installed")
        return
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        program = Path(folder) / "toggle.py"
        program.write_text(_TOGGLE, encoding="utf-8")
        browser = playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)
        _, usual, large = (  # The first pays for Chromium's own start.
            _launch_and_edit(browser.new_page(), Path(folder, f"quiz{n}.py"), n) for n in (1, 8, 80)
        )
        for what, one, ten in zip(("launch", "an edit"), usual, large, strict=True):
            row = f"{what} to its picture, {one:.2f} s, and {ten:.2f} s at ten times the size"
            yield Figure(row, ten / one, "times", at_most=10)
        # An address can choose a firmware, but not the stubs.
        with _demo(program, "stubs") as url, contextlib.closing(browser):
            for on in ("stubs", "v1", "v2"):
                own = _board_delay(program, on)
                with _open(browser.new_page(), f"{url}#on={on}") as page:
                    extra = _page_delay(page) - own
                yield Figure(f"key to LED on {on}, past the board's own", extra, "ms", at_most=50)
                with _open(browser.new_page(), f"{url}#on={on}&program=pong_ai") as page:
                    yield Figure(f"pong_ai on {on}", _pace(page), "x real time", at_least=0.98)


def _demo(program: Path, on: str) -> contextlib.AbstractContextManager[str]:
    return serving(program.parent, "demo", program.name, "--on", on, "--port", "0", "--no-open")


def _launch_and_edit(page: Page, program: Path, questions: int) -> tuple[float, float]:
    """Seconds from the command to the first picture, and from running an edit to its picture."""
    program.write_text(quiz(questions), encoding="utf-8")
    start = time.perf_counter()
    with _demo(program, "v2") as url, contextlib.closing(page):
        page.goto(url)
        page.evaluate(_AWAIT_FIRST_LED, 9)
        launch = time.perf_counter() - start
        page.get_by_role("button", name="Code").click()
        expect(page.locator("#source textarea")).to_be_editable()
        page.locator("#source .ace_scroller").click()
        page.keyboard.press("Control+a")
        page.keyboard.insert_text(quiz(questions, brightness=5))
        start = time.perf_counter()
        page.keyboard.press("Control+Enter")
        page.evaluate(_AWAIT_FIRST_LED, 5)
        return launch, time.perf_counter() - start


@contextlib.contextmanager
def _open(page: Page, url: str) -> Iterator[Page]:
    with contextlib.closing(page):
        page.goto(url)
        lit = re.compile("[1-9]")
        expect(page.locator(".leds")).to_have_attribute("data-screen", lit, timeout=60_000)
        page.keyboard.press("s")  # A game waits for its player.
        page.wait_for_timeout(500)
        yield page


def _board_delay(program: Path, on: str) -> float:
    """Virtual milliseconds from a press until the LED lights: mostly the firmware's debouncing."""
    delays = []
    with power_on(bundle_targets([program]), on) as board:
        board.run(2000)
        for _ in range(_PRESSES):
            board.drain()
            pressed = board.now_ms
            board.press("A")
            board.run(307)
            delays.append(board.frames[0].ms - pressed)
    return statistics.median(delays)


def _page_delay(page: Page) -> float:
    delays: list[float] = []
    for _ in range(_PRESSES):
        page.evaluate(_TIME_NEXT_PRESS)
        page.keyboard.press("a")
        delays.append(page.evaluate("window.delay"))
        page.wait_for_timeout(200)
    return statistics.median(delays)


def _pace(page: Page) -> float:
    real_start, virtual_start = page.evaluate(_READ_CLOCKS)
    page.wait_for_timeout(_PLAY_MS)
    real_end, virtual_end = page.evaluate(_READ_CLOCKS)
    return float((virtual_end - virtual_start) / (real_end - real_start))
