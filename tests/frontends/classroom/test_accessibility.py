"""axe-core, the keyboard alone, reduced motion, and fitting the window."""

import pytest
from playwright.sync_api import expect

from tests.frontends.classroom.helpers import (
    COUNTER,
    button,
    check_with_axe,
    dot,
    expect_screen,
    expect_state,
)

SIZES = [(1024, 768), (1920, 1080), (820, 1180), (1180, 820)]
CUT_OFF = """() => [...document.querySelectorAll("button, select, input, .leds, .card")]
    .filter((node) => node.checkVisibility())
    .filter((node) => {
        const box = node.getBoundingClientRect();
        const frame = (node.closest(".facts, .stage, .panel") ?? document.body)
            .getBoundingClientRect();
        return box.left < frame.left - 1 || box.right > frame.right + 1
            || box.top < frame.top - 1 || box.bottom > Math.min(frame.bottom, innerHeight) + 1
            || (node.matches(".card") && node.scrollHeight > node.clientHeight + 2);
    })
    .map((node) => node.outerHTML.slice(0, 80))"""
CRAMPED = """() => {
    const box = (selector) => document.querySelector(selector).getBoundingClientRect();
    const all = (selector) => [...document.querySelectorAll(selector)];
    const least = (node) => Math.min(node.offsetWidth, node.offsetHeight);
    const controls = all("button, select, .sliders input").filter((one) => one.checkVisibility());
    const overflows = (node) => node.scrollWidth > node.clientWidth + 1;
    return Object.entries({
        "a remark covers the board": box("#remark").bottom > box(".microbit").top + 1,
        "a board is out of view": all(".pad").at(-1).getBoundingClientRect().bottom
            > box("#stage").bottom,
        "a row is too long": all(".pad, .whose, .tabs, .under").some(overflows),
        "a control is small": controls.some((node) => least(node) < 24),
        "the LEDs are small": all(".leds").some((node) => least(node) < 80),
    }).filter(([, found]) => found).map(([fault]) => fault);
}"""
BOARD_SIZES = (
    """() => [...document.querySelectorAll(".microbit")].map((node) => node.offsetWidth)"""
)
BUSY = """\
from microbit import *
import neopixel, radio
radio.on()
while not button_a.was_pressed():
    sleep(20)
neopixel.NeoPixel(pin2, 60).show()
for _ in range(3):
    pin0.write_analog(temperature() + pin1.read_analog() + display.read_light_level())
    radio.send("a rather long message")
    print("warm", temperature())
display.scroll("Hi", 20)
raise ValueError("word " * 40)
"""
MAMMOTHS = """\
from loop import draw
from microbit import sleep
from sprite import Sprite
mammoth_mama, mammoth_papa, bird = Sprite(1, 3), Sprite(3, 3), Sprite(2, 0)
bird.vy = -3
while True:
    draw([mammoth_mama, mammoth_papa, bird])
    sleep(100)
"""
MUDDLED = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const box = (node) => node.getBoundingClientRect();
    const frame = box(document.querySelector("#world"));
    const cut = all(".velocity .head").map(box).filter((one) => one.top < frame.top
        || one.bottom > frame.bottom || one.left < frame.left || one.right > frame.right);
    const names = all("#world > g > text:not(.axis)");
    const meet = (one, other) => one.left < other.right && other.left < one.right
        && Math.abs(one.top - other.top) < one.height / 2;
    const run = names.filter((one) => names.some((two) => one !== two && meet(box(one), box(two))));
    return [...cut.map(() => "an arrow"), ...run.map((one) => one.textContent)];
}"""


@pytest.mark.slow
def test_the_main_view_passes_axe(visit, serve):
    page = visit(serve("apple_ai"))
    button(page, "Decision").click()
    expect_state(page, "Paused")
    check_with_axe(page)


@pytest.mark.slow
def test_every_other_view_passes_axe(visit, serve, program):
    page = visit(serve(program(COUNTER + "print('a', 1)  # One of each colour.\n")))
    expect_screen(page, dot(0))
    for name in ("Line", "Serial", "Board only", "2 boards", "Real V1", "World"):
        button(page, name).click()
        check_with_axe(page)
    button(page, "Stubs").click()
    for opener in ("#choose", "#open-hex", "#open-keys"):
        page.click(opener)
        check_with_axe(page)
        page.keyboard.press("Escape")
    program("print('a' + 1)  # Wrong.")
    expect(page.locator("#source .wrong")).to_be_visible()
    check_with_axe(page)


@pytest.mark.slow
def test_the_keyboard_alone_reaches_everything_and_the_leds_are_described(visit, serve, program):
    page = visit(serve(program(COUNTER)), reduced_motion="reduce")
    expect(page.get_by_role("img", name="LEDs. Row y 0: x 0 brightness 9.")).to_be_visible()
    unreached = "[...document.querySelectorAll('button:enabled, input, .under')]"
    page.evaluate(f"window.left = new Set({unreached}.filter((node) => node.checkVisibility()))")
    for _ in range(page.evaluate("left.size")):
        page.keyboard.press("Tab")
        page.evaluate("left.delete(document.activeElement)")
    assert page.evaluate("[...left].map((node) => node.outerHTML)") == []

    button(page, "Button A").press("Space")
    expect_screen(page, dot(1))
    button(page, "Button A").press("Enter")
    expect_screen(page, dot(2))
    page.keyboard.press("d")
    expect(page.locator("#spoken")).to_have_text("LEDs. Row y 0: x 2 brightness 9.")

    page.keyboard.down("ArrowLeft")
    expect(page.locator("[data-control=left]")).to_contain_class("held")
    expect(page.locator(".microbit")).to_have_css("transform", "none")


@pytest.mark.slow
@pytest.mark.parametrize("choices", ["apple_ai", "pong_ai", "football", "pong&on=stubs,v1"])
def test_nothing_is_cut_off_or_needs_scrolling(visit, serve, choices):
    page = visit(serve(), f"program={choices}")
    button(page, "Decision").click()
    expect_state(page, "Paused")
    for view in ("World", "Code", "Board only"):
        button(page, view).click()
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("new Promise(requestAnimationFrame)")
            assert page.evaluate(CUT_OFF) == [], (view, width, height)
    page.set_viewport_size({"width": 1024, "height": 200})
    assert page.evaluate(CUT_OFF)


@pytest.mark.slow
@pytest.mark.parametrize("boards", [1, 2, 4])
def test_the_boards_are_large_and_keep_their_size_whatever_happens(visit, serve, program, boards):
    page = visit(serve(program(BUSY)), f"program=*&on={','.join(['auto'] * boards)}", editing=True)

    def measure():
        sizes = {}
        for view in ("World", "Code", "Board only"):
            button(page, view).click()
            for width, height in [(1024, 600), (1024, 768), (1366, 650), (1920, 1080)]:
                page.set_viewport_size({"width": width, "height": height})
                assert page.evaluate(CRAMPED) == [], (view, width, height)
                sizes[view, width, height] = page.evaluate(BOARD_SIZES)
        return sizes

    expect_state(page, "Running")
    before = measure()
    page.keyboard.press("a")
    expect(page.locator(".crash").first).to_contain_text("ValueError")
    assert measure() == before
    page.set_viewport_size({"width": 1024, "height": 600})
    check_with_axe(page)


@pytest.mark.slow
def test_the_map_keeps_its_arrows_whole_and_its_names_apart(visit, serve, program):
    page = visit(serve(program(MAMMOTHS)))
    expect(page.locator("#world")).to_contain_text("mammoth_mama")
    for width, height in SIZES[:2]:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done, 100)))")
        expect(page.locator(".velocity .head")).to_have_count(1)
        assert page.evaluate(MUDDLED) == [], (width, height)
