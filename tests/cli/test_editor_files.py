"""mypy and pyright, run in a folder that `new` made."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bitarcade.bundling import bundle_targets
from bitarcade.program import catalog
from tests.commands import bitarcade

STAR = """\
from microbit import *
import audio, gc, music, neopixel, radio, random, speech, time, utime
from wrap import wrap

display.show(Image.HEART)
if button_a.was_pressed():
    sleep(wrap(random.randint(0, accelerometer.get_x())))
    music.play(music.ODE, pin=pin0)
    audio.play(audio.SoundEffect())
time.sleep_ms(utime.ticks_ms() % gc.mem_free())
display.scrol("a name that microbit lacks")
wrap("what lib does not take")
"""


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYRIGHT_PYTHON_IGNORE_WARNINGS", "1")  # Or it looks online for updates.


@pytest.mark.slow
@pytest.mark.parametrize("checker", ["mypy", "pyright"])
def test_the_starter_and_every_copy_are_clean_and_real_mistakes_are_found(checker):
    bitarcade("new", "made")
    mine = Path("made").rename("moved")
    for game in catalog.games():
        bitarcade("new", game.name, "--from", game.name)
        shutil.copy(f"{game.name}/main.py", mine / f"copy_of_{game.name}.py")
    (mine / "star.py").write_text(STAR, "utf-8")
    done = subprocess.run(
        [sys.executable, "-m", checker], cwd=mine, capture_output=True, encoding="utf-8"
    )
    found = re.findall(r"(\w+\.pyi?):(\d+).* (?:error|warning):", done.stdout)
    assert found == [("star.py", "11"), ("star.py", "12")], done.stdout + done.stderr


def test_none_of_it_goes_on_the_board():
    bitarcade("new", "mine")
    files = bundle_targets(["mine"]).files
    assert {Path(file.path).name for file in files if file.own} == {"main.py"}
