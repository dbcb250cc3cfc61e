"""The editor in headless Chromium. test_editing.py and test_saving.py need no browser."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from bitarcade.frontends.classroom.web.tabs import TabLimits
from bitarcade.hexes.extract import extract
from bitarcade.paths import GAMES
from tests.frontends.classroom.helpers import (
    COUNTER,
    PATIENCE_SECONDS,
    button,
    check_with_axe,
    dot,
    expect_screen,
    expect_state,
)

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("folder")]
TEXT = "ace.edit('source').getValue()"


def counting_from(start):
    return COUNTER.replace("count = 0", f"count = {start}")


def expect_text(page, text):
    # Not wait_for_function, which the page's policy would refuse.
    expect(page.locator("#edit-status")).not_to_have_text("Starting…")
    for _ in range(PATIENCE_SECONDS * 10):
        if page.evaluate(TEXT) == text:
            return
        page.wait_for_timeout(100)
    assert page.evaluate(TEXT) == text


def retype(page, text):
    expect(page.locator("#source textarea")).to_be_editable()
    page.locator("#source .ace_scroller").click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(text)


def from_file_menu(page, name):
    button(page, "File…").click()
    button(page, name).click()


def pick(page, name):
    page.click("#choose")
    page.locator(".tile strong").get_by_text(name, exact=True).click()


def test_typing_completing_and_running_by_keyboard(visit, serve):
    page = visit(serve(), "view=code", editing=True)
    from_file_menu(page, "New program")
    expect(page.locator("#source")).to_contain_text("Image.ASLEEP")
    assert "secret" not in page.url
    retype(page, "from microbit import *\n")
    page.keyboard.type("while True:\ndisplay.set_p")
    expect(page.locator(".ace_doc-tooltip")).to_contain_text("set_pixel(x, y, value)\nSet the")
    check_with_axe(page)
    page.keyboard.press("Tab")
    page.keyboard.type("(wrap_dis")
    expect(page.locator(".ace_doc-tooltip")).to_contain_text("Adds: from wrap import wrap_distance")
    page.keyboard.press("Tab")
    page.keyboard.type("(0, 3), 0, 9)\nslep(20)")
    code = (
        "from microbit import *\nfrom wrap import wrap_distance\n"
        "while True:\n    display.set_pixel(wrap_distance(0, 3), 0, 9)\n    slep(20)"
    )
    expect_text(page, code)
    expect(page.locator("#source .ace_gutter-cell.ace_error")).to_have_text("5")

    button(page, "Problems 1").or_(button(page, "Problems1")).click()
    expect(page.locator("#problems")).to_contain_text("Did you mean sleep?")
    check_with_axe(page)
    button(page, "my_program.py, line 5").click()
    page.keyboard.press("Shift+End")
    page.keyboard.type("print(button_a.get_presses()); sleep(200)")
    page.keyboard.press("Control+Enter")
    expect_screen(page, dot(2))
    expect(page.locator("#source .ace_error")).to_have_count(0)

    # The keys now work the board. Enter goes back to typing, and Esc lets Tab move on.
    typed = page.evaluate(TEXT)
    expect(page.locator("#source .ace_scroller")).to_be_focused()
    page.keyboard.press("p")
    expect_state(page, "Paused")
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    assert page.evaluate(TEXT).startswith(typed + " ")
    page.keyboard.press("Control+z")
    assert page.evaluate(TEXT) == typed
    page.keyboard.press("Control+f")
    page.keyboard.press("Control+a")
    page.keyboard.type("display")
    expect(page.locator(".ace_search_field").first).to_have_value("display")
    check_with_axe(page)
    page.keyboard.press("Escape")
    expect(page.locator("#source textarea")).to_be_focused()  # Ace closes its search on a timer.
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(button(page, "Smaller text")).to_be_focused()


def test_names_are_offered_however_the_typing_and_the_answers_fall(visit, serve):
    page = visit(serve(), "view=code", editing=True)
    from_file_menu(page, "New program")
    expect(page.locator("#source")).to_contain_text("Image.ASLEEP")
    retype(page, "from microbit import *\ndisplay_ms = 1\n")
    offers = page.locator(".ace_autocomplete")
    page.keyboard.type("display")
    expect(offers).to_contain_text("display_ms")
    page.keyboard.type(".")
    expect(offers).to_contain_text("get_pixel")

    # The word outgrows Python's `while` and `with` before the server has answered.
    page.keyboard.type("clear()\n")
    held = []
    page.route("**/api/edit/complete*", lambda route: held.append(route))
    with page.expect_request("**/api/edit/complete*"):
        page.keyboard.type("w")
    page.keyboard.insert_text("rap_dis")
    expect(page.locator("#source")).to_contain_text("wrap_dis")
    page.unroute("**/api/edit/complete*")  # Which lets the held requests go.
    expect(page.locator(".ace_doc-tooltip")).to_contain_text("Adds: from wrap import wrap_distance")
    assert held


@pytest.mark.parametrize("key", ["Escape", "Tab"])
def test_no_list_opens_once_the_typist_has_moved_on(visit, serve, key):
    page = visit(serve(), "view=code", editing=True)
    from_file_menu(page, "New program")
    expect(page.locator("#source")).to_contain_text("Image.ASLEEP")
    retype(page, "from microbit import *\n")
    page.route("**/api/edit/complete*", lambda route: None)
    page.keyboard.type("display.s")
    page.keyboard.press(key)
    page.unroute("**/api/edit/complete*")
    page.wait_for_timeout(1000)  # Nothing shows that an answer was passed over.
    expect(page.locator(".ace_autocomplete")).to_be_hidden()


def test_numbers_and_changes_edit_a_copy_of_a_game_which_goes_on_a_board(visit, serve):
    shipped = (GAMES / "universe.py").read_text(encoding="utf-8")
    page = visit(serve("universe"), "view=code", editing=True)
    button(page, "Changes to try").click()
    change = page.locator("#pane-changes button").last
    change.click()
    expect(change).to_have_text("Undo")
    assert page.evaluate(TEXT) != shipped
    check_with_axe(page)
    change.click()
    expect_text(page, shipped)
    expect(page.locator("#program-name")).to_have_text("universe")

    button(page, "Numbers").click()
    page.get_by_label("OPPOSITE_VECTOR").uncheck()
    button(page, "SLOWEST_MS up").click()
    page.get_by_role("textbox", name="FUEL", exact=True).fill("007")
    page.keyboard.press("Enter")
    edited = shipped.replace("VECTOR = True", "VECTOR = False").replace("MS = 550", "MS = 600")
    edited = edited.replace("\nFUEL = 45", "\nFUEL = 7")
    expect_text(page, edited)
    expect(page.locator("#edit-status")).to_have_text("This is your copy.")
    check_with_axe(page)

    from_file_menu(page, "Download the .hex…")
    expect(page.locator(".tick:has(:checked)")).to_have_text("universe edited")
    with page.expect_download() as download:
        button(page, "Download the hex").click()
    download.value.save_as("got.hex")
    assert extract(Path("got.hex")).files[Path("main.py")].decode() == edited
    assert (GAMES / "universe.py").read_text(encoding="utf-8") == shipped

    page.keyboard.press("Escape")
    page.set_input_files("#file-picker", "got.hex")
    expect(page.locator("#program-name")).to_have_text("got.py")
    expect_text(page, edited)


def test_save_as_names_each_file_before_and_after_it_writes_them(visit, serve, program):
    program("y = 1\n", "helper.py")
    path = program(f"import helper\n{COUNTER}").resolve()
    Path("elsewhere").mkdir()
    os.chdir("elsewhere")
    page = visit(serve(path), "view=code", editing=True)
    expect_text(page, f"import helper\n{COUNTER}")
    page.locator("#open-files").click()
    page.locator("#file-save-as").click()
    expect(page.locator("#question-words")).to_contain_text("main.py, helper.py in a new folder")
    page.get_by_label("Name", exact=True).press("Enter")
    expect(page.locator("#program-name")).to_have_text("my_game")
    expect(page.locator("#edit-status")).to_have_text("Saved my_game (wrote main.py, helper.py)")
    assert sorted(os.listdir("my_game")) == ["helper.py", "main.py"]


def test_no_edit_is_lost(visit, serve, program):
    path = program(COUNTER)
    first = serve(path)
    page = visit(first, "view=code", editing=True)
    expect_text(page, COUNTER)
    retype(page, counting_from(1))
    page.reload()
    expect_screen(page, dot(1))
    pick(page, "apple")
    expect(page.locator("#source")).to_contain_text("apple")
    pick(page, "game.py edited")
    expect_text(page, counting_from(1))

    first.stop()
    expect(page.locator("#connection")).to_contain_text(f"game.py --on stubs --port {first.port}")
    retype(page, counting_from(2))
    with page.expect_download() as download:
        from_file_menu(page, "Download the .py")
    assert Path(download.value.path()).read_text() == counting_from(2)

    second = serve(path, port=first.port)
    expect(page.locator("#edit-note")).to_contain_text("Your edits are kept")
    expect_screen(page, dot(0))
    opened_by_demo = page.context.new_page()
    opened_by_demo.goto(f"{second.url}?secret={second.secret}")
    expect_screen(page, dot(2))
    opened_by_demo.close()

    program(counting_from(3))
    expect(page.locator("#edit-note")).to_contain_text("game.py has changed on the disk")
    expect_text(page, counting_from(2))
    page.keyboard.press("Control+s")
    expect(page.locator("#question")).to_be_visible()
    check_with_axe(page)
    button(page, "Cancel").click()
    assert path.read_text() == counting_from(3)
    button(page, "Use the file").click()
    expect_screen(page, dot(3))
    button(page, "Undo typing").click()
    expect_text(page, counting_from(2))
    button(page, "Save").click()
    expect(page.locator("#edit-status")).to_contain_text("Saved")
    assert path.read_text() == counting_from(2)

    program(counting_from(4))
    expect_screen(page, dot(4))
    expect_text(page, counting_from(4))

    for start, answer, written in ((5, "Replace it", path), (6, "Keep both…", Path("my_game.py"))):
        retype(page, counting_from(start))
        program(COUNTER)
        button(page, "Save").click()
        button(page, answer).click()
        if written != path:
            page.get_by_label("Name", exact=True).press("Enter")
        expect_screen(page, dot(start % 5))
        expect(page.locator("#program-name")).to_have_text(written.name)
        expect_text(page, counting_from(start))
        assert written.read_text() == counting_from(start)
    assert path.read_text() == COUNTER


def test_edits_outlive_their_program_and_are_saved_under_a_free_name(visit, serve, program):
    first = serve(program(COUNTER))
    page = visit(first, "view=code", editing=True)
    expect_text(page, COUNTER)
    retype(page, counting_from(1))
    first.stop()
    second = serve(program(COUNTER, "other.py"), port=first.port)
    page.goto(f"{second.url}?secret={second.secret}#view=code")
    expect_text(page, COUNTER)
    pick(page, "game.py")
    expect_screen(page, dot(1))

    button(page, "Save").click()
    page.get_by_label("Name", exact=True).press("Enter")
    expect(page.locator("#question")).to_contain_text("game.py: this already exists")
    page.get_by_label("Name", exact=True).fill("mine")
    page.keyboard.press("Enter")
    expect(page.locator("#program-name")).to_have_text("mine.py")
    assert (Path("mine.py").read_text(), Path("game.py").read_text()) == (counting_from(1), COUNTER)


def test_without_the_secret_the_code_is_only_read_but_breakpoints_work(visit, serve, program):
    page = visit(serve(program(COUNTER)), "view=code")
    expect(page.locator("#edit-note")).to_contain_text("To edit, open the whole address")
    expect(button(page, "Run")).to_be_hidden()
    expect_screen(page, dot(0))
    page.locator("#source .ace_scroller").click()
    page.keyboard.press("a")
    expect_screen(page, dot(1))
    assert page.evaluate(TEXT) == COUNTER

    page.locator("#source .ace_gutter-cell").nth(4).click()
    expect(page.locator("#line-status")).to_have_text("Next: line 5")
    expect_state(page, "Paused")
    page.locator("#source .ace_breakpoint").click()
    button(page, "Play").click()
    page.keyboard.press("a")
    expect_screen(page, dot(2))


def test_a_breakpoint_moves_with_its_line_and_check_gives_both_verdicts(visit, serve, program):
    page = visit(serve(program("x = 1\nprint(x)\n")), "view=code", editing=True)
    expect_text(page, "x = 1\nprint(x)\n")
    page.locator("#source .ace_gutter-cell").nth(1).click()
    page.locator("#source .ace_scroller").click()
    page.keyboard.press("Control+Home")
    page.keyboard.insert_text("import log\n")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#line-status")).to_have_text("Next: line 3")
    button(page, "Check").click()
    expect(page.locator("#verdicts p")).to_contain_text(["V1: FAIL", "V2: PASS"])
    expect(page.locator("#problems button")).to_have_text("V1 · game.py, line 1")


def test_a_stopped_program_has_its_line_and_its_message_goes_with_its_text(visit, serve, program):
    page = visit(serve(program("x = 1\nsum(range(10**14))"), TabLimits(stuck_seconds=3)))
    expect(page.locator("#error")).to_contain_text("never finished")
    expect(page.locator("#source .wrong")).to_have_text("2")
    program("if x\n")
    expect(page.locator("#error")).to_contain_text("expected ':'")


def test_put_on_a_board_follows_the_screen_and_its_error_follows_the_file(visit, serve, program):
    page = visit(serve(program("x = 1\nif x\n")), "program=pong")
    ticks = page.locator(".tick:has(:checked)")
    button(page, "Put on a board").click()
    expect(ticks).to_have_text("pong")
    page.keyboard.press("Escape")
    pick(page, "game.py")
    button(page, "Put on a board").click()
    expect(ticks).to_have_text("game.py")
    expect(page.locator("#hex-message")).to_contain_text("game.py, line 2: SyntaxError")
    program("x = 1\n")
    expect(page.locator("#hex-message")).to_contain_text("One program, which starts")


@pytest.mark.parametrize("saved", [False, True])
def test_a_new_server_carries_on_with_a_program_that_it_was_not_given(visit, serve, saved):
    first = serve()
    page = visit(first, "view=code", editing=True)
    from_file_menu(page, "New program")
    expect(page.locator("#source")).to_contain_text("Image.ASLEEP")
    if saved:
        button(page, "Save").click()
        page.get_by_label("Name", exact=True).press("Enter")
        expect(page.locator("#edit-status")).to_contain_text("Saved")
    retype(page, counting_from(2))
    first.stop()
    second = serve(port=first.port)
    expect(page.locator("#edit-note")).to_contain_text("To edit, open")
    page.context.new_page().goto(f"{second.url}?secret={second.secret}")
    expect(page.locator("#program-name")).to_have_text("my_program.py" + " edited" * saved)
    expect_screen(page, dot(2))


def test_a_number_box_takes_a_bare_point_and_says_what_it_refuses(visit, serve, program):
    page = visit(serve(program(f"GAP = 3\n{COUNTER}")), "view=code", editing=True)
    button(page, "Numbers").click()
    box = page.get_by_label("GAP", exact=True)
    box.fill("1,5")
    box.press("Enter")
    expect(box).to_have_value("3")
    assert box.evaluate("box => box.validationMessage").startswith('"1,5" is not a number')
    box.fill("-.5")
    box.press("Enter")
    expect_text(page, f"GAP = -0.5\n{COUNTER}")
    assert box.evaluate("box => box.validationMessage") == ""


def test_typing_radio_adds_a_board_beside_the_code_until_it_is_taken_away(visit, serve, program):
    page = visit(serve(program(COUNTER)), "view=code", editing=True)
    expect_text(page, COUNTER)
    retype(page, f"import radio\n{counting_from(1)}")
    page.keyboard.press("Control+Enter")
    expect_screen(page, dot(1), board=1)
    expect(page.locator("#source")).to_be_visible()
    button(page, "2 boards").click()
    retype(page, f"import radio\n{counting_from(2)}")
    page.keyboard.press("Control+Enter")
    expect_screen(page, dot(2))
    expect(page.locator(".unit")).to_have_count(1)


def test_a_slip_is_shown_under_the_cursor_and_no_start_is_promised(visit, serve, program):
    page = visit(serve(program(COUNTER, "a_rather_long_name.py")), "view=code", editing=True)
    expect_text(page, COUNTER)
    retype(page, "from microbit import *\nslep(20)")
    marked = page.locator("#source .ace_gutter-active-line.ace_error")
    expect(marked).not_to_have_css("background-image", "none")
    expect(page.locator("#program-name .edited")).to_be_in_viewport(ratio=1)
    button(page, "Put on a board").click()
    expect(page.locator("#hex-message")).to_contain_text("Warning: this fails")
    expect(page.locator("#hex-message")).not_to_contain_text("starts as soon")


@pytest.mark.parametrize("press", ["click", "tap"])
def test_after_setting_a_breakpoint_the_keys_step_and_do_not_type(visit, serve, program, press):
    page = visit(serve(program(COUNTER)), "view=code", editing=True, has_touch=True)
    expect_text(page, COUNTER)
    getattr(page.locator("#source .ace_gutter-cell").nth(4), press)()
    expect(page.locator("#line-status")).to_have_text("Next: line 5")
    page.keyboard.press("n")
    expect(page.locator("#line-status")).to_have_text("Next: line 6")
    assert page.evaluate(TEXT) == COUNTER
