import json
import re
import shlex

import pytest

from bitarcade.checking.judge import check
from bitarcade.errors import BitarcadeError
from bitarcade.hexes.hexwriter import universal_hex
from tests.commands import bitarcade, save

pytestmark = pytest.mark.usefixtures("folder")

HEAD = "from microbit import *\n"
CRASH_ON_B = HEAD + "x = 5\nwhile True:\n    if button_b.was_pressed():\n        x /= 2\n"
CRASH_ON_B += "        display.set_pixel(x, 0, 9)\n    sleep(20)\n"


def test_a_good_program_passes_with_its_figures(tmp_path):
    code = "import radio\nradio.on()\nwhile not radio.receive():\n    sleep(100)"
    save(tmp_path, {"a.py": HEAD + code})
    result = bitarcade("check", "a.py", "--for", 500)
    assert result.exit_code == 0
    assert "V1: PASS  (storage 1 of 224 chunks, least free heap 9," in result.stdout
    assert "V2: PASS  (storage 1 of 160 chunks, least free heap 6" in result.stdout
    assert "radio messages" in result.stdout.partition("Not judged")[2]


def test_one_failing_board_fails_the_check_unless_the_other_is_chosen(tmp_path):
    save(tmp_path, {"a.py": "\nx: int = 1"})
    result = bitarcade("check", "a.py")
    assert result.exit_code == 1
    assert "V1: FAIL" in result.stdout
    assert "V2: PASS" in result.stdout
    assert result.stdout.count("a.py, line 2: a micro:bit V1 has no annotations") == 1
    assert bitarcade("check", "a.py", "--board", "v2").exit_code == 0


def test_a_crash_comes_with_the_command_that_repeats_it(tmp_path):
    save(tmp_path, {"Zoë's $game.py": CRASH_ON_B})
    report = bitarcade("check", "Zoë's $game.py", "--board", "v1").stdout
    assert "line 6: TypeError: can't convert float to int" in report
    assert "Use // in place of /" in report
    (line,) = [line for line in report.splitlines() if "bitarcade run" in line]
    again = bitarcade(*shlex.split(line)[1:], "--json")
    assert again.exit_code == 1
    assert json.loads(again.stdout)["error"]["line"] == 6


@pytest.mark.parametrize(
    "trigger",
    ["pin2.is_touched()", "accelerometer.get_x() < -500", "accelerometer.was_gesture('shake')"],
)
def test_play_touches_tilts_and_shakes(tmp_path, trigger):
    save(tmp_path, {"a.py": f"{HEAD}while not {trigger}:\n    sleep(20)\n1 // 0"})
    (problem,) = check("a.py", "v1").problems
    assert (problem.line, problem.code) == (4, "ZeroDivisionError")


@pytest.mark.parametrize(
    ("files", "where", "words"),
    [
        ({"main.py": "a = []\nwhile 1:\n a.append([0] * 99)"}, ("main.py", 3), "ran out of memory"),
        ({"main.py": "def f(n):\n return n and f(n - 1)\nf(9)"}, ("main.py", 2), "nest about 6"),
        (
            {"main.py": "import a", "a.py": "import b", "b.py": "\nimport c", "c.py": "x = 1"},
            ("b.py", 2),
            "and no deeper",
        ),
        (
            {"main.py": "def never():\n import a", "a.py": "1 // 0\n\nx = 1if 1 else 2"},
            ("a.py", 3),
            "SyntaxError",
        ),
        (
            {
                "main.py": "".join(
                    f"def f{n}(a):\n return a * {n} + len([a, a])\nf{n}(1)\n" for n in range(90)
                )
            },
            ("main.py", None),
            "too large to compile",
        ),
        ({"main.py": "import helper", "Helper.py": "x = 1"}, ("main.py", 1), "mean Helper?"),
        ({"main.py": HEAD + "panic(5)"}, None, "anic"),
        ({"main.py": "x = 'a'\nx.title()"}, ("main.py", 2), "the board's Python is smaller"),
        ({"main.py": "print(\u201chi\u201d)"}, ("main.py", 1), "curly quote"),
    ],
)
@pytest.mark.slow
def test_each_failure_on_a_v1_has_a_place_a_cause_and_a_way_out(tmp_path, files, where, words):
    save(tmp_path, files)
    (problem,) = check(".", "v1", play_ms=2000).problems
    assert where is None or (problem.file, problem.line) == where
    assert words in f"{problem.what} {problem.advice}"
    assert problem.advice


@pytest.mark.parametrize("step", ["-", "+"])
@pytest.mark.slow
def test_play_walks_a_player_off_either_edge(tmp_path, step):
    moves = "x += button_b.get_presses() - button_a.get_presses()"
    save(tmp_path, {"a.py": f"{HEAD}x = 0\nwhile {step}x < 5:\n    {moves}\n    sleep(50)\n1 // 0"})
    assert not check("a.py", "v1").passed


@pytest.mark.parametrize(
    ("board", "code"),
    [
        ("v1", "while not (button_a.is_pressed() and button_b.is_pressed()):\n    sleep(1000)"),
        ("v2", "while not accelerometer.was_gesture('shake'):\n    pass"),
        (
            "v1",
            "def hi(): display.scroll('Hello')\nhi()\nwhile not button_b.is_pressed(): sleep(20)",
        ),
    ],
)
@pytest.mark.slow
def test_play_reaches_slow_loops_busy_loops_and_what_follows_a_title(tmp_path, board, code):
    save(tmp_path, {"a.py": f"{HEAD}{code}\n1 // 0"})
    assert not check("a.py", board, play_ms=3000 if "scroll" in code else 20_000).passed


@pytest.mark.parametrize("board", ["v1", "v2"])
def test_sys_exit_is_not_a_crash(tmp_path, board):
    save(tmp_path, {"a.py": "import sys\nsys.exit()"})
    assert check("a.py", board).passed


def test_a_program_cannot_pass_by_printing_the_repls_banner(tmp_path):
    banner = "MicroPython v1.9.2 on 2017-09-01; micro:bit v1.1.1 with nRF51822"
    save(tmp_path, {"a.py": f"{HEAD}print({banner!r})\nsleep(600)\n1 // 0"})
    assert not check("a.py", "v1").passed


def test_checking_never_runs_the_program_on_the_laptop(tmp_path):
    save(tmp_path, {"a.py": "with open('ran', 'w') as file:\n    file.write('x')"})
    assert check("a.py", "v1").passed
    assert not (tmp_path / "ran").exists()


@pytest.mark.slow
@pytest.mark.windows
def test_a_class_folder_gets_one_table(tmp_path):
    files = {
        "class/ada/main.py": "import tools\nprint(tools.x)",
        "class/ada/tools.py": "x = 1",
        "class/ben/main.py": HEAD + "speaker.on()",
        "class/ben/test_ben.py": "def test_it(board): pass",
        "class/test_1.py": "1 // 0",
        "class/test_ada.py": "def test_it(board): pass",
        "class/cai/game.PY": b"\x00\x01\x02",
    }
    save(tmp_path, files)
    result = bitarcade("check", "class")
    rows = [
        line.replace("\\", "/").split()[:3] for line in result.stdout.split("\n\n")[0].split("\n")
    ]
    assert rows == [
        ["Program", "V1", "V2"],
        ["ada", "PASS", "PASS"],
        ["ben", "FAIL", "PASS"],
        ["cai/game.PY", "FAIL", "FAIL"],
        ["test_1.py", "FAIL", "FAIL"],
    ]
    assert "1 of 4 programs pass" in result.stdout
    assert result.exit_code == 1


@pytest.mark.slow
def test_several_targets_are_checked_as_their_menu(tmp_path):
    save(tmp_path, {"fine.py": "x = 1", "my game.py": "x = 0\nprint(1 // x)"})
    result = bitarcade("check", "fine.py", "my game.py", "--board", "v1", "--for", 500, "--json")
    (verdict,) = json.loads(result.stdout)
    (problem,) = verdict["problems"]
    assert (problem["file"], problem["line"], result.exit_code) == ("my game.py", 2, 1)
    assert json.loads(bitarcade(*problem["repeat"][1:], "--json").stdout)["error"]["line"] == 2


@pytest.mark.slow
@pytest.mark.windows
def test_a_hex_is_read_and_played(tmp_path):
    late = HEAD + "if running_time() > 99999:\n    dispaly.clear()"
    for name, code in {"good": "x = 1", "crash": CRASH_ON_B, "late": late}.items():
        save(tmp_path, {f"{name}.hex": universal_hex({"main.py": code.encode()})})
    assert bitarcade("check", "good.hex", "--board", "v1").exit_code == 0
    (crash,) = check("crash.hex", "v1").problems
    assert (crash.file, crash.line, crash.repeat[2]) == ("main.py in crash.hex", 6, "crash.hex")
    assert [problem.line for problem in check("late.hex", "v1").problems] == [3]


@pytest.mark.slow
@pytest.mark.parametrize(("others", "name"), [([], "main.py"), (["pong"], "mine.py")])
def test_a_hex_of_ours_gives_the_line_as_it_was_written(tmp_path, others, name):
    save(tmp_path, {"mine.py": "# A note.\n" * 3000 + "x = 0\nprint(1 // x)"})
    assert bitarcade("build", "mine.py", *others, "-o", "a.hex").exit_code == 0
    (problem,) = check("a.hex", "v1", play_ms=500).problems
    assert (problem.file, problem.line) == (f"{name} in a.hex", 3002)


@pytest.mark.parametrize("target", ["missing.hex", "broken.hex"])
def test_a_bad_hex_is_one_error(tmp_path, target):
    save(tmp_path, {"broken.hex": ":10zz"})
    result = bitarcade("check", target)
    assert (result.exit_code, result.stdout, result.stderr.count("error:")) == (1, "", 1)


@pytest.mark.slow
@pytest.mark.parametrize("bundle", ["arcade", "lessons"])
def test_our_own_bundles_pass(bundle):
    result = bitarcade("check", bundle, "--for", 3000)
    assert result.exit_code == 0, result.stdout


def test_a_hex_with_a_script_and_no_file_system_is_checked(tmp_path, monkeypatch):
    def no_files(_):
        raise BitarcadeError("this firmware is not MicroPython, so it has no files.")

    script = {"main.py": b"x = 0\n1 // x"}
    monkeypatch.setattr("bitarcade.board.emulator.EmulatedBoard.files", no_files)
    monkeypatch.setattr("bitarcade.hexes.storage.read_files", no_files)
    monkeypatch.setattr("bitarcade.hexes.extract.old_script", lambda _: script)
    save(tmp_path, {"old.hex": universal_hex(script)})
    (problem,) = check(str(tmp_path / "old.hex"), "v1", play_ms=100).problems
    assert (problem.line, problem.code) == (2, "ZeroDivisionError")


def test_a_warning_is_plain_alone_in_a_class_and_to_a_script(tmp_path):
    save(tmp_path, {"class/ada.py": HEAD + "if button_a.was_pressed:\n    sleep(1)"})
    options, warning = ("--board", "v1", "--for", 100), "line 2: button_a.was_pressed needs its"
    alone = bitarcade("check", "class/ada.py", *options).stdout
    assert warning in alone and "\n  Write button_a.was_pressed()." in alone
    table = bitarcade("check", "class", *options).stdout
    head, row = table.split("\n")[:2]
    assert row[head.index("Lines run") :].split() == ["3", "of", "3", "1"]
    assert warning in table and "1 of 1 programs pass (1 with a warning)." in table
    (verdict,) = json.loads(bitarcade("check", "class", *options, "--json").stdout)
    assert verdict["passed"] and warning in verdict["warnings"][0]


def test_warnings_from_reading_and_from_play_are_in_line_order(tmp_path):
    loop = """while True:
    if button_a.was_pressed() and button_b.was_pressed():
        print("both")
    elif button_a.was_pressed():
        print("left")
    if button_b.is_pressed:
        sleep(50)
"""
    save(tmp_path, {"a.py": HEAD + loop})
    said = bitarcade("check", "a.py", "--board", "v1", "--for", 1000).stdout
    assert re.findall(r"warning: a.py, line (\d)", said) == ["5", "7"]
