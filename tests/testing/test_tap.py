"""`board.tap` and `board.expect_text`, which do not depend on a program's timing."""

import pytest

START = "from microbit import *\n"
LOOP = "\nwhile True:\n    {}\n    sleep(20)"
TWENTY = [
    "display.scroll(20)",
    "display.scroll('Score:20!', delay=60)",
    "display.scroll('got 20 of 30', monospace=True)",
    "display.scroll(20, wait=False, loop=True)",
    "display.show(20)",
    LOOP.format("display.show(20)"),
    LOOP.format("display.scroll(20)"),
    "display.scroll('A long, long welcome')\nsleep(4000)\ndisplay.scroll(20)",
]


def start(board, code):
    board.start({"main.py": code if "basic." in code else START + code})


@pytest.mark.parametrize("code", [*TWENTY, "basic.show_number(20)"])
def test_a_number_is_read_whole_however_it_is_shown(board, code):
    start(board, code)
    board.expect_text("20")
    for part in ("2", "0", "200"):
        with pytest.raises(AssertionError, match=f'should say "{part}", but they showed ".*20'):
            board.expect_text(part, within_ms=0)


@pytest.mark.parametrize("way", ["display.show", "display.scroll", "basic.show_number"])
@pytest.mark.parametrize("number", [120, 201, 2020, -20, 20.5])
def test_part_of_a_number_is_not_that_number(board, way, number):
    start(board, f"{way}({number})")
    assert board.expect_text(number) == str(number)
    with pytest.raises(AssertionError):
        board.expect_text(20, within_ms=0)


@pytest.mark.parametrize("way", ["display.scroll", "basic.show_string"])
def test_several_words_and_the_letter_o(board, way):
    start(board, f"{way}('GAME OVER 10')")
    assert board.expect_text("GAME OVER") == "GAME OVER 10"


def test_a_digit_after_a_shown_word_and_a_dim_one_are_read(board):
    start(board, "display.show('Hi')\ndisplay.show(Image('7') * 0.5)")
    assert board.expect_text(7) == "Hi 7"


@pytest.mark.parametrize(
    ("first", "said"),
    [("show_icon(IconNames.CHESSBOARD)", "42"), ("show_number(7)", "7 42"), ("pause(1)", "42")],
)
def test_dim_text_that_pushes_a_picture_off_is_read(board, first, said):
    start(board, f"led.set_brightness(100)\nbasic.{first}\nbasic.show_number(42)")
    assert board.expect_text(42) == said


def test_a_message_that_repeats_with_only_a_space_between_settles(board):
    start(board, "basic.show_string('Hello ' * 40, 50)")
    board.tap("A")
    assert board.now_ms < 20_000
    board.expect_text("Hello Hello Hello")


@pytest.mark.boards("stubs", "v1", "v2")
@pytest.mark.parametrize("pause", ["", "sleep(20)"])
@pytest.mark.parametrize(("old", "new"), [(1, 12), (1, 21), (2, 20), (1, 123), (3, 123), (21, 21)])
def test_a_loop_that_spells_a_new_number_is_read_from_its_first_digit(board, old, new, pause):
    loop = f"if button_b.was_pressed(): n = {new}\n    display.show(n)\n    {pause}"
    start(board, f"n = {old}\nwhile True:\n    {loop}")
    board.tap("B")
    assert set(board.expect_text(new).split()) == {str(new)}


@pytest.mark.boards("stubs", "v1", "v2")
@pytest.mark.parametrize("ms", [300, 500])
def test_a_late_answer_does_not_begin_with_the_old_digit(board, ms):
    loop = f"if button_b.was_pressed(): n = 21; sleep({ms})\n    display.show(n)"
    start(board, f"n = 1\nwhile True:\n    {loop}")
    board.tap("B")
    assert set(board.expect_text(21).split()) == {"21"}


@pytest.mark.boards("stubs", "v1", "v2")
def test_a_pause_as_long_as_a_character_gives_no_number_a_leading_zero(board):
    loop = "if button_b.was_pressed(): n += 10; sleep(400)\n    display.show(n)"
    start(board, f"n = 0\nwhile True:\n    {loop}")
    board.tap("B")
    assert board.expect_text(10) == "10"


@pytest.mark.boards("stubs", "v1", "v2")
@pytest.mark.parametrize(("old", "new"), [(5, 15), (1, 12)])
def test_the_time_that_a_shake_takes_is_not_a_first_digit(board, old, new):
    loop = f"if accelerometer.was_gesture('shake'): n = {new}\n    display.show(n)"
    start(board, f"n = {old}" + LOOP.format(loop))
    board.run(1000)
    board.gesture("shake")
    assert board.expect_text(new) == str(new)


@pytest.mark.boards("stubs", "v1", "v2")
@pytest.mark.parametrize("pause", ["sleep(100)", "sleep(500)", "display.clear(); sleep(200)"])
def test_a_number_that_is_still_being_spelt_is_not_its_first_digit(board, pause):
    start(board, f"while True:\n    display.show(20)\n    {pause}")
    board.expect_text(20)
    with pytest.raises(AssertionError, match='they showed "20"'):
        board.expect_text(2, within_ms=6000)


def test_a_picture_is_no_text(board):
    start(board, "display.show(Image.HEART)")
    with pytest.raises(AssertionError, match="they showed no text"):
        board.expect_text("0")
    with pytest.raises(AssertionError, match="needs some text"):
        board.expect_text(" ")


@pytest.mark.parametrize("show", ["display.show(n)", "display.scroll(n)"])
def test_what_was_there_before_the_press_does_not_count(board, show):
    start(board, "n = 4" + LOOP.format(f"n += button_a.get_presses(); {show}"))
    board.tap("A")
    board.expect_text(5)
    with pytest.raises(AssertionError):
        board.expect_text(4)


@pytest.mark.parametrize(
    "on", ["stubs", *(pytest.param(on, marks=pytest.mark.slow) for on in ("v1", "v2"))]
)
@pytest.mark.parametrize("show", ["display.show(n); sleep(1000)", "display.scroll(n)"])
def test_taps_wait_for_an_opening_and_for_each_other(board, on, show):
    board = board.partner(on)
    opening = "display.scroll('Hi')\ndisplay.show(Image.HAPPY)\nsleep(2000)\nn = 0"
    start(board, opening + LOOP.format(f"if button_a.is_pressed(): n += 10; {show}"))
    board.tap("A", times=2)
    assert board.expect_text("20") == "20"


@pytest.mark.parametrize("wait_ms", [0, 200, 400, 600])
def test_a_loop_that_shows_two_digits_is_read_whenever_the_press_comes(board, wait_ms):
    start(board, "n = 10" + LOOP.format("n += 10 * button_a.get_presses(); display.show(n)"))
    board.run(4000 + wait_ms)
    board.tap("A", times=2)
    assert board.expect_text(30) == "30"


def test_a_held_button_is_let_go_when_the_screen_answers(board):
    start(board, "n = 0" + LOOP.format("n += button_b.is_pressed(); display.show(n); sleep(500)"))
    board.tap("B", times=3, hold_ms=2000)
    assert board.expect_text(3) == "3"


def test_a_game_that_never_settles_is_still_pressed(board):
    noise = "display.set_pixel(randrange(5), randrange(5), randrange(10)); sleep(200)"
    answer = "\n    if button_a.was_pressed(): print('pressed')"
    start(board, "from random import randrange" + LOOP.format(noise + answer))
    board.tap("A")
    assert board.printed == "pressed\n"


@pytest.mark.boards("stubs", "v1", "v2")
def test_each_of_several_shakes_is_felt_once(board):
    counter = """\
from microbit import *
print("ready")
while True:
    if accelerometer.was_gesture("shake"):
        print("shake")
    sleep(20)
"""
    board.start({"main.py": counter})
    board.gesture("shake", times=7)
    board.run(2000)
    assert board.printed.count("shake") == 7
