"""A hex from MakeCode's real compiler, as the TARGET of each command."""

import csv
import struct
from pathlib import Path

import pytest

from bitarcade.errors import BitarcadeError
from bitarcade.flashing.payload import Payload
from bitarcade.hexes.extract import extract
from bitarcade.hexes.hexfile import DATA, END_OF_FILE, LINEAR, OTHER_DATA, parse_image
from bitarcade.hexes.hexwriter import _record
from bitarcade.testing import Player
from tests.commands import bitarcade, run_json, save
from tests.hexes.test_makecode_project import PROGRAM, hex_of, packed, records
from tests.makecode.compiler import makecode_hex

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("folder")]

COUNTER = """let count = 0
basic.showNumber(count)
input.onButtonPressed(Button.A, function () {
    count += 1
    serial.writeLine("MicroPython " + count)
    basic.showNumber(count)
})
input.onButtonPressed(Button.AB, function () {
    let sprite: game.LedSprite = null
    sprite.move(1)  // <b>Zoë</b> 🎮
})
"""
ROBOT = """
    pins.i2cWriteNumber(16, 1, NumberFormat.UInt8LE)
    while (pins.i2cReadNumber(16, NumberFormat.UInt8LE) != 7) basic.pause(50)
    basic.showNumber(0)
"""
IN_MICROPYTHON = """from microbit import *
def double(n):
    return 2 * n
while True:
    display.show(int(button_a.was_pressed()))
    sleep(2000)
"""
IN_MAKECODE_PYTHON = "def double(n):\n    return 3 * n\nbasic.show_number(0)\n"
TESTS = """
def test_starts_at_0(board):
    board.start(".")
    board.expect_text(0, within_ms=0)

def test_doubles(board):
    assert board.load().double(4) == 8
"""


def counter_hex():
    return makecode_hex(COUNTER, files={"main.blocks": "<xml>🎮</xml>"})


def shows_5():
    """Its project is not what was compiled."""
    forged = packed({"main.py": "basic.show_number(0)\n", "main.ts": "basic.showNumber(0)"})
    return makecode_hex("basic.showNumber(5)").rstrip() + "\n" + records(OTHER_DATA, forged)


def only_for(model, text=None):
    """The other board's program is marked as MakeCode marks one that it left out."""
    lines = (text or counter_hex()).splitlines(keepends=True)
    v1, v2 = (n for n, line in enumerate(lines) if "708E3B92C615A841C49866C975EE5197" in line)
    at = v1 if model == "v2" else v2
    record = bytes.fromhex(lines[at][1:].replace("708E3B92", "718E3B92"))
    lines[at] = _record(record[3], record[4:-1], int.from_bytes(record[1:3], "big"))
    return "".join(lines)


@pytest.fixture
def counter(folder):
    return save(Path(), {"counter.hex": counter_hex()}) / "counter.hex"


def mark(hand_ins, *options, tests=TESTS):
    save(Path("class"), hand_ins)
    save(Path(), {"test_task.py": tests})
    assert bitarcade("mark", "class", "--tests", "test_task.py", *options).exit_code == 0
    with open("marks.csv", encoding="utf-8-sig", newline="") as file:
        return {row[0]: [*row[1:-2], row[-1]] for row in list(csv.reader(file))[1:]}


def test_extract_gives_what_was_typed(counter):
    bitarcade("extract", counter)
    assert Path("counter/main.ts").read_text("utf-8") == COUNTER
    assert Path("counter/main.blocks").read_text("utf-8") == "<xml>🎮</xml>"


@pytest.mark.parametrize(
    ("target", "advice"),
    [
        ("counter", "in .hex as MakeCode downloads it"),
        ("counter/main.ts", "in .hex as MakeCode downloads it"),
        (".", "Name the hex itself, such as counter.hex"),
    ],
)
def test_what_is_near_a_hex_points_to_it_and_is_not_to_be_renamed(counter, target, advice):
    bitarcade("extract", counter)
    said = bitarcade("run", target, "--for", 100).stderr
    assert advice in said and "Call the program" not in said


def test_run_and_play_use_the_board_that_the_hex_has():
    save(Path(), {"old.hex": only_for("v1")})
    assert run_json("old.hex", "--for", 1500, "--press", "A@1000")["serial"] == "MicroPython 1\n"
    assert "old.hex on v1" in bitarcade("play", "old.hex").stdout


@pytest.mark.parametrize(("has", "lacks"), [("V1", "V2"), ("V2", "V1")])
def test_check_uses_the_board_that_the_hex_has_unless_told_otherwise(has, lacks):
    save(Path(), {"a.hex": only_for(has.lower(), shows_5())})
    result = bitarcade("check", "a.hex", "--for", 500)
    assert result.exit_code == 0
    assert result.stdout.startswith(
        f"{has}: PASS\nwarning: a.hex: this hex has nothing for a micro:bit {lacks}"
    )
    result = bitarcade("check", "a.hex", "--board", lacks)
    assert (result.exit_code, result.stdout[:8]) == (1, f"{lacks}: FAIL")


def test_a_class_table_keeps_each_verdict_under_its_board():
    hexes = {"ada.hex": only_for("v2", shows_5()), "ben.hex": only_for("v1", shows_5())}
    result = bitarcade("check", save(Path("class"), hexes), "--for", 500)
    rows = [line.split()[:3] for line in result.stdout.splitlines()[:3]]
    assert rows == [["Program", "V1", "V2"], ["ada.hex", "-", "PASS"], ["ben.hex", "PASS", "-"]]
    assert "2 of 2 programs pass (2 with a warning)" in result.stdout


def test_a_test_for_the_stubs_is_marked_on_the_board_that_the_hex_has():
    tests = 'import pytest\n@pytest.mark.boards("stubs")' + TESTS.partition("def test_doubles")[0]
    rows = mark({"Ada.hex": only_for("v1"), "Ben.hex": only_for("v2")}, tests=tests)
    assert rows == {"Ada": ["1", "1", ""], "Ben": ["1", "1", ""]}


@pytest.mark.boards("stubs", "v1")
def test_the_fixture_plays_it_but_cannot_load_it(board, counter):
    board.start(counter.resolve())
    board.tap("A")
    board.expect_text(1)
    assert board.device.model == {"stubs": "v2", "v1": "v1"}[board.on]
    with pytest.raises(AssertionError, match="this MakeCode hex is compiled"):
        Player(board.on).load(counter)


def test_the_fixture_does_not_drop_programs_that_follow_a_hex(counter):
    with pytest.raises(AssertionError, match="already built"):
        Player("v1").start(counter, "snake")


def test_check_explains_a_panic_in_blocks_and_gives_a_command_that_repeats_it(counter):
    result = bitarcade("check", counter, "--board", "v1")
    assert result.exit_code == 1
    assert "code 989" in result.stdout
    assert "`on start`" in result.stdout
    assert "read and compiled" not in result.stdout
    [command] = [line.split() for line in result.stdout.splitlines() if "bitarcade run" in line]
    assert "`on start`" in bitarcade(*command[1:]).stderr


def test_check_of_a_class_passes_one_hex_and_does_not_judge_one_that_waits_for_i2c():
    hexes = {"ada.hex": shows_5(), "ben.hex": makecode_hex(ROBOT)}
    result = bitarcade("check", save(Path("class"), hexes), "--board", "v1", "--for", 1000)
    assert result.exit_code == 0
    assert "1 of 2 programs pass, and 1 could not be judged" in result.stdout
    assert "not judged: it needs an I2C device." in result.stdout
    assert "Python" not in result.stdout


def test_a_panic_that_a_missing_device_may_have_caused_is_no_failure_in_check_either():
    code = """
        const dots = [game.createSprite(0, 0), game.createSprite(4, 0)]
        dots[pins.i2cReadNumber(72, NumberFormat.UInt8LE) - 1].move(1)
    """
    assert mark({"Ada.hex": makecode_hex(code)})["Ada"][:3] == ["", "", ""]
    result = bitarcade("check", "class/Ada.hex", "--for", 500)
    assert result.stdout.startswith("V1: NOT JUDGED\nV2: NOT JUDGED\nwarning: Panic")
    assert (result.exit_code, "code 980" in result.stdout) == (0, True)


def test_a_missing_device_does_not_excuse_a_block_that_needs_a_v2():
    code = "pins.spiWrite(1); basic.pause(300); input.soundLevel()"
    save(Path(), {"a.hex": makecode_hex(code)})
    result = bitarcade("check", "a.hex", "--for", 500, "--board", "v1")
    assert (result.stdout[:8], "code 927" in result.stdout) == ("V1: FAIL", True)


def test_neither_check_nor_flash_vouches_for_a_hex_whose_crash_it_could_not_see(hub):
    text = ""
    for start, data in parse_image(counter_hex().encode(), "v2", "a.hex").items():
        data = data.replace(bytes.fromhex("1B1B000E11"), bytes(5))  # The sad face.
        for at in range(0, len(data), 16):
            page, offset = divmod(start + at, 0x10000)
            text += _record(LINEAR, page.to_bytes(2)) + _record(DATA, data[at : at + 16], offset)
    save(Path(), {"a.hex": text + _record(END_OF_FILE)})
    result = bitarcade("check", "a.hex", "--for", 100, "--board", "v2")
    assert result.stdout.startswith("V2: NOT JUDGED")
    hub.plug("9904")
    result = bitarcade("flash", "a.hex", "--no-backup")
    assert result.stdout.startswith("It could not be tried on a V2: it needs a real board")
    assert result.exit_code == 0


def test_a_loop_that_never_rests_gets_advice_in_blocks():
    save(Path(), {"a.hex": makecode_hex("let turns = 0; while (true) turns++")})
    said = bitarcade("check", "a.hex", "--for", 10_000, "--board", "v2").stdout
    assert "A `pause` block" in said and "sleep(20)" not in said


def test_one_that_waits_for_a_serial_device_is_neither_passed_nor_given_0():
    code = 'serial.redirect(SerialPin.P0, SerialPin.P1, 9600); serial.writeLine("AT")\n'
    rows = mark({"Ada.hex": makecode_hex(code + "serial.readLine(); basic.showNumber(0)")})
    assert rows["Ada"][:3] == ["", "", ""]
    assert "needs a serial device on its pins" in rows["Ada"][3]
    result = bitarcade("check", "class/Ada.hex", "--for", 500)
    assert result.stdout.startswith("V1: NOT JUDGED\nV2: NOT JUDGED")


def test_leds_that_cannot_be_read_are_neither_a_pass_nor_a_failure():
    sleeps_for_ever = struct.pack("<IIHH4x", 0x2000_4000, 9, 0xBF30, 0xE7FD) + PROGRAM
    blank = 'def test_blank(board):\n    board.start(".")\n    assert not board.screen.lit()\n'
    rows = mark({"Ada.hex": hex_of(v1=sleeps_for_ever, v2=sleeps_for_ever)}, tests=blank)
    assert rows["Ada"][:2] == ["", ""]
    assert "we cannot read its LEDs" in rows["Ada"][2]
    assert "V1: NOT JUDGED\nV2: NOT JUDGED" in bitarcade("check", "class/Ada.hex").stdout
    assert bitarcade("run", "class/Ada.hex", "--for", 3000).exit_code == 1


def test_flash_tries_it_first_and_spares_a_board_that_it_has_nothing_for(hub):
    save(Path(), {"new.hex": only_for("v2")})
    board = hub.plug("9904")
    result = bitarcade("flash", "new.hex", "--no-backup")
    assert "It started on an emulated V2.\nThis hex has nothing for a V1." in result.stdout
    assert (result.exit_code, board.program) == (0, Path("new.hex").read_bytes())
    with pytest.raises(BitarcadeError, match="only for a micro:bit V2"):
        Payload(Path("new.hex")).check_suits("v1")
    assert "already built" in bitarcade("build", "new.hex").stderr


def test_one_sheet_has_all_three_kinds_and_says_what_it_could_not_mark():
    python = {"Ada.py": IN_MICROPYTHON, "Ben.py": IN_MAKECODE_PYTHON}
    rows = mark(python | {"Cai.hex": only_for("v1"), "Dev.hex": makecode_hex(ROBOT)})
    no_load = "1 of 2 tests not marked: board.load does not apply to a MakeCode hex."
    no_robot = "1 of 2 tests not marked: the program needs an I2C device."
    assert rows == {
        "Ada": ["1", "1", "2", ""],
        "Ben": ["1", "0", "1", ""],
        "Cai": ["1", "", "1", no_load],
        "Dev": ["", "", "", f"{no_robot} {no_load}"],
    }
    feedback = Path("marks-feedback/Cai.txt").read_text("utf-8-sig")
    assert "1 of 1 tests passed" in feedback
    assert no_load in feedback


def test_a_mark_comes_from_the_run_and_not_from_the_project_inside():
    tests = TESTS.partition("def test_doubles")[0] + '    board.tap("AB")\n'
    hexes = {"Ada.hex": shows_5(), "Ben.hex": counter_hex(), "Cai.hex": only_for("v2")}
    rows = mark(hexes, "--on", "v1", tests=tests)
    assert [row[:2] for row in rows.values()] == [["0", "0"]] * 3
    assert 'they showed "5"' in rows["Ada"][2]
    assert extract(Path("class/Ada.hex")).files[Path("main.py")] == b"basic.show_number(0)\n"
    assert "code 989" in rows["Ben"][2]
    assert "nothing for a micro:bit V1" in rows["Cai"][2]
    assert "`on start`" in Path("marks-feedback/Ben.txt").read_text("utf-8-sig")
