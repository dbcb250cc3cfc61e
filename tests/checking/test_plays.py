"""Several plays from one boot, the sensors, the radio's echo, and the line that repeats a crash."""

import json

import pytest

from bitarcade.board import power_on
from bitarcade.board.echo import Echo
from bitarcade.bundling import bundle_sources, bundle_targets
from bitarcade.checking.judge import check
from bitarcade.checking.playing.moves import Moves, timed
from bitarcade.checking.report import in_full
from tests.commands import bitarcade, save

HEAD = "from microbit import *\n"
RADIO = "import radio\nradio.on()\n"
slow = pytest.mark.slow


def repeated(verdict):
    """The inputs in the line that repeats the one crash, having made sure that it does."""
    (problem,) = verdict.problems or verdict.warnings
    error = json.loads(bitarcade(*problem.repeat[1:], "--json").stdout)["error"]
    assert error["line"] == problem.line and problem.what.startswith(error["type"])
    assert error["message"] in problem.what
    words = problem.repeat[problem.repeat.index("--seed") + 2 :]
    named = (word for word in words if word in ("--echo", "--reset") or "@" in word)
    return [word.partition("@")[0] for word in named]


def loop(*lines):
    return "while True:\n" + "".join(f"    {line}\n" for line in (*lines, "sleep(40)"))


@slow
@pytest.mark.parametrize("board", ["v1", "v2"])
def test_walking_off_the_edge_is_cut_down_to_the_presses_that_do_it(checked, board):
    move = "x = max(0, x + button_b.get_presses() - button_a.get_presses())"
    verdict = checked("x = 2\n" + loop(move, "display.set_pixel(x, 0, 9)"), board)
    assert repeated(verdict) == ["B"] * 3


@slow
def test_a_line_that_can_fail_in_two_ways_is_reported_as_its_command_shows_it(checked):
    code = "x, glow = 0, 9\n" + loop(
        "if button_a.was_pressed(): glow = 0",
        "if button_b.was_pressed(): x, glow = x + 1, glow + 1",
        "display.set_pixel(x, 0, glow)",
    )
    verdict = checked(code)  # Play begins with A, so it first walks off the edge.
    assert repeated(verdict) == ["B"] and "brightness" in verdict.problems[0].advice


@slow
def test_a_crash_in_a_game_of_a_menu_is_repeated_through_the_menu(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    hot = loop("if button_a.was_pressed(): 1 // (temperature() - 50)")
    save(tmp_path, {"calm.py": HEAD + loop("pass"), "hot.py": HEAD + hot})
    verdict = check(["calm.py", "hot.py"], "v1", play_ms=3000)
    assert sorted(repeated(verdict)) == ["A", "A", "B", "temperature=50"]


@slow
def test_a_crash_that_needs_no_input_is_given_none(checked):
    assert repeated(checked(loop("button_a.was_pressed()", "1 // (running_time() < 19000)"))) == []


@slow
@pytest.mark.parametrize("board", ["v1", "v2"])
def test_a_program_is_also_left_alone_for_a_while(checked, board):
    start = "import music\nmusic.pitch(660, 20)\nlast = 0\n"  # A V2's mixer then runs for ever.
    pressed = "if button_a.was_pressed() or button_b.was_pressed(): last = running_time()"
    code = start + loop(pressed, "1 // (running_time() - last < 8000)")
    assert repeated(checked(code, board)) == []


@slow
@pytest.mark.parametrize(
    ("trigger", "first"),
    [("button_b.was_pressed()", "B"), ("accelerometer.was_gesture('shake')", "shake")],
)
def test_some_plays_do_not_begin_with_a(checked, trigger, first):
    code = "n = 0\n" + loop("n += button_a.was_pressed()", f"if {trigger}: 1 // n")
    assert repeated(checked(code)) == [first]


@slow
def test_one_play_leaves_the_board_alone(checked):
    code = "n = 3000\nsleep(n)\nprint(60 // button_a.get_presses())"
    assert repeated(checked(code)) == []


@slow
@pytest.mark.parametrize(
    ("board", "fault", "needs"),
    [
        ("v1", "display.read_light_level() > 250", "light=255"),
        ("v1", "temperature() < 0", "temperature=-5"),
        ("v1", "300 < pin1.read_analog() < 450", "pin1="),
        ("v1", "pin8.read_digital()", "pin8=1"),
        ("v1", "170 < compass.heading() < 190", "heading=180"),
        ("v1", "-400 < accelerometer.get_x() < -200", "roll="),
        ("v2", "microphone.sound_level() > 200", "sound=255"),
    ],
)
def test_a_sensor_that_is_read_goes_through_its_range(checked, board, fault, needs):
    assert repeated(checked(loop(f"if {fault}: 1 // 0"), board))[-1].startswith(needs)


@slow
def test_a_sensor_that_is_read_only_at_the_start_is_tried_at_both_ends(checked):
    assert repeated(checked("print('abc'[temperature() // 10])")) == ["temperature=50"]


@slow
def test_a_button_is_tried_with_a_sensor_at_each_end(checked):
    code = loop("if button_b.was_pressed(): 9 // (temperature() + 5)")
    assert sorted(repeated(checked(code))) == ["B", "temperature=-5"]


def test_moves_leave_the_boards_own_pins_and_each_other_alone():
    code = HEAD + "print(pin5.read_digital(), pin0.read_analog(), temperature())"
    moves = Moves(bundle_sources({"main.py": code}).program, "v2", None, 0, ())
    inputs = timed((step for tactic in moves.tactics * 3 for step in tactic()), 0).inputs
    assert {one.sensor.name for one in inputs if one.sensor} == {"pin0", "temperature"}
    for touch in (one for one in inputs if one.what == "0"):
        during = [one.what for one in inputs if 0 <= one.at_ms - touch.at_ms <= touch.held_ms]
        assert not any(what.startswith("pin0") for what in during)


SENDS = RADIO + loop("if button_b.was_pressed(): radio.send('hi')", "m = radio.receive()")


@slow
@pytest.mark.parametrize("board", ["v1", "v2"])
def test_a_crash_on_hearing_its_own_message_is_only_a_warning(checked, board):
    verdict = checked(SENDS + "    if m: int(m)", board)
    assert repeated(verdict) == ["--echo", "B"]
    assert verdict.passed and "heard its own radio message" in verdict.warnings[0].advice


@slow
def test_a_crash_of_our_own_making_does_not_hide_a_real_one(checked):
    code = RADIO + loop(
        "radio.send('hi')", "int(radio.receive() or 0)", "1 // (not button_b.is_pressed())"
    )
    verdict = checked(code)
    assert repeated(verdict) == ["B"] and len(verdict.warnings) == 1


@slow
def test_a_and_b_held_through_a_restart_is_only_a_warning(checked):
    code = loop("if button_a.is_pressed() and button_b.is_pressed(): reset()")
    verdict = checked(code, "v2", play_ms=120_000)
    assert verdict.passed and repeated(verdict) == ["AB"]
    assert "--press AB@" in "".join(in_full([verdict]))


@slow
@pytest.mark.parametrize("board", ["v1", "v2"])
def test_a_button_is_pressed_again_and_again(checked, board):
    step = "day = max(0, day + button_b.was_pressed() - 9 * button_a.was_pressed())"
    assert repeated(checked("day = 0\n" + loop(step, "'MTWTFSS'[day]"), board)) == ["B"] * 7


@slow
@pytest.mark.parametrize(("board", "secret"), [("v1", "BAAB"), ("v2", "ABBA")])
def test_a_lock_is_opened_though_it_shows_nothing_until_then(checked, board, secret):
    code = "code = ''\n" + loop(
        "code += 'A' * button_a.was_pressed() + 'B' * button_b.was_pressed()",
        f"1 // (code != {secret!r})",
    )
    assert repeated(checked(code, board)) == list(secret)


SAVED = "import os\nif 'best' in os.listdir(): 1 // len(open('best').read()[1:])\n"
SAVE = "with open('best', 'w') as file: file.write('1')"


@slow
@pytest.mark.parametrize("board", ["v1", "v2"])
def test_a_program_that_has_saved_a_file_is_restarted(checked, board):
    pressed = loop("if button_a.was_pressed():", f"    {SAVE}")
    assert repeated(checked(SAVED + pressed, board)) == ["A", "--reset"]
    assert repeated(checked(SAVED + SAVE, board)) == ["--reset"]


SHAKEN = "accelerometer.was_gesture('shake')"


def test_a_gesture_is_tried_after_a_restart(checked):
    code = "import os\nstep = 1 - len(os.listdir()[1:])\n"
    code += loop(f"if {SHAKEN}:", "    1 // step", f"    {SAVE}")
    assert repeated(checked(code, play_ms=2000)) == ["shake", "--reset", "shake"]


def test_many_presses_of_one_button_are_followed_by_the_other(checked):
    code = "n = 0\n" + loop(
        "n += button_a.was_pressed()", "if button_b.was_pressed(): n = 0 // (n < 11)"
    )
    assert repeated(checked(code))[-12:] == ["A"] * 11 + ["B"]


def test_each_button_follows_a_gesture_that_a_scroll_would_have_hidden(checked):
    code = "n = 1\n" + loop(
        "n += button_a.was_pressed()",
        f"if {SHAKEN}:",
        "    n = 0",
        "if button_b.was_pressed():",
        "    display.scroll(10 // n)",
    )
    assert repeated(checked(code)) == ["shake", "B"]


@pytest.mark.parametrize("right", ["ABA", "BBB"])
def test_each_answer_waits_for_its_question_to_scroll_by(checked, right):
    code = f"""given = ''
for question in range(3):
    display.scroll('ab')
    while not (button_a.is_pressed() or button_b.is_pressed()):
        sleep(20)
    given += 'AB'[button_b.is_pressed()]
1 // (given != {right!r})"""
    assert repeated(checked(code)) == list(right)


def test_a_gesture_is_made_again_and_again(checked):
    code = f"""n = 0
while n < 4:
    button_a.was_pressed()
    n += {SHAKEN}
    sleep(20)
1 // 0"""
    assert repeated(checked(code)) == ["shake"] * 4


def test_a_program_with_a_low_heap_is_steered_to_its_next_level(checked):
    code = "import gc\nfull, n = None, 0\nwhile gc.collect() or gc.mem_free() > 2000:\n"
    code += "    full = full, bytearray(900)\n" + loop(
        "x, y, _ = accelerometer.get_values()",
        "n += (x > 900, y > 900, x < -900, y < -900)[int('0121030123'[n])]",
        "display.set_pixel(n % 5, n // 5 % 5, 9)",
        "if n == 10:",
        "    bytearray(3000)",
        "sleep(300)",
    )
    assert "MemoryError" in checked(code).problems[0].what


@slow
def test_play_goes_on_from_each_new_screen(checked):
    code = "n = 0\n" + loop(
        "x, y = accelerometer.get_x(), accelerometer.get_y()",
        "n += (x > 300, y > 300, x < -300, y < -300)[n % 4]",
        "display.show(n)",
        "1 // (n < 9)",
    )
    assert repeated(checked(code, play_ms=60_000))


@slow
def test_play_stops_early_when_nothing_is_left_to_try(checked):
    verdict = checked("while not button_a.was_pressed():\n    sleep(20)\ndisplay.show(1)")
    assert verdict.passed and verdict.played_ms < 15_000


@slow
def test_a_later_level_that_does_not_fit_a_v1_is_reached(checked):
    code = "level = steps = 0\n" + loop(
        "steps += (button_a, button_b)[level % 2].was_pressed()",
        "if steps == 6: level, steps = level + 1, 0",
        "walls = None",
        "walls = bytearray((100, 200, 12000)[level])",
        "display.show(Image('9' * (level + 1) + ':' + '9' * steps))",
    )
    verdict = checked(code)
    assert "MemoryError" in verdict.problems[0].what
    error = json.loads(bitarcade(*verdict.problems[0].repeat[1:], "--json").stdout)["error"]
    assert (error["type"], error["line"]) == ("MemoryError", 7)


@slow
@pytest.mark.parametrize(("spare", "passed"), [(600, False), (3000, True)])
def test_one_play_goes_on_for_longer_if_the_heap_is_low(checked, spare, passed):
    fill = f"import gc\nfull = None\nwhile gc.collect() or gc.mem_free() > {spare}:\n"
    fill += "    full = full, bytearray(200)\n"
    code = fill + loop("if button_a.was_pressed(): 1 // (running_time() < 50000)")
    assert checked(code).passed == passed


@slow
@pytest.mark.parametrize("board", ["v1", "v2"])
def test_a_pass_says_which_lines_never_ran(folder, board):
    main = """import helper
def unused():
    'Nothing calls this.'
    print(1)
    print(2)
while temperature() > 99:
    print(3)
while True:
    if button_b.was_pressed():
        print(
            helper.twice(4))
    else:
        pass
    sleep(50)
"""
    helper = "def twice(n):\n    if n < 0:\n        return 0\n" + "\n" * 40 + "    return 2 * n"
    save(folder, {"a.py": HEAD + main, "helper.py": helper})
    report = "\n".join(in_full([check("a.py", board, play_ms=1000)]))
    assert "ran 8 of your 12 lines" in report
    assert "a.py, lines 5-6, 8: read" in report and "helper.py, line 3: read" in report


@slow
@pytest.mark.parametrize("board", ["v1", "v2"])
def test_watching_the_lines_changes_neither_heap_nor_timing(board):
    runs = []
    for watched in (False, True):
        with power_on(bundle_targets(["snake"]), board) as device:
            lines = watched and device.watch_lines()
            device.run(2500)
            runs.append((device.frames, device.instructions, device.free_heap()))
    assert runs[0] == runs[1] and len(lines.seen) > 20


@slow
def test_a_crash_that_has_nothing_to_do_with_the_echo_leaves_it_out(checked):
    verdict = checked(SENDS + "    radio.send('x')\n    1 // (running_time() < 2500)")
    assert repeated(verdict) == [] and "radio" not in verdict.problems[0].advice


def test_the_echo_does_not_depend_on_how_time_is_cut_up():
    code = HEAD + RADIO + loop("radio.send(str(running_time()))", "print(radio.receive())")
    printed = set()
    for step_ms in (7, 700):
        with power_on(bundle_sources({"main.py": code}), "stubs") as board:
            Echo(board)
            while board.now_ms < 700:
                board.run(step_ms)
            printed.add(board.printed)
    (text,) = printed
    assert len(set(text.split())) > 10


@slow
@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("print(temperature(), display.read_light_level(), pin1.read_analog())", None),
        ("look = display.read_light_level\nlook()", None),
        ("globals()['pin1'].read_analog()", "read_analog() changes"),
        (RADIO + "radio.send('hi')", None),
        (RADIO + "radio.send('hi')\nsleep(300)\nradio.receive()", "only its own"),
        (RADIO + "radio.receive()", "heard none"),
    ],
)
def test_not_judged_names_only_what_play_could_not_give(checked, code, said):
    notes = checked(code, play_ms=500).not_judged
    assert [said in note.what for note in notes] == [True] if said else notes == []


@slow
def test_the_radio_has_one_note_though_only_one_board_got_as_far_as_sending(checked):
    code = RADIO + "speaker.on()\n" + loop("radio.send('hi')", "radio.receive()")
    verdicts = [checked(code, board, play_ms=500) for board in ("v1", "v2")]
    assert [verdict.passed for verdict in verdicts] == [False, True]
    assert sum("radio messages" in line for line in in_full(verdicts)) == 1
