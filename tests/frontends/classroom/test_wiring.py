"""Sliders, outputs and the table of numbers, without a browser."""

import csv
import io

import pytest

from bitarcade.frontends.classroom.running.recording import Change
from bitarcade.frontends.classroom.running.session import Session
from bitarcade.frontends.classroom.views import table
from bitarcade.frontends.classroom.views.table import TIME, Table

DIAL = """\
from microbit import *
count = 0
while True:
    count += 1
    display.show(str(count % 10))
    print('dial', pin1.read_analog(), 'warm', temperature())
    sleep(100)
"""
SHAKES = """\
from microbit import *
while True:
    if accelerometer.was_gesture('shake'):
        print('shake')
    display.show(str(accelerometer.get_x() // 500 + 5))
    sleep(30)
"""


def last_row(game):
    return game["tables"][0]["rows"][-1][1:]


def printed(*lines):
    return Table([]).after_printing(1500, "".join(f"{line}\n" for line in lines))


def test_there_is_a_slider_for_just_what_the_program_reads(deck):
    assert [one["name"] for one in deck({"main.py": DIAL})["sliders"][0]] == ["temperature", "pin1"]
    assert deck("arcade")["sliders"] == [[]]


@pytest.mark.parametrize("on", ["stubs", "v1"])
def test_rewinding_replays_the_sliders(deck, on):
    game = deck({"main.py": DIAL}, on=(on,))
    game.step(times=3)
    before = game.playback.ms
    game.step()
    game.playback.slide(0, "pin1", 700)
    game.playback.slide(0, "pin1", 5000)
    game.playback.slide(0, "light", 5)
    game.step(times=4)
    end, rows = game.playback.ms, game["tables"][0]["rows"]
    assert (last_row(game), game["settings"]) == (["700", "21"], ({"pin1": 700},))
    game.seek(before)
    assert (last_row(game), game["settings"]) == (["0", "21"], ({},))
    game.until(lambda: game.playback.ms >= end)
    assert game["tables"][0]["rows"] == rows


def test_the_sliders_stay_put_through_a_restart(program):
    session = Session()
    load = {"do": "load", "target": str(program(DIAL)), "on": ["stubs"] * 4, "seed": 1}
    session.obey(load)
    session.obey({"do": "set", "board": 3, "name": "temperature", "value": -5})
    session.obey(load)
    assert session.state()["settings"] == ({}, {}, {}, {"temperature": -5})
    session.obey({**load, "on": ["stubs"], "program": "another"})
    assert session.state()["settings"] == ({},)


@pytest.mark.parametrize(
    "holds",
    [
        {"right": (280, 780), "up": (652, 1152), "down": (812, 1312), "shake": (1060, 1160)},
        {"right": (524, 624), "up": (736, 1236), "down": (796, 1296), "shake": (972, 1472)},
    ],
)
def test_a_tilt_that_ends_during_a_shake_does_not_spoil_it(deck, holds):
    game = deck({"main.py": SHAKES})
    for control, times in holds.items():
        for ms, down in zip(times, (True, False), strict=True):
            game.playback._timeline.recording.add(ms, Change(0, control, down))
    game.until(lambda: game.playback.ms > 2500)
    assert game["serial"] == ("shake\n",)


def test_the_board_goes_back_to_its_slider_after_a_tilt_or_a_shake(deck):
    game = deck({"main.py": SHAKES})
    game.playback.slide(0, "roll", 40)
    game.step(times=2)
    leaning = game.screen
    for control in ("left", "shake"):
        game.tap(control)
        game.until(lambda: game.screen != leaning, most=5)
        game.step(times=12)
        assert game.screen == leaning


@pytest.mark.parametrize(
    ("line", "numbers"),
    [
        ("12", {"Value": "12"}),
        ("(1, -2, 3.5)", {"Value": "1", "Value 2": "-2", "Value 3": "3.5"}),
        ("x=007 y=2e3", {"x": "007", "y": "2e3"}),
        ("Température: -4 C", {"Température": "-4"}),
        ("pin1 reads 7", {"pin1 reads": "7"}),
        ("pin1:-7", {"pin1": "-7"}),
        ("x3y-2.5", {"x": "3", "y": "-2.5"}),
        ("Temp.-1 light 40", {"Temp": "-1", "light": "40"}),
        ("wait...-.5", {"wait": "-.5"}),
        ("cold \N{MINUS SIGN}3", {"cold": "-3"}),
        ("won 3-2", {"won": "3", "Value": "2"}),
        ("21 degrees 40 lux", {"Value": "21", "Value 2": "40"}),
        ("It is 21 degrees and 40 lux", {"It is": "21", "Value": "40"}),
        ("warm: 21 light: 40 lux", {"warm": "21", "light": "40"}),
        ("Temp: 21 C, Light: 40", {"Temp": "21", "Light": "40"}),
        ("at 0x1f2", {"at": "0x1f2"}),
    ],
)
def test_the_numbers_in_a_printed_line(line, numbers):
    assert printed("no numbers here", line).rows == [{TIME: "1.5", **numbers}]


def test_a_game_over_is_not_data(deck):
    game = deck("apple")
    game.until(lambda: game["stories"][0]["over"])
    game.step()
    assert (game["serial"], game["tables"]) == (("game over: 0\n",), [None])


@pytest.mark.parametrize("on", ["stubs", "v1", "v2"])
def test_a_traceback_is_not_data_but_what_came_just_before_it_is(deck, on):
    game = deck({"main.py": "print('x', 7)\nraise ValueError(12)"}, on=(on,))
    game.until(lambda: game["crash"])
    game.step()
    assert (game["tables"][0]["columns"], last_row(game)) == ([TIME, "x"], ["7"])


def test_numbers_after_a_traceback_count_again():
    error = ["Traceback (most recent call last):", '  File "a.py", line 2', "OSError: 28"]
    rows = printed(*error, "MemoryError: memory allocation failed, allocating 80 bytes", "5").rows
    assert rows == [{TIME: "1.5", "Value": "5"}]


def test_a_number_printed_in_two_pieces_is_one_number():
    assert Table([]).after_printing(0, "1").after_printing(0, "23\n").rows[0]["Value"] == "123"


def test_a_log_takes_the_place_of_printed_numbers_and_can_be_deleted():
    logged = printed("5").after_logging([{"n": "1"}]).after_printing(0, "6\n")
    assert logged.after_logging([{"n": "1"}, {"n": "x"}]).for_page()["rows"] == [["1"], ["x"]]
    assert logged.after_logging([{"n": "2"}]).for_page()["rows"] == [["2"]]
    assert logged.after_logging([]).for_page() is None


def test_a_table_is_not_changed_by_what_comes_after_it():
    first = printed("1")
    second, other = (first.after_printing(0, line) for line in ("2\n", "3\n"))
    values = [[row[1] for row in one.for_page()["rows"]] for one in (first, second, other)]
    assert values == [["1"], ["1", "2"], ["1", "3"]]


def test_a_long_run_keeps_its_latest_rows_and_counts_the_rest(monkeypatch):
    monkeypatch.setattr(table, "MOST_ROWS", 10)
    shown = printed(*range(25)).for_page()
    assert (shown["rows"][-1][1], shown["length"] + shown["dropped"]) == ("24", 25)
    assert shown["length"] <= 10


def test_columns_past_the_limit_are_not_lost():
    shown = printed(*(f"{'x' * count} 1" for count in range(1, 14))).for_page()
    assert (shown["columns"][-1], shown["rows"][-1][-1]) == ("Other", "x" * 13 + " 1")


def test_the_csv_keeps_numbers_as_numbers_and_text_as_text():
    data = Table([]).after_logging([{"é": "-3", "=A1": "=1+1"}]).as_csv()
    assert list(csv.reader(io.StringIO(data.decode("utf-8-sig")))) == [
        ["é", "'=A1"],
        ["-3", "'=1+1"],
    ]


def csv_column(shown, column):
    return [row[column] for row in csv.reader(io.StringIO(shown.as_csv().decode("utf-8-sig")))]


def test_a_number_joined_to_its_heading_keeps_its_sign():
    shown = printed(*(f"Temp{degrees}" for degrees in (2, 1, 0, -1, -2)))
    assert csv_column(shown, 1) == ["Temp", "2", "1", "0", "-1", "-2"]


def test_logged_text_stays_as_it_was_logged():
    logged = ["007", "1e3", "1.50", "-0", "-1e-05", "9" * 30, " two  spaces"]
    shown = Table([]).after_logging([{"id": text} for text in logged])
    assert csv_column(shown, 0) == ["id", *logged]
    assert shown.for_page()["rows"] == [[text] for text in logged]


@pytest.mark.parametrize(
    "setup",
    [
        "pin1.set_analog_period(20)",
        "arm = pin1\nlamp = pin0\narm.set_analog_period(20)",
        "arm = pin2\ndef start(arm):\n    arm.set_analog_period(20)\nstart(pin1)",
    ],
)
def test_only_a_pin_whose_period_was_set_is_a_servo(deck, setup):
    code = f"{setup}\npin1.write_analog(100)\npin0.write_analog(100)\n"
    game = deck({"main.py": f"from microbit import *\n{code}sleep(1500)\npin0.write_analog(0)"})
    for _ in range(2):
        game.step()
        pins = game["wired"][0]["pins"]
        shown = {pin["pin"]: (pin["angle"], "servo" in pin["words"]) for pin in pins}
        assert shown == {"pin0": (None, False), "pin1": (131, True)}


def test_a_strip_can_take_over_a_servos_pin(deck):
    code = "pin0.set_analog_period(20)\npin0.write_analog(77)\nsleep(1500)\n"
    code += "neopixel.NeoPixel(pin0, 1).show()"
    game = deck({"main.py": f"from microbit import *\nimport neopixel\n{code}"})
    game.step()
    assert [pin["angle"] for pin in game["wired"][0]["pins"]] == [90]
    game.step()
    assert (game["wired"][0]["pins"], game["wired"][0]["strips"]) == ([], (("pin0", [(0, 0, 0)]),))
