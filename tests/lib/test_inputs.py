"""controls, combos, pins, tilt, sound and text, each in a small program on a board."""

import pytest

everywhere = pytest.mark.boards("stubs", "v1", "v2")
NAMES = {"1": "A", "2": "B", "3": "AB", "4": "PIN0", "5": "PIN1", "6": "PIN2"}
NAMES |= {"7": "A_WHILE_B", "8": "B_WHILE_A"}


def start_echo(board, ms=100, each_tick="pass", setup=""):
    code = f"""from controls import wait
{setup}
print("ready")
while True:
    key = wait({ms})
    if key:
        print(key)
    {each_tick}
"""
    board.start({"main.py": code})


def keys(board):
    return [NAMES.get(word, word) for word in board.printed.split()[1:]]


@everywhere
def test_ticks_do_not_drift_however_long_the_rules_take(board):
    code = """from microbit import running_time, sleep
from controls import wait
wait(300)
wait(300)
start = running_time()
for n in range(30):
    sleep(n * 7 % 50)
    wait(70)
print(running_time() - start)
"""
    board.start({"main.py": code})
    assert int(board.printed) == pytest.approx(30 * 70, abs=12)


def test_after_a_long_pause_the_clock_does_not_race_to_catch_up(board):
    code = """from microbit import running_time, sleep
from controls import wait
wait(100)
sleep(2000)
start = running_time()
wait(100)
print(running_time() - start)
"""
    board.start({"main.py": code})
    assert int(board.printed) == pytest.approx(100, abs=6)


@everywhere
def test_every_press_in_one_long_wait_arrives_in_order(board):
    start_echo(board, ms=700)
    for button in "ABBA":
        board.press(button, ms=80)
    board.run(2900)
    assert keys(board) == list("ABBA")


@everywhere
def test_both_buttons_are_one_press_even_if_one_is_a_little_late(board):
    start_echo(board)
    for first, second, late_ms in [("A", "B", 0), ("A", "B", 40), ("B", "A", 40)]:
        board.device.press(first, 150)
        board.run(late_ms)
        board.device.press(second, 200)
        board.run(450)
    assert keys(board) == ["AB"] * 3


def test_presses_while_the_game_is_busy_are_all_kept(board):
    start_echo(board, 50, "key or sleep(1000)", "from microbit import sleep")
    board.run(100)
    for button in "AAB":
        board.press(button)
    board.run(2500)
    assert keys(board) == list("AAB")


def test_a_held_button_is_one_press_and_stays_held(board):
    start_echo(board, 500, "print('held%d' % held())", "from controls import held")
    board.press("B", ms=1200)
    board.run(400)
    assert keys(board) == ["B", "held2", "held2", "held0"]


@everywhere
def test_holding_both_resets_only_once_they_are_let_go(board):
    start_echo(board)
    board.device.hold("AB")
    board.run(1500)
    board.device.release("A")
    board.run(700)
    assert board.printed.split() == ["ready"]
    board.device.release("B")
    board.run_until(lambda: board.printed.count("ready") == 2)
    board.run(300)
    assert board.printed.split() == ["ready", "ready"]


PINS = "from pins import PIN1, pin_held, use_pins\nfrom sound import beep\nuse_pins()\nuse_pins()"


@everywhere
def test_each_pin_is_a_button_even_between_ticks(board):
    start_echo(board, 400, setup=PINS)
    for pin in (2, 0, 1):
        board.touch(pin)
    board.run(1200)
    assert keys(board) == ["PIN2", "PIN0", "PIN1"]


def test_a_held_pin_is_one_press_and_stays_held(board):
    start_echo(board, 500, "print(pin_held(PIN1))", PINS)
    board.touch(1, ms=1200)
    board.run(400)
    assert keys(board) == ["PIN1", "True", "True", "False"]


@everywhere
def test_neither_bare_pins_nor_sounds_press_anything(board):
    start_echo(board, 250, "beep(440, 60)", PINS)
    board.run(1200)
    assert len(board.notes) >= 4
    assert keys(board) == []


@everywhere
def test_pin_0_still_works_after_a_sound_and_a_sound_does_not_repeat_it(board):
    start_echo(board, 100, "key and beep(440)", PINS)
    board.touch(0, times=2, ms=500)
    assert keys(board) == ["PIN0", "PIN0"]


@everywhere
def test_tilt_is_the_way_a_marble_would_roll(board):
    start_echo(board, 100, "print('%d,%d' % tilt())", "from tilt import tilt")
    ways = {"left": "-1,0", "right": "1,0", "up": "0,-1", "down": "0,1", "flat": "0,0"}
    for way, vector in ways.items():
        board.tilt(way)
        board.run(250)
        assert keys(board)[-1] == vector


BEEP = "from sound import beep\nbeep(660, 200)\nprint('on')"


def test_a_beep_does_not_hold_up_the_game(board):
    board.start({"main.py": BEEP})
    board.run(30)
    assert board.printed == "on\n"
    board.run(400)
    [note] = board.notes
    assert (note.hz, note.duration_ms) == (pytest.approx(660, 0.03), pytest.approx(200, abs=15))


def test_the_mute_file_silences_beeps(board):
    board.start({"main.py": BEEP, "mute": b""})
    board.run(400)
    assert board.notes == []


@pytest.mark.boards("stubs", "stubs-v1")
@pytest.mark.parametrize("message", [7, 1234567890, "10-12"])
def test_say_shows_the_whole_of_a_message(board, message):
    scroll = f"from microbit import *\ndisplay.scroll({message!r}, 90)\nprint(0)"
    shown = []
    for code in (scroll, f"from text import say\nprint(say({message!r}))"):
        board.start({"main.py": code})
        board.run_until(lambda: board.printed == "0\n")
        board.run(100)
        shown.append([frame.pixels for frame in board.frames])
    assert shown[0] == shown[1]


def test_a_press_cuts_a_message_short(board):
    board.start({"main.py": "from text import say\nprint(say('a long message'))"})
    board.press("B")
    board.run(500)
    assert board.printed == "2\n"
    assert not board.screen.lit()


@pytest.mark.boards("stubs", "v1")
def test_presses_that_come_faster_than_the_ticks_do_not_fill_the_memory(board):
    code = "from controls import presses, wait\nprint()\nwait(6000)\nprint(len(presses))"
    board.start({"main.py": code})
    for _ in range(20):
        for button in "AB":
            board.device.press(button, 70)
            board.run(140)
    board.run(600)
    assert board.printed == "\n29\n"


TUNE = """import gc
from microbit import sleep
from sound import tune
tune("C5:1 E G:2")
print("on")
while True:
    gc.collect()
    litter = [str(n) for n in range(30)]
    sleep(50)
"""


@everywhere
def test_a_tune_plays_every_note_while_the_game_goes_on_and_makes_garbage(board):
    board.start({"main.py": TUNE}, wait=False)
    board.run_until(lambda: board.printed == "on\n")
    assert len(board.notes) <= 1
    board.run(600)
    assert [note.hz for note in board.notes] == pytest.approx([523, 659, 784], 0.03)


def test_a_tune_may_be_a_list_and_is_silenced_like_a_beep(board):
    for files, notes in ({}, 2), ({"mute": b""}, 0):
        board.start({"main.py": "from sound import tune\ntune(['C:1', 'E'])", **files})
        board.run(400)
        assert len(board.notes) == notes


COMBOS = "from combos import use_combos\nuse_combos()\nuse_combos()"


@everywhere
def test_a_press_while_the_other_button_is_held_comes_at_once_and_only_once(board):
    start_echo(board, 60, setup=COMBOS)
    board.device.hold("B")
    board.run(300)
    for jumps in 1, 2:
        board.device.press("A", 100)
        board.run(130)
        assert keys(board) == ["B"] + ["A_WHILE_B"] * jumps
        board.run(150)
    board.device.release("B")
    board.run(200)
    board.press("AB")
    board.run(200)
    assert keys(board) == ["B", "A_WHILE_B", "A_WHILE_B", "AB"]


@pytest.mark.parametrize(
    ("late_ms", "wanted"), [(0, ["AB"]), (40, ["AB"]), (200, ["A", "B_WHILE_A"])]
)
@pytest.mark.parametrize("second_ms", [100, 300, 500])
def test_a_combo_is_told_from_both_together_whichever_is_let_go_first(
    board, late_ms, second_ms, wanted
):
    start_echo(board, 60, setup=COMBOS)
    board.device.press("A", late_ms + 300)
    board.run(late_ms)
    board.device.press("B", second_ms)
    board.run(900)
    assert keys(board) == wanted


def test_holding_both_after_a_combo_still_resets(board):
    start_echo(board, 60, setup=COMBOS)
    board.device.press("A", 1700)
    board.run(300)
    board.device.press("B", 1400)
    board.run_until(lambda: board.printed.count("ready") == 2, within_ms=2000)
