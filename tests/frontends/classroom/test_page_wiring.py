"""Sliders, outputs, the Data view and four boards, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.frontends.classroom.helpers import (
    DIMMER,
    button,
    check_with_axe,
    dot,
    expect_screen,
    expect_state,
)

pytestmark = pytest.mark.slow

BENCH = """\
from microbit import *
import log, neopixel
strip = neopixel.NeoPixel(pin2, 8)
pin1.set_analog_period(20)
while True:
    light = display.read_light_level()
    pin0.write_digital(light > 100)
    pin1.write_analog(26 + light * 102 // 255)
    for n in range(8):
        strip[n] = (32, 4 * n, 0) if n * 32 < light else (0, 0, 0)
    strip.show()
    log.add({"light": light, "<b>warm": temperature()})
    sleep(100)
"""
RELAY = """\
from microbit import *
import radio
radio.on()
while True:
    if button_a.was_pressed():
        radio.send('<i>hello')
    if radio.receive():
        display.set_pixel(0, 0, 9)
    sleep(20)
"""


def test_a_slider_drives_the_outputs_and_fills_the_table(visit, serve, program):
    page = visit(serve(program(BENCH)))
    expect(page.locator(".slider-row")).to_have_count(2)
    expect(page.locator(".outputs")).to_contain_text("Pin 1: servo at 1°")
    page.get_by_role("slider", name="Light level").fill("255")
    expect(page.locator(".outputs")).to_contain_text("Pin 1: servo at 180°")
    expect(page.locator(".outputs")).to_contain_text("Pin 0: digital 1")
    expect(page.get_by_role("img", name="NeoPixels on Pin 2: 8 of 8 lit")).to_be_visible()

    button(page, "Data").click()
    expect(page.locator("#data-rows tr").last).to_contain_text("21255")
    expect(page.locator("#legend")).to_contain_text("<b>warm")
    expect(page.locator("#plot .line")).to_have_count(2)
    button(page, "Pause").click()
    check_with_axe(page)
    with page.expect_download() as download:
        button(page, "Download CSV").click()
    lines = download.value.path().read_text("utf-8").splitlines()
    assert lines[0].startswith("\ufeffTime (seconds),")
    assert {"255", "21"} < set(lines[-1].split(","))

    page.locator("#timeline").fill("0")
    expect(page.get_by_role("slider", name="Light level")).to_have_value("0")
    expect(page.locator("#data-shown")).to_be_hidden()


def test_a_slider_takes_arrows_and_typing_and_is_kept_with_the_speed(visit, serve, program):
    page = visit(serve(program(DIMMER)))
    slider, box = page.get_by_role("slider", name="Pin 1"), page.get_by_role("spinbutton")
    outputs = page.locator(".outputs")
    box.press_sequentially("100\n")
    expect(outputs).to_contain_text("Pin 0: analogue 100,")
    slider.click()
    middle = int(slider.input_value())
    page.keyboard.press("ArrowRight")
    expect(outputs).to_contain_text(f"Pin 0: analogue {middle + 1},")
    box.fill("5000")
    box.press("Enter")
    expect(outputs).to_contain_text("Pin 0: analogue 1023,")
    page.click("#speeds [value='0.5']")
    page.reload()
    expect(outputs).to_contain_text("Pin 0: analogue 1023,")
    expect(box).to_have_value("1023")
    expect_state(page, "Slow motion")


def test_a_game_has_no_sliders_and_no_data_view(visit, serve):
    page = visit(serve("apple"))
    expect(page.locator("#world .sprite")).to_have_count(2)
    expect(page.locator(".sliders")).to_be_hidden()
    expect(button(page, "Data")).to_be_hidden()


def test_four_boards_are_in_radio_range(visit, serve, program):
    page = visit(serve(program(RELAY)))
    for count in (2, 3):
        expect(page.locator(".unit")).to_have_count(count)
        button(page, "Add a board").click()
    expect(button(page, "Add a board")).to_have_count(0)
    page.reload()
    expect(page.locator(".unit")).to_have_count(4)
    expect(page.locator("#clock")).not_to_have_text("0.00 s")
    button(page, "Button A").nth(3).click()
    for board in range(3):
        expect_screen(page, dot(0), board)
    expect(page.locator(".unit").nth(3).locator(".sent")).to_contain_text("<i>hello")
    check_with_axe(page)
    button(page, "Take board 4 away").click()
    expect(page.locator(".unit")).to_have_count(3)


def test_each_of_four_boards_is_heard(visit, serve, program):
    page = visit(
        serve(program("import music\nmusic.pitch(880)\n")), "program=*&on=auto,auto,auto,auto"
    )
    page.evaluate("""() => {
        const loud = new Set();
        AudioParam.prototype.setTargetAtTime = function (volume) {
            if (volume) document.body.dataset.loud = loud.add(this).size;
        };
    }""")
    page.keyboard.press("b")
    expect(page.locator("body")).to_have_attribute("data-loud", "4")
