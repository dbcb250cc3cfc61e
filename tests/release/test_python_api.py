"""Scripts on the Python API, the pytest fixture and the stand-alone stubs."""

import os
import sys
import threading
from pathlib import Path

import microfs
import pytest
import serial

from bitarcade import flashing
from bitarcade.board import (
    BACK_ENDS,
    BLANK,
    Board,
    Frame,
    Note,
    Packet,
    ProgramError,
    Room,
    Screen,
    Tone,
    power_on,
)
from bitarcade.board.serial_url import serial_url
from bitarcade.bundling import BoardFile, Bundle, bundle_sources, bundle_targets
from tests.release.desk import ECHO, ECHO_SCREEN, SAMPLES, boot, run

TALKER = """
import radio
from microbit import *
radio.on()
while True:
    radio.send("hi")
    sleep(100)
    print(radio.receive())
"""


def test_bundles():
    bundle = bundle_sources({"main.py": "import wrap  # why", "level.txt": b"\0"}, shrink=False)
    assert isinstance(bundle, Bundle) and all(isinstance(f, BoardFile) for f in bundle.files)
    assert b"# why" in bundle.stored()["main.py"]
    assert (bundle.get("level.txt").name, bundle.get("level.txt").stored) == ("level.txt", b"\0")
    assert bundle_targets([ECHO], shrink=False).name == "echo"
    assert bundle_targets().name == "arcade"
    with power_on(Bundle("mine", (BoardFile("main.py", b"print(6 * 7)"),)), "v1") as board:
        board.run(500)
        assert board.printed == "42\n"


@pytest.mark.parametrize("on", ["stubs", "stubs-v1", "v1", "v2"])
def test_a_board(on):
    assert on in BACK_ENDS
    with power_on(bundle_targets([str(ECHO)]), on, seed=1) as board:
        assert isinstance(board, Board) and board.screen == BLANK
        board.run(1000)
        assert (board.now_ms, board.screen, board.error) == (1000, ECHO_SCREEN, None)
        assert board.printed.split()[2] == ("v1" if "v1" in on else "v2")
        assert board.free_heap() is None if "stubs" in on else board.free_heap() > 2048
        assert "main.py" in board.files() and list(board.notices) == []
        frame, note, tone = board.frames[-1], board.notes[0], board.tones[0]
        assert isinstance(frame, Frame) and isinstance(note, Note) and isinstance(tone, Tone)
        assert frame.ms < 1000 and frame.pixels == ECHO_SCREEN and note.ms == tone.ms
        assert abs(note.hz - 440) < 20 and note.hz == tone.hz and 60 < note.duration_ms < 120
        assert board.drain().printed.startswith("dice")
        assert (board.printed, board.frames) == ("", [])
        for act, undo, word in [
            (lambda: board.press("A"), board.release, "A"),
            (lambda: board.hold("B"), lambda: board.release("B"), "B"),
            (lambda: board.set_pin(1, 0), lambda: board.set_pin(1, None), "pin"),
            (lambda: board.set_acceleration(-900, 0, -400), lambda: board.tilt("flat"), "left"),
        ]:
            board.at(board.now_ms + 10, act)
            board.at(board.now_ms + 150, undo)
            board.run(300)
            assert set(board.drain().printed.split()) == {word}
        board.reset()
        board.run(800)
        assert "dice" in board.printed


@pytest.mark.parametrize("on", ["stubs", "v1", "v2"])
def test_serial_input_and_an_error(on):
    with power_on(bundle_sources({"main.py": "x = input()\n\nraise ValueError(x)"}), on) as board:
        board.run(500)
        board.write_serial(b"no\r")
        board.run(500)
        error = board.error
        assert isinstance(error, ProgramError)
        assert (error.type, error.message, error.line) == ("ValueError", "no", 3)
        assert error.file == "main.py"


def test_a_screen():
    screen = Screen(ECHO_SCREEN)
    assert (screen.row(0), screen.column(2), screen.pixel(4, 4)) == ("90000", "00500", 1)
    assert screen.lit() == {(0, 0): 9, (2, 2): 5, (4, 4): 1}


@pytest.mark.parametrize("loss", [0, 1])
def test_a_room(loss):
    talker = bundle_sources({"main.py": TALKER})
    with power_on(talker, "v1", seed=1) as one, power_on(talker, seed=2) as other:
        Room([one, other], loss=loss).run(800)
        assert ("hi" in one.printed, "hi" in other.printed) == (not loss, not loss)
        other.deliver(Packet(7, 0x75626974, 0, 0, b"\x01\x00\x01yo"))
        other.run(400)
        assert "yo" in other.printed


def test_the_debugger():
    code = "def f(n):\n    m = n + 1\n    return m\nprint(f(1))"
    with power_on(bundle_sources({"main.py": code}), "stubs") as board:
        debugger = board.debugger

        def hook(frame, event, value):
            if event == "line" and frame.f_lineno == 3:
                debugger.pause()

        debugger.hook = hook
        board.run(500)
        assert debugger.paused and debugger.stack()[-1].f_locals["m"] == 2
        assert (board.printed, debugger.screen) == ("", BLANK) and len(debugger.modules) > 0
        debugger.hook = None
        debugger.resume()
        board.run(500)
        assert board.printed == "2\n"


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, {"paced": False}])
def test_serial_url(options):
    with power_on(bundle_sources({"main.py": "print('hello')"}), "v1") as board:
        board.run(500)
        with serial_url(board, **options) as url, serial.serial_for_url(url, timeout=60) as port:
            assert microfs.ls(port) == ["main.py"]


@pytest.mark.slow
def test_flashing(plug):
    assert flashing.find_boards() == []
    drive, steps = plug(), []
    [found] = flashing.find_boards()
    [result] = flashing.flash(
        bundle_targets([ECHO]), [found], erase_unread=True, on_progress=steps.append
    )
    assert isinstance(found, flashing.Attached) and isinstance(result, flashing.Result)
    assert result.board.id == "9901-0000000000000001"
    assert (result.outcome, result.backup) == ("flashed", None) and "flashed" in result.summary
    assert isinstance(steps[-1], flashing.Progress) and steps[-1].stage == "flashed"
    assert steps[-1].board.id == found.id and steps[-1].message
    assert boot(drive.hexes[0])[0].startswith("dice")
    assert Path("bitarcade-backups") == flashing.BACKUPS


@pytest.mark.slow
def test_flashing_as_plugged(plug):
    drive, stop = plug(), threading.Event()
    [result] = flashing.flash_as_plugged(
        bundle_targets([ECHO]),
        stop,
        backups=None,
        on_progress=lambda step: step.stage in ("flashed", "failed", "unconfirmed") and stop.set(),
        timing=flashing.Timing(copy=60, remount=60, answer=1, poll=0.05),
    )
    assert result.outcome == "flashed" and len(drive.hexes) == 1


@pytest.mark.boards("stubs", "v1", "v2")
def test_the_fixture(board):
    board.start("samples/echo.py", seed=1, wait=False)
    assert board.frames == [] and isinstance(board.device, Board)
    board.expect("90000 00000 00500 00000 00001", within_ms=2000)
    board.run(ms=300)
    board.press("B", times=2, ms=150)
    board.touch(1, times=1, ms=150)
    board.gesture("shake")
    board.run_until(lambda: "shake" in board.printed, within_ms=2000)
    assert board.printed.splitlines()[1:4] == ["B", "B", "pin"]
    assert board.notes and "main.py" in board.files()
    assert board.free_heap() == board.device.free_heap()
    with pytest.raises(AssertionError):
        board.expect("99999:00000:00000:00000:00000")
    with pytest.raises(AssertionError):
        board.run_until(lambda: False, within_ms=20)


@pytest.mark.slow
@pytest.mark.parametrize("on", ["all", "v1", "stubs-v1"])
def test_the_starters_own_tests_pass_in_a_users_folder(on):
    Path("pytest.ini").touch()
    for file in (SAMPLES / "dodge").glob("*.py"):
        Path(file.name).write_bytes(file.read_bytes())
    report = run(sys.executable, "-m", "pytest", "--board", on)
    assert f"{9 if on == 'all' else 3} passed" in report


ALONE = """
from microbit import *
from microbit_sim import board
import audio, log, machine, micropython, music, neopixel, power, radio, speech, urandom, utime

board.at(500, lambda: board.press("A"))
with board.time_limit(1000):
    while True:
        if button_a.was_pressed():
            display.show(Image.HEART)
assert board.screen == board.frames[-1][1] == "09090:99999:99999:09990:00900"
assert board.now_ms >= 1000

board.power_on(model="v1", seed=1, files={"a.txt": b"old"})
assert open("a.txt").read() == "old"
with board.open("b.txt", "w") as file:
    file.write("new")
assert board.files()["b.txt"] == b"new" and "b.txt" in board.module("os").listdir()
board.hold("AB")
board.run(100)
assert button_a.is_pressed() and button_b.is_pressed()
board.release()
board.run(100)
board.press("B", ms=300)
board.touch(1, ms=300)
board.set_pin(2, 600)
board.set_acceleration(-1024, 0, 0)
board.write_serial(b"hi")
board.run(80)
assert button_b.is_pressed() and not button_a.is_pressed()
pin1.set_pull(pin1.PULL_UP)
assert pin1.read_digital() == 0
assert (pin2.read_analog(), accelerometer.get_x(), uart.read()) == (600, -1024, b"hi")
music.pitch(440, 50)
assert abs(board.tones[0][1] - 440) < 20
radio.on()
radio.send("hello")
board.deliver(board.packets[0])
board.run(10)
assert radio.receive() == "hello"
neopixel.NeoPixel(pin0, 8).show()
assert board.notices

board.power_on()
board.run_file(sys.argv[1], 1000)
assert board.printed.startswith("dice") and board.error is None
board.power_on()
board.run_file("crash.py", 1000)
assert "ZeroDivisionError" in str(board.error)

from collision import same_cell
from sprite import Sprite
assert same_cell(Sprite(1, 1), Sprite(1, 1))
print("ok")
"""


def test_the_stubs_and_lib_alone_with_only_the_standard_library():
    Path("crash.py").write_text("1 / 0\n")
    path = os.pathsep.join(str(SAMPLES.parents[2] / folder) for folder in ("sim_stubs", "lib"))
    environment = {**os.environ, "PYTHONPATH": path}
    assert run(sys.executable, "-S", "-c", "import sys" + ALONE, ECHO, env=environment) == "ok\n"
