"""The page in headless Chromium: it tells what happens, and keeps the run."""

import re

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
from tests.frontends.classroom.test_accessibility import CUT_OFF
from tests.frontends.classroom.test_story import QUICK_GAME

pytestmark = pytest.mark.slow


def pick(page, name):
    page.keyboard.press("g")
    page.locator(".tile", has=page.get_by_text(name, exact=True)).click()


def test_a_game_waits_ends_in_words_and_keeps_its_best_score(visit, serve, program):
    page = visit(serve(program(QUICK_GAME)), "view=serial")
    expect_state(page, "Ready")
    expect(page.locator("#remark")).to_contain_text("to start")
    check_with_axe(page)
    page.keyboard.press("t")
    expect_state(page, "Paused")
    page.keyboard.type("ap")
    told = page.locator(".told .headline")
    expect(told).to_have_text("Game over. Score 1. Press A+B to play again.")
    expect(page.locator(".earlier")).to_have_text("1 best 1")
    expect(page.locator("#marks .point, #marks .over")).to_have_count(2)
    assert page.evaluate(CUT_OFF) == []

    page.keyboard.press("[")
    expect(told).to_have_text("Game over. Score 1.")
    page.keyboard.press("[")
    expect(page.locator("#remark")).to_contain_text("Scored: score = 1.")
    page.keyboard.press("s")
    expect(page.locator("#remark")).to_contain_text("never reads a shake")
    page.keyboard.press("b")
    expect(page.locator("#marks i")).to_have_count(1)
    check_with_axe(page)
    button(page, "Undo").click()
    expect(page.locator("#marks i")).to_have_count(2)

    page.keyboard.press("r")
    expect(page.locator("#clock")).to_have_text("0.00 s")
    expect_state(page, "Paused")
    page.keyboard.press("p")
    expect(page.locator("#serial")).to_contain_text("best 1")


def test_a_run_outlives_stray_clicks_keys_and_dialogs(visit, serve, program):
    page = visit(serve(program(COUNTER)))
    expect_screen(page, dot(0))
    button(page, "Restart").click()
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.keyboard.press("Enter")
    page.keyboard.press("Space")  # It is A+B, and not Restart again.
    expect_screen(page, dot(1))
    button(page, "Stubs").click()
    page.click("#open-keys")
    expect_state(page, "Paused")
    page.keyboard.press("Escape")
    expect_state(page, "Running")
    page.keyboard.press("Space")
    expect_screen(page, dot(2))
    assert asked == []


def test_the_boards_stay_as_they_were_chosen(visit, serve):
    page = visit(serve("pong_radio"))
    page.get_by_label("Run board 2 on").select_option("v1")
    pick(page, "pong_radio")
    expect_state(page, "Ready")
    expect(page.get_by_label("Run board 2 on")).to_have_value("v1")
    page.click("#two-boards")
    expect(page.locator(".leds")).to_have_count(1)
    page.reload()
    expect_state(page, "Ready")
    expect(page.locator(".leds")).to_have_count(1)


def test_the_menu_names_each_game_and_a_radio_game_gets_its_partner(visit, serve):
    page = visit(serve(), "program=arcade")
    for name in ("apple", "universe", "pong", "ghost", "football", "invaders", "runner"):
        expect(page.locator("#menu-game")).to_have_text(name)
        expect(page.locator("#controls")).to_contain_text("A browses")
        page.keyboard.press("a")
    expect(page.locator("#menu-game")).to_have_text("pong_radio")
    page.keyboard.press("b")
    expect_screen(page, "09900:90090:99990:90090:90090", board=1)
    expect(page.locator("#controls")).to_contain_text("A changes the letter")
    page.keyboard.press("m")
    expect(page.locator("#menu-game")).to_have_text("apple")


def test_serial_answers_either_board_and_a_crash_leaves_the_typing_alone(visit, serve, program):
    advice = "word " * 300
    code = f"print('Hello', input('Name? '))\nraise ValueError('{advice}END')"
    page = visit(serve(program(code)), "on=stubs,stubs&view=serial")
    expect(page.locator("#serial")).to_contain_text("Board 2")
    page.get_by_label("Send it to").select_option("Board 2")
    typed = page.get_by_label("Text to send to the board")
    typed.press_sequentially("Zoë\n")
    expect(page.locator("#typing-note")).to_contain_text("leaves out ë")
    expect(page.locator(".serial")).to_contain_text(["Name?", "Name? Zo Hello Zo"])
    expect(page.locator("#serial h2")).to_have_text(["Board 1 · Running", "Board 2 · Crashed"])
    expect(page.locator(".told")).to_contain_text(["Name?", "Hello Zo"])
    expect(page.locator(".crash")).to_have_text(["", re.compile("game.py, line 2.*END", re.S)])
    expect_state(page, "Running")
    page.keyboard.type("green")
    expect(typed).to_have_value("green")
    check_with_axe(page)
    button(page, "Code").click()
    expect(page.locator("#error-place")).to_have_text("Board 2: game.py, line 2")
    assert page.eval_on_selector_all(
        "#error p", "all => all.every((one) => one.scrollHeight <= one.clientHeight + 2)"
    )


@pytest.mark.parametrize("held", [True, False])
def test_the_universe_reads_as_a_map_however_far_the_ship_flies(visit, serve, held):
    page = visit(serve("universe"))
    expect_state(page, "Ready")
    page.get_by_label("Hold the window still").set_checked(held)
    page.keyboard.press("t")
    expect_state(page, "Paused")
    page.keyboard.press("b")
    seen = set()
    for fuel in range(43, 35, -1):
        page.keyboard.press("t")
        expect(page.locator("#tallies")).to_have_text(f"score 0 fuel {fuel}")
        axes = page.eval_on_selector_all(
            "#world .axis", "all => all.map((one) => [one.getAttribute('y'), one.textContent])"
        )
        across = [int(number) for y, number in axes if y == axes[0][0]]
        assert len(across) > 3 and across == sorted(across)
        seen.add((*across, page.evaluate("world.querySelector('.ground').getBBox().width")))
    assert len(seen) == 1
    expect(page.locator("#world .window")).to_have_count(1 if held else 2)  # Off and on again.
    expect(page.locator("#world .velocity")).to_have_count(5 if held else 2)
    expect(page.locator("#sprites tbody tr")).to_have_count(8)


def test_a_lesson_that_is_chosen_by_keyboard_explains_itself_on_a_small_screen(visit, serve):
    page = visit(serve("cake"), viewport={"width": 1024, "height": 600})
    expect_state(page, "Ready")
    button(page, "Play").click()
    for layers in (4, 3):
        expect(page.locator("#world .sprite")).to_have_count(layers)
        page.keyboard.press("a")
    expect(page.locator("#world .sprite")).to_have_count(6)
    assert page.evaluate("""() => [...world.querySelectorAll(".sprite")]
        .every((layer) => layer.getBBox().y >= world.querySelector(".ground").getBBox().y)""")

    page.locator("#choose").press("Enter")
    more = page.locator("#picker .more-below span")
    page.locator(".tile").first.focus()
    expect(more).to_be_in_viewport()
    page.locator("#picker-list").evaluate("list => list.scrollTo(0, list.scrollHeight)")
    expect(more).to_be_hidden()
    page.locator(".tile", has=page.get_by_text("lmc", exact=True)).first.press("Enter")
    expect_state(page, "Ready")
    page.keyboard.press("Space")
    expect_state(page, "Running")
    page.reload()
    expect_state(page, "Ready")
    page.keyboard.press("a")  # This only starts it.
    headline = page.locator(".told .headline")
    expect(headline).to_have_text("1:LDA #5")
    for key, then in zip(
        "baaaaab", ["OUT?", "LDA", "ADD", "OUT=", "HLT", "1:", "OUT?"], strict=True
    ):
        page.keyboard.press(key)
        expect(headline).to_contain_text(then)
    expect(page.locator(".printed li")).to_have_count(11)
    for part in (headline, page.locator(".printed")):
        expect(part).to_be_in_viewport(ratio=0.99)
    expect(button(page, "Data")).to_be_hidden()
    check_with_axe(page)


def test_a_pupils_function_gets_a_card_when_it_is_picked_and_after_a_restart(visit, serve, program):
    code = "from microbit import sleep\ndef double(n):\n    return n * 2\n"
    page = visit(serve(program(f"{code}while True:\n    sleep(double(50))\n")), "view=world")
    expect_state(page, "Running")
    expect(button(page, "Decision")).to_be_disabled()
    page.get_by_label("Watch a function").select_option("double()")
    expect(page.locator(".card .verdict")).to_have_text("Returns 100")
    button(page, "Restart").click()
    button(page, "Decision").click()
    expect_state(page, "Paused")
    expect(page.locator(".card h2")).to_have_text("double()")
    check_with_axe(page)


LATE = """\
from microbit import *
from loop import draw
from sprite import Sprite
def first():  # MARK
    return 1
def second():  # MARK
    return 2
while not button_a.was_pressed():
    sleep(20)
while True:
    first()
    second()
    draw([Sprite(x % 5, x // 5) for x in range(8)])
    sleep(100)
"""


@pytest.mark.parametrize(("mark", "cards"), [("", 0), ("page: decision", 2)])
def test_the_map_keeps_its_size_when_sprites_and_cards_appear(visit, serve, program, mark, cards):
    page = visit(serve(program(LATE.replace("MARK", mark))), "view=world")
    expect_state(page, "Running")
    expect(page.locator("#facts")).to_be_visible()
    before = page.locator(".map").bounding_box()
    page.keyboard.press("a")
    expect(page.locator("#sprites tbody tr")).to_have_count(8)
    expect(page.locator(".card")).to_have_count(cards)
    assert page.locator(".map").bounding_box() == before
