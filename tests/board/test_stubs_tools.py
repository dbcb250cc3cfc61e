"""The laptop's own debugger and coverage tool, on board code."""

import json
import subprocess
import sys

from tests.commands import save

GAME = """from microbit import *


def never():
    print("never")


score = 41
while True:
    sleep(100)
    if button_a.was_pressed():
        score += 1
        breakpoint()
        print(score)
"""
TEST = """def test_it(board):
    board.start({"main.py": "1\\n2\\n3\\n4\\nprint(5)"})
    board.start("game")
    board.press("A")
    board.run(200)
    assert board.printed == "42\\n"
"""


def run_pytest(folder, *options, typed):
    save(folder, {"game/main.py": GAME, "test_game.py": TEST})
    command = [sys.executable, "-m", "pytest", "-q", *options]
    done = subprocess.run(command, cwd=folder, input=typed, text=True, capture_output=True)
    assert "1 passed" in done.stdout, done.stdout + done.stderr
    return done.stdout


def test_breakpoint_stops_in_board_code_and_shows_its_source(tmp_path):
    said = run_pytest(tmp_path, typed="p score * 100\nlist\nnext\ncontinue\n")
    assert "4200" in said
    assert "score += 1" in said


def test_coverage_is_true_of_the_game_and_of_the_test(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONBREAKPOINT", "0")
    run_pytest(tmp_path, "--cov=.", "--cov-report=json", typed="")
    files = json.loads((tmp_path / "coverage.json").read_text())["files"]
    missed = {name.replace("\\", "/"): file["missing_lines"] for name, file in files.items()}
    assert missed == {"game/main.py": [5], "test_game.py": []}
