"""Each command and flag, run as a user's script would run it."""

import json
import os
import re
import socket
import sys
from pathlib import Path

import pytest
from PIL import Image

from tests.release.desk import (
    ECHO,
    ECHO_SCREEN,
    SAMPLES,
    bitarcade,
    boot,
    eventually,
    files_on,
    plugged_in,
    run,
    running,
    saved_in,
)

slow = pytest.mark.slow

COMMANDS = "list play run demo new check build flash sync backup doctor extract serial".split()
ARCADE = """apple universe pong ghost football invaders runner pong_radio apple_ai apple_simple
    pong_ai""".split()
LESSONS = "bounce oblique cake quiz lmc".split()
OLD = {"main.py": b"print('old')\n", "scores.txt": b"scores 1\napple 23\n"}


def write(name, code):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(code, encoding="utf-8")
    return name


@slow
def test_help_and_version():
    assert set(COMMANDS) <= set(bitarcade("-h").split())
    assert re.search(r"\d+\.\d+", run(sys.executable, "-m", "bitarcade", "--version"))


@slow
@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_and_exits_2_for_wrong_usage(command):
    assert command in bitarcade(command, "--help")
    bitarcade(command, "--no-such-flag", status=2)


def test_list():
    games = {game["name"]: game for game in json.loads(bitarcade("list", "--json"))}
    for bundle, names in (("arcade", ARCADE), ("lessons", LESSONS)):
        for name in names:
            assert games[name]["bundle"] == bundle
            assert games[name]["summary"] and games[name]["controls"] and games[name]["icon"]
    text = bitarcade("list")
    assert all(name in text for name in games)


@pytest.mark.parametrize("on", ["stubs", "stubs-v1", "v1", "v2"])
def test_run(on):
    inputs = """--press A@1000 --press B@1200+150 --touch 1@1500+150 --tilt left@1800
        --tilt flat@2000 --gesture shake@2200""".split()
    report = json.loads(bitarcade("run", ECHO, "--on", on, "--for", 3200, *inputs, "--json"))
    first, *lines = report["serial"].splitlines()
    assert first.endswith("v1" if "v1" in on else "v2") and report["error"] is None
    assert list(dict.fromkeys(lines)) == ["A", "B", "pin", "left", "shake"]
    [frame], [note] = report["frames"], report["notes"]
    assert frame["pixels"] == ECHO_SCREEN and frame["ms"] < 1000 and note["ms"] < 1000
    assert abs(note["hz"] - 440) < 20 and 60 < note["duration_ms"] < 120


@slow
def test_run_takes_every_named_input():
    ways = ["left", "right", "up", "down"]
    names = {
        "press": ["A", "B", "AB"],
        "touch": [0, 1, 2, "logo"],
        "tilt": [*ways, "flat"],
        "gesture": [*ways, "shake", "freefall", "face-up", "face-down"],
    }
    inputs = [f"--{flag}={name}@1000" for flag in names for name in names[flag]]
    assert "B" in bitarcade("run", ECHO, "--for", 2000, *inputs).splitlines()


@slow
def test_run_with_a_seed_and_a_gif():
    def dice(seed):
        text = bitarcade("run", ECHO, "--for", 500, "--seed", seed, "--gif", "echo.gif")
        return re.search(r"dice \d+", text)[0]

    assert dice(3) == dice(3) != dice(4)
    with Image.open("echo.gif") as picture:
        assert picture.format == "GIF"


@pytest.mark.parametrize(
    ("code", "kind"), [("1 / 0", "ZeroDivisionError"), ("if", "SyntaxError")], ids=["run", "read"]
)
def test_run_reports_a_mistake(code, kind):
    game = write("game.py", f"# A comment.\n\n{code}\n")
    error = json.loads(bitarcade("run", game, "--for", 500, "--json", status=1))["error"]
    assert (error["type"], error["file"], error["line"]) == (kind, "game.py", 3)
    assert error["message"]


@slow
def test_play_with_no_terminal():
    assert "apple_ai" in bitarcade("play")
    dice = re.search(r"dice \d+ v1", bitarcade("play", ECHO, "--on", "v1", "--seed", 3))[0]
    assert dice in bitarcade("run", ECHO, "--on", "v1", "--seed", 3, "--for", 1000)


@slow
@pytest.mark.parametrize("options", [[], ["--from", "pong"]], ids=["starter", "copy"])
def test_new(options):
    bitarcade("new", "mine", *options)
    write("pytest.ini", "")
    assert " passed" in run(sys.executable, "-m", "pytest", "mine")
    write("mine/main.py", "# my work")
    bitarcade("new", "mine", *options, status=1)
    assert Path("mine/main.py").read_text() == "# my work"


@slow
@pytest.mark.parametrize("game", ["dodge", "my_apple", "my_pong", "my_universe", "snap.py"])
def test_check_passes_what_it_passed(game):
    verdicts = json.loads(bitarcade("check", SAMPLES / game, "--for", 3000, "--seed", 1, "--json"))
    assert [(one["board"], one["passed"]) for one in verdicts] == [("v1", True), ("v2", True)]
    for one in verdicts:
        assert one["problems"] == [] and one["target"] == str(SAMPLES / game)
        assert min(one["chunks_used"], one["least_free_heap"], one["played_ms"]) > 0
        assert all(isinstance(one[key], list) for key in ("warnings", "not_judged", "files"))


@slow
def test_check_a_class():
    write("class/ada.py", "print(1)\n")
    write("class/bob.py", "from microbit import *\nx = 5\ndisplay.set_pixel(x, 0, 9)\n")
    options = "--board", "v1", "--for", 500
    assert "PASS" in bitarcade("check", "class/ada.py", *options)
    assert "bob.py" in bitarcade("check", "class", *options, status=1)
    ada, bob = json.loads(bitarcade("check", "class", *options, "--json", status=1))
    assert (ada["passed"], bob["passed"], bob["board"]) == (True, False, "v1")
    problem = bob["problems"][0]
    assert (Path(problem["file"]).name, problem["line"]) == ("bob.py", 3)
    assert problem["what"] and problem["advice"] and "repeat" in problem


@slow
def test_build_and_extract():
    assert "main.py" in bitarcade("build", ECHO, "--files", "--no-shrink")
    assert boot("build/echo.hex")[0].startswith("dice")
    bitarcade("extract", "build/echo.hex")
    assert Path("echo/main.py").read_bytes().strip() == ECHO.read_bytes().strip()


@slow
@pytest.mark.parametrize("flag", ["-o", "--output"])
def test_build_and_extract_to_a_chosen_place(flag):
    bitarcade("build", ECHO, flag, "mine.hex")
    bitarcade("extract", "mine.hex", flag, "files")
    assert "dice" in bitarcade("run", "files", "--for", 500)
    write("files/main.py", "# my work")
    bitarcade("extract", "mine.hex", flag, "files", status=1)
    assert Path("files/main.py").read_text() == "# my work"


@slow
@pytest.mark.parametrize(("targets", "name"), [([], "arcade"), (["lessons"], "lessons")])
def test_build_a_bundle(targets, name):
    bitarcade("build", *targets)
    report = json.loads(bitarcade("run", f"build/{name}.hex", "--on=v1", "--for=3000", "--json"))
    assert report["frames"] and report["error"] is None


@slow
def test_with_no_board():
    assert bitarcade("doctor")
    for words in (["flash", ECHO], ["sync", ECHO], ["backup"], ["build", "no_such_game"]):
        bitarcade(*words, status=1)
    assert Path("build/echo.hex").exists()


@slow
def test_flash_chosen_drives(plug):
    one, other = plug(), plug("9904")
    bitarcade("flash", ECHO, status=1)
    assert "flashed" in bitarcade("flash", ECHO, "--drive", other.path, "--no-backup")
    assert (len(one.hexes), len(other.hexes)) == (0, 1)
    bitarcade("flash", "build/echo.hex", "--all", "--no-backup")
    bitarcade("flash", ECHO, "--drive", one.path, "--drive", other.path, "--no-backup")
    assert (len(one.hexes), len(other.hexes)) == (2, 3)
    assert boot(one.hexes[0], "v1")[0].startswith("dice")
    assert boot(other.hexes[0], "v2")[0].startswith("dice")
    one.works = False
    options = "--drive", one.path, "--timeout", 2, "--no-backup"
    assert "unconfirmed" in bitarcade("flash", ECHO, *options, status=1)


@slow
def test_flash_watch(plug):
    first = plug()
    with running("log", "flash", ECHO, "--watch", "--no-backup") as output:
        eventually(lambda: output() is not None and first.hexes)
        second = plug("9904")
        eventually(lambda: output() is not None and second.hexes)
    assert (len(first.hexes), len(second.hexes)) == (1, 1)


@slow
def test_flash_saves_files_and_carries_scores(plug):
    drive = plug()
    with plugged_in(OLD) as url:
        bitarcade("flash", ECHO, "--port", url, "--backups", "safe")
    [folder] = Path("safe").iterdir()
    assert saved_in(folder) == OLD
    assert "apple 23" in boot(drive.hexes[0])[1]["scores.txt"].decode().splitlines()


@slow
def test_backup_and_doctor_find_boards_by_the_environment(plug, monkeypatch, tmp_path):
    with plugged_in(OLD) as url:
        drive = plug(port=url)
        roots = [str(tmp_path / "work"), os.environ["BITARCADE_DRIVES"]]
        monkeypatch.setenv("BITARCADE_DRIVES", os.pathsep.join(roots))
        for options in ([], ["--drive", drive.path], ["--port", url]):
            report = bitarcade("doctor", *options)
            assert url in report and str(drive.path) in report
        bitarcade("backup")
        bitarcade("backup", "--all", "--output", "safe")
    for root in ("bitarcade-backups", "safe"):
        [folder] = Path(root).iterdir()
        about = json.loads((folder / ".backup.json").read_bytes())
        assert (about["unique_id"], about["model"]) == (drive.unique_id, "v1")
        assert about["format"] >= 1 and about["saved"] and about["micropython"]
        assert all({"name", "saved_as", "size", "sha256"} <= set(one) for one in about["files"])
        assert saved_in(folder) == OLD


@slow
def test_sync():
    with plugged_in(OLD) as url:
        bitarcade("sync", write("game.py", "print('one')\n"), "--port", url, "--backups", "safe")
        [folder] = Path("safe").iterdir()
        assert saved_in(folder) == OLD
        write("game.py", "print('second', 6 * 7)\n")
        with running("log", "sync", "game.py", "--port", url, "--watch", "--no-backup") as output:
            eventually(lambda: "second 42" in output())
            write("game.py", "print('the third', 6 * 8)\n")
            eventually(lambda: "the third 48" in output())
        files = files_on(url)
    assert b"the third" in files["main.py"] and files["scores.txt"] == OLD["scores.txt"]
    assert not Path("bitarcade-backups").exists()


@slow
def test_serial():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"socket://127.0.0.1:{port}"
    with running("log", "serial", ECHO, "--on", "v1", "--port", port, "--seed", 1) as output:
        eventually(lambda: url in output())
        assert b"dice" in files_on(url)["main.py"]
