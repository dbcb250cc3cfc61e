"""The page in headless Chromium, used as a teacher would use it."""

import re

import pytest
from playwright.sync_api import expect

from bitarcade.bundling import bundle_sources
from bitarcade.frontends.classroom.web.tabs import TabLimits
from bitarcade.hexes.hexwriter import universal_hex
from bitarcade.program import catalog
from tests.frontends.classroom.helpers import COUNTER, button, dot, expect_screen, expect_state

SENSES = """\
from microbit import *
display.show(Image('01234:56789:00000:00000:00000'))
while True:
    x, y, _ = accelerometer.get_values()
    for name, on in (
        ('A', button_a.is_pressed()), ('B', button_b.is_pressed()), ('logo', pin_logo.is_touched()),
        ('0', pin0.is_touched()), ('1', pin1.is_touched()), ('2', pin2.is_touched()),
        ('left', x < -500), ('right', x > 500), ('up', y < -500), ('down', y > 500),
        ('shake', accelerometer.was_gesture('shake')),
    ):
        if on:
            print('<' + name + '>')
    sleep(30)
"""
CONTROLS = {
    "A": ("a", "Button A"),
    "B": ("b", "Button B"),
    "0": ("0", "Pin 0"),
    "1": ("1", "Pin 1"),
    "2": ("2", "Pin 2"),
    "logo": ("o", "Touch logo"),
    "left": ("ArrowLeft", "Tilt left"),
    "right": ("ArrowRight", "Tilt right"),
    "up": ("ArrowUp", "Tilt up"),
    "down": ("ArrowDown", "Tilt down"),
    "shake": ("s", "Shake"),
}
MARKUP = "<img src=x onerror=alert(1)>"
slow = pytest.mark.slow


@slow
@pytest.mark.parametrize("by", ["keyboard", "mouse", "touch"])
def test_every_control_reaches_the_program(visit, serve, program, by):
    page = visit(serve(program(SENSES)), "view=serial", has_touch=by == "touch")
    expect_screen(page, "01234:56789:00000:00000:00000")
    for name, (key, label) in CONTROLS.items():
        expect(page.locator("#serial")).not_to_contain_text(f"<{name}>")
        if by == "keyboard":
            page.keyboard.press(key)
        elif by == "mouse":
            button(page, label).click()
        else:
            button(page, label).tap()
        expect(page.locator("#serial")).to_contain_text(f"<{name}>")
    expect(page.locator(".held")).to_have_count(0)

    colours = page.eval_on_selector_all(
        ".leds i", "leds => leds.map((led) => getComputedStyle(led).backgroundColor)"
    )
    light = [sum(map(int, re.findall(r"\d+", colour))) for colour in colours[:10]]
    assert light == sorted(set(light))


@slow
def test_pause_step_by_line_and_rewind(visit, serve, program):
    page = visit(serve(program(COUNTER)))
    expect_screen(page, dot(0))
    page.keyboard.press("a")
    expect_screen(page, dot(1))
    button(page, "Pause").click()
    expect_state(page, "Paused")

    current = page.locator("#source .current")
    button(page, "Line").click()
    expect(page.locator("#line-status")).to_contain_text("Next")
    while (line := current.text_content()) != "3":  # It may have paused anywhere.
        page.keyboard.press("n")
        expect(current).not_to_have_text(line)
    page.keyboard.press("n")
    expect(current).to_have_text("4")
    expect(page.locator("#variables dl")).to_have_text("count1")
    expect(page.locator("#spoken")).to_contain_text("Line 4: count +=")

    page.locator("#timeline").fill("0")
    expect(page.locator("#clock")).to_have_text("0.00 s")
    button(page, "Tick").click()
    expect_screen(page, dot(0))
    button(page, "Play").click()
    expect_screen(page, dot(1))


@slow
def test_the_first_line_after_a_tick_or_a_rewind_marks_what_changed(visit, serve, program):
    code = "from microbit import *\nfixed = n = 0\nwhile True:\n"
    page = visit(serve(program(f"{code}    display.show(n % 9); sleep(300); n += 1")))
    expect(page.locator("#clock")).to_have_text(re.compile(r"[1-9]\d*\.\d+ s"))
    for first in ("Tick", "Rewind"):
        button(page, "World").click()
        button(page, first).click()
        expect_state(page, "Paused")
        page.wait_for_timeout(500)  # Nothing shows that a step has ended.
        button(page, "Line").click()
        expect(page.locator("#line-status")).to_have_text("Next: line 3")
        expect(page.locator("#variables .changed dt")).to_have_text(["n"])


@slow
def test_saving_reloads_and_errors_show_at_their_line_as_text(visit, serve, program):
    page = visit(serve(program(f"x = 1\nif x  # {MARKUP}\n", "a&amp;b.py")))
    expect(page.locator("#error-place")).to_have_text("a&amp;b.py, line 2")
    expect(page.locator("#source .wrong")).to_have_text("2")
    expect(page.locator("#source .ace_line").nth(1)).to_have_text(f"if x  # {MARKUP}")

    program(f'"""{MARKUP}"""\nprint("{MARKUP}")\nraise ValueError("{MARKUP}")\n', "a&amp;b.py")
    expect(page.locator("#error-place")).to_have_text("a&amp;b.py, line 3")
    expect(page.locator("#source .wrong")).to_have_text("3")
    expect(page.locator("#source .ace_line").nth(2)).to_contain_text("raise ValueError")
    button(page, "Serial").click()
    for place in ("#error-what", "#summary", "#serial"):
        expect(page.locator(place)).to_contain_text(MARKUP)

    program(COUNTER, "a&amp;b.py")
    expect_screen(page, dot(0))
    expect(page.locator("#error")).to_be_hidden()


@slow
def test_the_picker_starts_a_game_and_the_world_view_shows_its_thinking(visit, serve):
    page = visit(serve())
    expect(page.locator("#program-name")).to_have_text(catalog.games()[0].name)
    page.keyboard.press("g")
    names = page.locator(".tile strong").all_text_contents()
    assert {game.name for game in catalog.games()} <= set(names)
    page.locator(".tile").nth(names.index("apple_ai")).click()
    expect(page.locator("#controls")).to_contain_text("none needed")
    button(page, "Decision").click()
    expect(page.locator(".card dt")).to_have_text(["cost_left", "cost_right"])
    expect(page.locator(".card li.chosen")).to_contain_text("return")
    expect(page.locator("#world .sprite")).to_have_count(2)
    assert "program=apple_ai" in page.url


@slow
def test_a_game_in_two_bundles_is_listed_under_both_and_ticked_with_either(visit, serve):
    page, games = visit(serve()), catalog.bundles()["ai"]
    expect(page.locator("#program-name")).to_have_text("apple")
    page.keyboard.press("g")
    tiles = page.locator("#picker-list section", has_text="ai menu").locator(".tile strong")
    expect(tiles).to_have_text([*games, "ai menu"])
    tiles.last.click()
    expect(page.locator("#program-name")).to_have_text("ai menu")
    with page.expect_request("**/api/storage") as asked:
        page.locator("#open-hex").click()
    assert asked.value.post_data_json["programs"] == games
    expect(page.locator("#hex-list input:checked")).to_have_count(len(games))


@slow
def test_every_shipped_program_starts(visit, serve):
    page = visit(serve())
    expect_state(page, "Ready")
    page.keyboard.press("g")
    count = page.locator(".tile").count()
    for index in range(count):
        page.locator(".tile").nth(index).click()
        page.keyboard.press("t")
        expect_state(page, "Paused")
        page.keyboard.press("p")
        expect(page.locator(".leds").first).to_have_attribute("data-screen", re.compile("[1-9]"))
        expect(page.locator("#error")).to_be_hidden()
        page.keyboard.press("g")


@slow
@pytest.mark.parametrize(("name", "version"), [("Real V1", "1.1.1"), ("Real V2", "2.1.2")])
def test_the_switch_runs_the_real_firmware_with_meters(visit, serve, program, name, version):
    code = f"import os\nprint(os.uname().release)\n{COUNTER}".replace("display.clear()", "pass")
    page = visit(serve(program(code)), "view=serial")
    expect_screen(page, dot(0))
    expect(page.get_by_role("meter")).to_have_count(0)
    button(page, name).click()
    heap = page.get_by_role("meter", name="Heap")
    expect(heap).to_have_attribute("aria-valuetext", re.compile(r"\d bytes free"))
    expect(page.get_by_role("meter", name="Storage")).to_be_visible()
    expect(page.locator("#serial")).to_contain_text(version)
    expect(button(page, "Line")).to_be_disabled()
    expect_screen(page, dot(0))
    page.keyboard.press("a")
    expect_screen(page, "99000:00000:00000:00000:00000")


@slow
def test_a_hex_target_runs_on_the_firmware(visit, serve, tmp_path):
    path = tmp_path / "mine.hex"
    code = "from microbit import *\ndisplay.set_pixel(3, 0, 9)"
    path.write_bytes(universal_hex(bundle_sources({"main.py": code}).stored()))
    page = visit(serve(path, on=None))
    expect_screen(page, dot(3))
    expect(button(page, "Real V2")).to_have_attribute("aria-pressed", "true")
    expect(button(page, "Stubs")).to_be_disabled()
    expect(page.locator("option[value=stubs]")).to_be_disabled()


@slow
def test_a_radio_program_gets_two_boards_which_may_differ(visit, serve, program):
    code = (
        "from microbit import *\nimport radio\nradio.on()\ndisplay.set_pixel(0, 0, 9)\n"
        "while True:\n    if button_a.was_pressed():\n        radio.send('hi')\n"
        "    if radio.receive():\n        display.show(Image('00009'))\n    sleep(20)"
    )
    page = visit(serve(program(code)))
    page.get_by_label("Run board 2 on").select_option("v1")
    expect(page.get_by_role("meter", name="Heap")).to_be_visible()
    for board in (0, 1):
        expect_screen(page, dot(0), board)
    page.keyboard.press("j")
    expect_screen(page, dot(4), 0)
    expect_screen(page, dot(0), 1)


@slow
def test_typing_answers_input_and_is_not_taken_for_shortcuts(visit, serve, program):
    page = visit(serve(program("print('Hello', input('Name? '))")), "view=serial")
    expect(page.locator("#serial")).to_contain_text("Name?")
    page.get_by_label("Text to send to the board").press_sequentially("Pam\n")
    expect(page.locator("#serial")).to_contain_text("Hello Pam")


@slow
def test_sound_is_played_at_its_pitch_until_muted(visit, serve, program):
    page = visit(serve(program("import music\nmusic.pitch(880)\n" + COUNTER)))
    page.evaluate("""() => {
        const connect = AudioNode.prototype.connect;
        AudioNode.prototype.connect = function (next) {
            if (this instanceof OscillatorNode) window.wave ??= this;
            return connect.call(this, next);
        };
        const aim = AudioParam.prototype.setTargetAtTime;
        AudioParam.prototype.setTargetAtTime = function (volume, ...rest) {
            if (this === (window.first ??= this)) document.body.dataset.loud = volume > 0;
            return aim.call(this, volume, ...rest);
        };
    }""")
    page.keyboard.press("b")
    expect(page.locator("body")).to_have_attribute("data-loud", "true")
    assert page.evaluate("wave.frequency.value") == pytest.approx(880, rel=0.03)
    button(page, "Mute").click()
    expect(page.locator("body")).to_have_attribute("data-loud", "false")


@slow
def test_the_page_carries_on_when_the_server_restarts(visit, serve, program):
    first = serve(program(COUNTER))
    page = visit(first, "view=code")
    expect_screen(page, dot(0))
    page.keyboard.press("a")
    expect_screen(page, dot(1))
    first.stop()
    expect(page.locator("#connection")).to_contain_text("The server has stopped")
    serve(program(COUNTER), port=first.port)
    expect_screen(page, dot(0))
    expect(page.locator("#connection")).to_be_empty()
    expect(page.locator("#source")).to_be_visible()


@slow
def test_a_program_that_hangs_is_stopped_and_a_save_mends_it(visit, serve, program):
    page = visit(serve(program("sum(range(10**14))"), TabLimits(stuck_seconds=3)))
    expect(page.locator("#error")).to_contain_text("never finished")
    expect_state(page, "Paused")
    program(COUNTER)
    expect_screen(page, dot(0))
    expect(page.locator("#error")).to_be_hidden()


@slow
def test_a_tab_over_the_limit_starts_when_another_closes(visit, serve, program):
    server = serve(program(COUNTER), TabLimits(tabs=1))
    first = visit(server)
    expect_screen(first, dot(0))
    second = visit(server)
    expect(second.locator("#connection")).to_contain_text("that is the limit")
    first.close()
    expect_screen(second, dot(0))
