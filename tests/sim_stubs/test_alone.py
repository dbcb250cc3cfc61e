"""sim_stubs in plain CPython, without the bitarcade package."""

import os
import re
import subprocess
import sys

import pytest

from bitarcade.paths import ROOT, SIM_STUBS


def python(code, folder):
    """Run with sim_stubs on PYTHONPATH, and no installed packages."""
    return subprocess.run(
        [sys.executable, "-S", "-c", code],
        env={**os.environ, "PYTHONPATH": str(SIM_STUBS)},
        cwd=folder,
        capture_output=True,
        check=True,
        encoding="utf-8",
        timeout=120,
    ).stdout


def test_a_program_runs_in_virtual_time_and_keeps_its_files_on_the_board(tmp_path):
    code = """
from microbit import *
import music, radio
sleep(3_600_000)
music.play(music.ODE)
radio.send("hi")
with open("notes.txt", "w") as file:
    file.write("x")
print(running_time() // 3_600_000, radio.receive(), open("notes.txt").read())
"""
    assert python(code, tmp_path) == "1 None x\n"
    assert list(tmp_path.iterdir()) == []


def test_no_stub_hides_a_module_of_the_standard_library():
    names = {path.stem for path in SIM_STUBS.iterdir()}
    assert "microbit" in names
    assert not names & sys.stdlib_module_names


def test_the_example_in_the_docs(tmp_path):
    page = (ROOT / "docs" / "scripting.md").read_text(encoding="utf-8")
    example = re.search(r"```python\n(from microbit import.*?)```", page, re.DOTALL)[1]
    assert python(example, tmp_path) == "09090:99999:99999:09990:00900\n"


def test_buttons_pins_and_tilt(sim):
    from microbit import accelerometer, button_a, button_b, pin0, sleep

    pin0.is_touched()
    sim.press("A")
    sim.touch(0)
    sim.set_acceleration(-960, 0, -352)
    sleep(90)
    assert (button_a.is_pressed(), button_b.is_pressed(), pin0.is_touched()) == (True, False, True)
    sleep(200)
    assert (button_a.is_pressed(), button_a.get_presses(), pin0.is_touched()) == (False, 1, False)
    assert accelerometer.current_gesture() == "left"


def test_an_unknown_button_or_model_is_refused(sim):
    with pytest.raises(ValueError, match="Use A, B or AB"):
        sim.press("C")
    with pytest.raises(ValueError, match="Use v1 or v2"):
        sim.power_on("v3")


def test_names_already_imported_follow_a_new_board(sim):
    import microbit
    import music
    from microbit import display, pin1

    draw = display.set_pixel
    draw(0, 0, 9)
    sim.power_on("v1")
    draw(4, 4, 5)
    music.pitch(500, 50, pin1)
    assert sim.screen == "00000:00000:00000:00000:00005"
    assert [hz for _, hz in sim.tones] == [500, 0]
    assert not hasattr(microbit, "speaker")


def test_a_time_limit_ends_an_endless_program_and_the_board_carries_on(sim):
    from microbit import button_b, display, running_time

    sim.at(1000, lambda: sim.press("B"))
    start = sim.now_ms
    with sim.time_limit(2000):
        while True:
            display.show("B" if button_b.is_pressed() else ".")
    assert sim.now_ms == start + 2000
    assert len(sim.frames) == 3
    assert running_time() >= 2000


def test_reset_leaves_the_block_and_keeps_the_files(sim):
    from microbit import display, reset, running_time, sleep

    sim.power_on(files={"kept": b"1"})
    with sim.time_limit(9000):
        display.show("x")
        sleep(5000)
        reset()
    assert (sim.screen.count("9"), sim.files()) == (0, {"kept": b"1"})
    assert running_time() < 200


def test_reset_outside_a_time_limit_ends_the_script_quietly(tmp_path):
    assert python("from microbit import *\nprint(1)\nreset()\nprint(2)", tmp_path) == "1\n"


def test_radio_both_ways(sim):
    import radio

    radio.send("ping")
    sim.deliver(sim.packets[0])
    assert radio.receive() == "ping"


def test_run_file_gives_a_program_the_boards_own_modules(sim, tmp_path):
    (tmp_path / "dice.py").write_text("import random\nrandom.seed(1)", encoding="utf-8")
    (tmp_path / "game.py").write_text(
        "import dice, os, random\nprint(random.randint(0, 99), os.listdir())\nwhile True: pass",
        encoding="utf-8",
    )
    sim.run_file(tmp_path / "game.py", 1000)
    assert sim.printed.startswith("68 [")
    assert sim.files().keys() == {"main.py", "dice.py"}
    assert sim.error.startswith("main.py, line 3: EndlessLoop")
