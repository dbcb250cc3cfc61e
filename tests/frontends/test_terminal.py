import os
import select
import subprocess
import sys

import pytest

from bitarcade.frontends.leds import LED_COLOURS
from bitarcade.frontends.terminal import Keyboard
from tests.commands import save

WATCHER = """from microbit import *
print('ready')
while True:
    sleep(1000)
    print(button_a.get_presses(), button_b.get_presses(), button_a.is_pressed())
"""


def test_a_tap_is_one_press_and_a_held_key_is_one_long_press(board):
    board.start({"main.py": WATCHER})
    keys = Keyboard(board.device)
    keys.strike("right")
    for _ in range(35):
        keys.strike("a")
        board.run(30)
    board.run(1000)
    assert board.printed.splitlines()[1:] == ["1 1 True", "0 0 False"]


def test_a_tilt_key_tilts_for_a_moment(board):
    main = "from microbit import *\nwhile 1:\n print(accelerometer.get_y() < -500)\n sleep(250)"
    board.start({"main.py": main})
    Keyboard(board.device).strike("up")
    board.run(600)
    assert board.printed.split() == ["False", "True", "False"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no pseudo-terminals")
def test_play_shows_the_keys_and_real_brightness_and_quits(tmp_path):
    import pty

    main = "from microbit import *\nprint('ready')\nwhile not button_b.was_pressed():\n sleep(10)\n"
    servo = "while not pin2.read_analog():\n sleep(10)\npin1.set_analog_period(20)\n"
    servo += "pin1.write_analog(pin2.read_analog())"
    save(tmp_path, {"main.py": main + "display.set_pixel(0, 0, 3)\n" + servo})
    ours, theirs = pty.openpty()
    terminal = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LINES": "24", "COLUMNS": "80"}
    environment = {k: v for k, v in os.environ.items() if k != "NO_COLOR"} | terminal
    command = [sys.executable, "-m", "bitarcade", "play", tmp_path, "--on", "stubs"]
    game = subprocess.Popen(command, stdin=theirs, stdout=theirs, env=environment)
    seen = bytearray()

    def wait_for(text):
        while text.encode() not in seen:
            assert select.select([ours], [], [], 60)[0], seen
            seen.extend(os.read(ours, 65536))

    try:
        wait_for("button B")
        wait_for("| ready")
        os.write(ours, b"b")
        wait_for("48;2;{};{};{}m".format(*LED_COLOURS[3]))
        os.write(ours, b"\t+")
        wait_for("a servo at 68°")
        os.write(ours, b"q")
        wait_for("\x1b[?1049l")
        assert game.wait(60) == 0
    finally:
        game.kill()
        os.close(ours)
        os.close(theirs)
