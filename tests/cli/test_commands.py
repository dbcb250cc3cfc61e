import json
import os
import re
import subprocess
import sys

import pytest
from PIL import Image, ImageSequence

from bitarcade.cli import COMMANDS
from bitarcade.frontends.leds import LED_COLOURS
from bitarcade.hexes.hexwriter import universal_hex
from bitarcade.hexes.runtimes import runtime_hex
from bitarcade.program import catalog
from tests.commands import bitarcade, run_json, save

pytestmark = pytest.mark.usefixtures("folder")

HEAD = "from microbit import *\n"


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(command):
    own = bitarcade(command, "--help").stdout
    assert f" {command} [OPTIONS]" in own
    summary = re.search(rf"(?m)^  {command} +(.+?)\.+$", bitarcade("--help").stdout)[1]
    assert summary in " ".join(own.split())


@pytest.mark.parametrize("verb", ["--help", "list"])
def test_the_quick_commands_load_no_heavy_library(verb):
    command = [sys.executable, "-X", "importtime", "-m", "bitarcade", verb]
    loaded = set(subprocess.run(command, capture_output=True, text=True).stderr.split())
    assert loaded & {"click", "aiohttp", "chardet", "pytest", "rich", "unicorn"} == {"click"}


def test_list_names_every_game_with_its_controls():
    listed = json.loads(bitarcade("list", "--json").stdout)
    assert {"name": "apple", "bundle": "arcade"}.items() <= listed[0].items()
    assert [game["name"] for game in listed] == [game.name for game in catalog.games()]
    assert all(game["controls"] and game["summary"] and game["icon"] for game in listed)


def test_list_shows_a_game_under_each_bundle_that_has_it():
    sections = bitarcade("list").stdout.split("\n\n")
    shown = {text.split()[0]: re.findall(r"(?m)^  (\w+)", text) for text in sections}
    assert shown == catalog.bundles()
    assert "apple_ai" in shown["arcade"] and "apple_ai" in shown["ai"]
    assert "".join(sections).count("Controls:") == sum(map(len, shown.values()))


def test_build_writes_the_arcade_and_says_how_full_each_board_is(tmp_path):
    result = bitarcade("build")
    assert (
        (tmp_path / "build/arcade.hex").read_bytes().startswith(b":020000040000FA\n:0400000A9900")
    )
    assert "of 224 chunks" in result.stdout
    assert "of 160 chunks" in result.stdout


@pytest.mark.parametrize(
    ("target", "words"),
    [("pnog", "Did you mean pong?"), ("bad.py", "bad.py, line 2"), ("big.py", "too large")],
)
def test_a_failed_build_says_why_and_leaves_the_old_hex(tmp_path, target, words):
    save(tmp_path, {"bad.py": "x = 1\nif x", "big.py": f"x = '{'x' * 30_000}'", "out/a.hex": "old"})
    result = bitarcade("build", target, "-o", "out/a.hex")
    assert (result.exit_code, words in result.stderr) == (1, True)
    assert [file.read_text() for file in (tmp_path / "out").iterdir()] == ["old"]


@pytest.mark.parametrize("command", ["build", "flash"])
@pytest.mark.slow
@pytest.mark.windows
def test_a_makecode_program_that_outgrows_a_v1_is_warned_of(tmp_path, command):
    line = "if score > {0}:\n    led.plot(score % 5, {0} - score)\n"
    save(tmp_path, {"big.py": "score = randint(0, 4)\n" + "".join(map(line.format, range(200)))})
    save(tmp_path, {"small.py": "basic.show_number(1)"})
    assert "fails on a micro:bit V1" in bitarcade(command, "big.py").stderr
    assert (tmp_path / "build/big.hex").exists()
    assert "warning" not in bitarcade(command, "small.py").stderr


def test_output_is_never_written_over_a_program_or_into_a_file(tmp_path):
    save(tmp_path, {"a.py": "x = 1"})
    assert bitarcade("build", "a.py", "-o", "a.py").exit_code == 2
    assert bitarcade("run", "--for", 1, "--gif", "a.py").exit_code == 2
    assert "cannot write" in bitarcade("build", "a.py", "-o", "a.py/b.hex").stderr
    assert (tmp_path / "a.py").read_text() == "x = 1"


@pytest.mark.parametrize("on", ["stubs", "v1", "v2"])
def test_run_reports_frames_serial_and_the_users_own_line(tmp_path, on):
    helper = '"""Two\nlines."""\n\n\ndef go():\n    # Why.\n    return nothing\n'
    main = HEAD + "import helper\ndisplay.set_pixel(2, 0, 5)\nwhile not button_a.was_pressed():\n"
    save(
        tmp_path, {"main.py": main + "    sleep(10)\nprint('go')\nhelper.go()", "helper.py": helper}
    )
    run = run_json(".", "--on", on, "--for", 1500, "--press", "a@800")
    assert run["frames"][0]["pixels"] == "00500:00000:00000:00000:00000"
    assert run["serial"].startswith("go\nTraceback")
    assert 'helper.py", line 7' in run["serial"]
    assert run["error"].pop("message").startswith("name 'nothing' is")
    assert run["error"] == {"type": "NameError", "file": "helper.py", "line": 7}


def test_the_same_seed_gives_the_same_run_and_another_does_not():
    first, again, other = (run_json("apple_ai", "--for", 20_000, "--seed", n) for n in (1, 1, 2))
    assert first == again != other


def test_an_input_after_the_end_of_a_run_is_warned_of():
    result = bitarcade("run", "apple", "--for", 100, "--set", "light=3@500", "--press", "A@50")
    assert result.exit_code == 0
    assert "ends at 100 ms, before --set light=3@500. Make --for longer" in result.stderr


def test_a_syntax_error_is_json_too(tmp_path):
    save(tmp_path, {"a.py": "\nif"})
    error = run_json("a.py", "--for", 1)["error"]
    assert (error["type"], error["file"], error["line"]) == ("SyntaxError", "a.py", 2)


@pytest.mark.parametrize(
    "options",
    [
        "",
        "--for -1",
        "--for 99999999999",
        "--for 1 --press C@5",
        "--for 1 --press A",
        "--for 1 --press A@5+0",
        "--for 1 --tilt left@5+5",
        "--for 1 --on v3",
        "--for 9999999 --gif a.gif",
    ],
)
def test_wrong_usage_exits_2(options):
    assert bitarcade("run", "apple", *options.split()).exit_code == 2


def test_a_hex_runs_on_the_firmware_but_not_on_the_stubs(tmp_path):
    save(tmp_path, {"a.hex": universal_hex({"main.py": b"print(6 * 7)"})})
    assert run_json("a.hex", "--on", "v1", "--for", 500)["serial"] == "42\n"
    assert "--on v1" in bitarcade("run", "a.hex", "--on", "stubs", "--for", 500).stderr


def test_a_programs_output_cannot_drive_the_terminal(tmp_path):
    save(tmp_path, {"a.py": r"print('\x1b[2J')" + "\n" + r"raise ValueError('\x1b]0;x')"})
    result = bitarcade("run", "a.py", "--on", "stubs", "--for", 500)
    assert r"\x1b[2J" in result.stdout
    assert r"\x1b]0;x" in result.stderr


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no such file name")
def test_a_file_name_in_a_watched_syncs_error_cannot_drive_the_terminal(tmp_path):
    save(tmp_path, {"a\x1b[2J.py": "if"})
    assert r"error: a\x1b[2J.py, line 1" in bitarcade("sync", "a\x1b[2J.py", "--watch").stderr


def test_each_frame_of_a_gif_is_the_whole_screen_though_only_changes_are_stored(tmp_path):
    loop = "while True:\n display.set_pixel(r(5), r(5), r(10))\n sleep(50)"
    save(tmp_path, {"a.py": HEAD + "from random import randrange as r\n" + loop})
    frames = run_json("a.py", "--on", "stubs", "--for", 3000, "--gif", "a.gif")["frames"]
    places = [(25 + 32 * x, 25 + 32 * y) for y in range(5) for x in range(5)]
    with Image.open(tmp_path / "a.gif") as gif:
        pictures = (one.convert("RGB") for one in ImageSequence.Iterator(gif))
        shown = ["".join(str(LED_COLOURS.index(p.getpixel(at))) for at in places) for p in pictures]
    assert shown == [frame["pixels"].replace(":", "") for frame in frames]


def test_a_gif_keeps_each_brightness_and_time(tmp_path):
    save(
        tmp_path, {"a.py": HEAD + "for n in 9, 3:\n    display.set_pixel(0, 0, n)\n    sleep(400)"}
    )
    bitarcade("run", "a.py", "--on", "stubs", "--for", 1000, "--gif", "a.gif")
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.convert("RGB").getpixel((25, 25)) == LED_COLOURS[9]
        assert gif.info["duration"] == pytest.approx(400, abs=10)
        gif.seek(1)
        assert gif.convert("RGB").getpixel((25, 25)) == LED_COLOURS[3]


def test_play_with_no_terminal_shows_a_little_of_apple_ai():
    result = bitarcade("play")
    assert result.exit_code == 0
    assert "apple_ai" in result.stdout
    assert "..5.." in result.stdout


def pytest_output(*arguments):
    command = [sys.executable, "-m", "pytest", "-q", *arguments]
    environment = {k: v for k, v in os.environ.items() if not k.startswith("PYTEST")}
    return subprocess.run(command, capture_output=True, env=environment).stdout


def test_new_makes_a_game_whose_tests_pass_and_never_overwrites(tmp_path):
    assert bitarcade("new", "Zoë's game").exit_code == 0
    assert b"5 passed" in pytest_output("Zoë's game")
    save(tmp_path, {"Zoë's game/main.py": "mine"})
    assert bitarcade("new", "Zoë's game").exit_code == 1
    assert (tmp_path / "Zoë's game/main.py").read_text() == "mine"


@pytest.mark.slow
@pytest.mark.parametrize("game", [game.name for game in catalog.games()])
def test_a_copy_of_any_game_passes_its_test_on_every_board(game):
    bitarcade("new", "mine", "--from", game)
    assert b"4 passed" in pytest_output("mine", "--board", "all")


def test_new_can_start_from_a_shipped_game(tmp_path):
    bitarcade("new", "mine", "--from", "apple")
    mine, ours = (run_json(game, "--on", "stubs", "--for", 3000) for game in ("mine", "apple"))
    assert mine["serial"] == ours["serial"]
    assert "Catch the falling apples" in (tmp_path / "mine/main.py").read_text("utf-8")


@pytest.mark.slow
@pytest.mark.windows
def test_the_new_game_passes_check():
    bitarcade("new", "pong")  # A folder of the user's wins over our game of that name.
    verdicts = json.loads(bitarcade("check", "pong", "--for", 3000, "--json").stdout)
    assert [(v["passed"], v["files"]) for v in verdicts] == 2 * [(True, [f"pong{os.sep}main.py"])]


def test_extract_gives_back_every_file_and_overwrites_none(tmp_path):
    files = {"main.py": b"x = 'b'\n", "my data.bin": bytes(range(256)), "empty": b""}
    save(tmp_path, {"a.hex": universal_hex(files), "out/main.py": "mine"})
    assert bitarcade("extract", "a.hex").exit_code == 0
    assert {file.name: file.read_bytes() for file in (tmp_path / "a").glob("[!.]*")} == files
    assert "already exists" in bitarcade("extract", "a.hex", "-o", "out").stderr
    assert [file.read_text() for file in (tmp_path / "out").iterdir()] == ["mine"]


def test_a_name_in_a_hex_cannot_lead_out_of_the_folder(tmp_path):
    import micropython_microbit_fs as fs

    files = [fs.File(name, b"x") for name in ("../up.py", "/tmp/abs.py", "..")]
    save(tmp_path, {"a.hex": fs.add_files(runtime_hex("v1"), files)})
    assert bitarcade("extract", "a.hex", "-o", "deep/out").exit_code == 0
    written = [file for file in (tmp_path / "deep").rglob("*") if file.is_file()]
    assert [file.parent.name for file in written] == ["out"] * 4  # With their list.


def test_extract_reads_the_one_script_of_an_early_editor(tmp_path):
    script = b"MP\x05\x00x = 1".ljust(16, b"\0")
    record = bytes([16, 0xE0, 0, 0]) + script
    lines = f":020000040003F7\n:{record.hex().upper()}{-sum(record) & 255:02X}\n:00000001FF\n"
    save(tmp_path, {"a.hex": runtime_hex("v1").replace(":00000001FF\n", lines)})
    bitarcade("extract", "a.hex")
    assert (tmp_path / "a/main.py").read_text() == "x = 1"
