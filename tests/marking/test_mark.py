"""`bitarcade mark`, from the hand-ins to the sheet."""

import csv
import errno
import os
import shutil
import signal
import subprocess
import sysconfig
import zipfile
from pathlib import Path

import psutil
import pytest
import uflash

from bitarcade import disk, limits, workers
from bitarcade.board import Room
from bitarcade.bundling import assemble
from bitarcade.hexes.hexwriter import universal_hex
from tests.commands import bitarcade, save, zipped
from tests.makecode.compiler import makecode_hex

pytestmark = pytest.mark.usefixtures("folder")

slow = pytest.mark.slow

GOOD = "def double(n):\n    return n * 2\n"
DOUBLES = "def test_doubles(board):\n    assert board.load().double(4) == 8\n"


def mark(files, *options, top="class"):
    save(Path(), {"test_task.py": DOUBLES} | files)
    return bitarcade("mark", top, "--tests", "test_task.py", "--on", "v1", *options)


def rows(column=None):
    with open("marks.csv", encoding="utf-8-sig", newline="") as file:
        return {row["Name"]: row[column] if column else row for row in csv.DictReader(file)}


def feedback(name):
    return Path(f"marks-feedback/{name}.txt").read_text("utf-8-sig")


@pytest.fixture
def one_core(monkeypatch):
    """Every hand-in is marked in this process, where a test's patches hold."""
    each = workers.each
    monkeypatch.setattr(os, "cpu_count", lambda: 1)
    monkeypatch.setattr(workers, "each", lambda function, jobs, isolate: each(function, jobs))


@slow
@pytest.mark.windows
def test_every_kind_of_hand_in_gets_a_row():
    save(Path(), {"ours.py": GOOD})
    bitarcade("build", "ours.py", "-o", "ours.hex")
    mu = uflash.embed_fs_uhex(uflash._RUNTIME, GOOD.encode())
    makecode = "def double(n: number):\n    return n * 2\nbasic.show_number(double(1), 0)\n"
    files = {
        "Zoë.py": GOOD.replace("\n", "\r\n").encode("utf-16"),
        "folder/main.py": "from tools import double",
        "folder/tools.py": GOOD,
        "zipped.zip": zipped({"game/main.py": GOOD}),
        "ours.hex": Path("ours.hex").read_bytes(),
        "editor.hex": universal_hex({"main.py": GOOD.encode()}),
        "mu.hex": mu,
        "makecode.py": makecode,
        "cut.hex": mu[:5000],
        "empty.py": "",
        "slip.py": "\ndef double(n)\n",
    }
    result = mark({"class.zip": zipped(files)}, top="class.zip")
    assert result.exit_code == 0
    assert "Marking 10 on a V1" in result.stderr
    failed = {name: note for name, note in rows("Note").items() if rows("Total")[name] != "1"}
    assert (len(rows()), list(failed)) == (10, ["cut", "empty", "slip"])
    assert failed["cut"].startswith("cut.hex")
    assert failed["empty"] == "empty.py: this file is empty."
    assert failed["slip"] == "slip.py, line 2: SyntaxError: expected ':'."
    assert "Put a colon" in feedback("slip")


@slow
def test_a_loop_a_crash_or_a_flood_costs_that_pupil_that_test(monkeypatch, one_core):
    monkeypatch.setattr(limits, "TEST_MS", 2000)
    monkeypatch.setattr(limits, "TEST_PRINTED", 2000)
    tests = """
def test_doubles(board):
    assert board.load(within_ms=300).double(4) == 8
def test_says_it_is_ready(board):
    board.start(wait=False)
    while "ready" not in board.printed:
        board.run(100)
def test_has_a_name(board):
    assert board.load().NAME
"""
    start = "NAME = 'x'\nfrom microbit import *\n"
    ready = "while True:\n    print('ready')\n"
    files = {
        "test_task.py": tests,
        "class/crash.py": f"{start}def double(n):\n    return n // 0\n{ready}",
        "class/flood.py": f"{start}{GOOD}while True:\n    print('x' * 50)\n",
        "class/loop.py": f"{start}def double(n):\n    while True:\n        n = 1\n{ready}",
        "class/silent.py": f"{start}{GOOD}while True:\n    sleep(1000)\n",
    }
    mark(files)
    marks = {name: "".join(list(row.values())[1:4]) for name, row in rows().items()}
    assert marks == {"crash": "011", "flood": "101", "loop": "011", "silent": "101"}
    assert "  crash.py, line 4: ZeroDivisionError" in feedback("crash")
    assert "printed more than 2,000 characters" in feedback("flood")
    assert "It was at loop.py, line" in feedback("loop")
    assert "within_ms" not in feedback("loop").partition("At test_task.py")[0]
    assert "still going after 2 s" in feedback("silent")
    assert [name for name, note in rows("Note").items() if note] == ["crash"]
    assert rows("Note")["crash"].startswith("It crashed: crash.py, line 4: ZeroDivisionError")


@slow
def test_a_crash_in_play_is_noted_on_the_sheet():
    mark({"test_task.py": "def test_it(board):\n    board.start()\n", "class/ada.py": "\n[][1]"})
    assert rows("Note")["ada"].startswith("It crashed: ada.py, line 2: IndexError")


@slow
def test_a_hex_that_waits_for_bluetooth_keeps_its_passes_and_has_no_failures():
    tests = """
def test_heart(board):
    board.start()
    assert board.screen.row(1) == "99999"

def test_greeting(board):
    board.start()
    board.expect_text("Hi", within_ms=500)
"""
    code = "bluetooth.startUartService(); basic.showIcon(IconNames.Heart)"
    mark({"test_task.py": tests, "class/ada.hex": makecode_hex(code, bluetooth=True)})
    assert (rows("test_heart")["ada"], rows("test_greeting")["ada"]) == ("1", "")
    assert "needs a Bluetooth connection" in rows("Note")["ada"]


@slow
def test_a_wrong_call_or_a_partners_crash_is_not_noted_as_the_pupils():
    tests = """
def test_call(board):
    board.load().double()
def test_partner(board):
    board.start()
    board.partner().start({"main.py": "[][1]"})
"""
    mark({"test_task.py": tests, "class/ada.py": GOOD})
    assert rows("Total") == {"ada": "0"}
    assert rows("Note")["ada"].startswith("No test passed: TypeError")


@slow
def test_feedback_has_the_line_and_both_screens_and_is_the_same_each_time():
    tests = """
import random
seen = []
def test_shows_a_dot(board, record_property):
    seen.append(1)
    record_property("case", f"{len(seen)} {random.random()}")
    board.start()
    assert board.screen == "00000:05000:00000:00000:00000"
def test_is_dark(board):
    board.start()
    assert not board.screen.lit()
"""
    dot = "from microbit import *\ndisplay.set_pixel(0, 0, 9)\n"
    mark({"test_task.py": tests} | {f"class/{name}.py": dot for name in ("ada", "ben", "cai")})
    assert len(set(rows("case").values())) == 1
    lines = [line.strip() for line in feedback("ada").splitlines()]
    assert lines[4] == "FAILED: shows a dot"
    assert lines[6:9] == [
        "shown         expected",
        "9 . . . .     . . . . .   <- differs",
        ". . . . .     . 5 . . .   <- differs",
    ]
    assert lines[12].startswith("At test_task.py, line 8: assert board.screen ==")
    assert lines[-7:-5] == ["The screen showed:", "9 . . . ."]
    first = Path("marks.csv").read_bytes(), feedback("ada")
    mark({"test_task.py": tests}, "--overwrite")
    assert (Path("marks.csv").read_bytes(), feedback("ada")) == first


@slow
def test_feedback_on_a_timeout_has_one_picture_and_none_of_the_teachers_advice():
    tests = """
def test_waits(board):
    board.start()
    board.run_until(lambda: False, within_ms=20)
def test_calls(board):
    board.load(within_ms=500).spin()
"""
    program = "from microbit import *\ndef spin():\n    while True: sleep(9)\n"
    mark({"test_task.py": tests, "class/ada.py": program + "display.set_pixel(0, 0, 9)\n"})
    _, waits, calls = feedback("ada").split("FAILED")
    assert waits.count("9 . . . .") == 1 and "90000" not in waits
    assert "never ends" in calls and "larger within_ms" not in calls


@slow
@pytest.mark.parametrize("on", ["v1", "v2"])
def test_each_test_finds_the_board_as_plain_pytest_would(pytester, on):
    program = """
import os, random, microbit
count = 0
def mess():
    global count
    count += 1
    microbit.display.set_pixel(0, 0, 9)
    with open("f", "w") as file:
        file.write("x")
def state():
    return count, "f" in os.listdir(), random.randrange(999), microbit.running_time()
"""
    tests = """
import pytest
@pytest.mark.parametrize("turn", [1, 2, 3])
def test_it(board, record_property, turn):
    rules = board.load()
    state = f"state {rules.state()} {board.screen} {board.now_ms}"
    print(state)
    record_property("state", state)
    rules.mess()
    if turn == 1:
        assert board.load().count == 0 and rules.count == 1
    else:
        board.device.reset()
"""
    mark({"test_task.py": tests, "class/work/main.py": program}, "--on", on)
    (state,) = {value for name, value in rows()["work"].items() if name.startswith("state")}
    assert rows("Total") == {"work": "3"}
    save(Path("class/work"), {"test_own.py": tests})
    result = pytester.runpytest_subprocess("class/work", "--board", on, "-s", "-k", "3")
    assert state in result.stdout.str()


@slow
def test_no_pupils_file_runs_on_the_laptop_even_beside_the_tests(tmp_path):
    tell = f"open({str(tmp_path / 'ran')!r}, 'w').close()\n"
    names = "conftest __init__ random pytest pdb test_helpers sitecustomize"
    files = {f"{name}.py": tell + "def test_it(): 1" for name in names.split()}
    files |= {"ada/conftest.py": tell, "ada/main.py": GOOD, "test_task.py": DOUBLES}
    save(tmp_path / "class", files | {"pytest.ini": "[pytest]\npythonpath = .\naddopts = -p pdb"})
    program = shutil.which("bitarcade", path=sysconfig.get_path("scripts"))
    command = [program, "mark", ".", "--tests", "test_task.py", "--on", "v1", "-o", "../marks.csv"]
    subprocess.run(command, cwd="class", check=True, capture_output=True)
    assert rows("Total")["ada"] == "1"
    assert not (tmp_path / "ran").exists()


@slow
def test_the_firmware_stands_in_for_the_stubs_and_the_hand_in_for_the_teachers_main_py():
    tests = """
import pytest
@pytest.mark.boards("stubs", "stubs-v1")
def test_marker(board):
    assert board.load(".").double(4) == 8
    assert board.free_heap()
def test_partner(board, eight):
    other = board.partner("stubs")
    assert other.load("main.py").double(4) == eight
    assert other.free_heap()
def test_somebody_elses(board):
    board.start({"main.py": "print(1)"})
"""
    files = {"test_task.py": tests, "main.py": "", "bitarcade.toml": "", "class/ada.py": GOOD}
    conftest = "import pytest\n@pytest.fixture\ndef eight():\n    return 8\n"
    result = mark(files | {"conftest.py": conftest})
    assert list(rows()["ada"].items())[1:5] == [
        ("test_marker[v1]", "1"),
        ("test_partner", "1"),
        ("test_somebody_elses", "1"),
        ("Total", "3"),
    ]
    assert result.stderr.count("never reached a hand-in") == 1
    assert "test_somebody_elses never reached" in result.stderr


@slow
def test_a_loose_file_cannot_stand_in_for_another_pupils_import():
    uses_ours = "from wrap import wrap\ndef double(n):\n    return wrap(n * 2, 10)\n"
    mark({"class/ada.py": uses_ours, "class/wrap.py": "def wrap(a, b):\n    return 0\n"})
    assert rows("Total") == {"ada": "1", "wrap": "0"}


@pytest.mark.parametrize(
    ("tests", "said"),
    [
        ("from main import double\ndef test_a(): 1", "rules = board.load()"),
        ("def test_a():\n    import main", "rules = board.load()"),
        ("import answer\ndef test_a(): 1", "the tests import answer"),
        ("def check(): 1", "there are no tests"),
        ("def test_a(:", "SyntaxError"),
        ("def test_a(bord): 1", "test_a asks for 'bord'"),
        (DOUBLES.encode("utf-16"), "not UTF-8"),
    ],
)
def test_tests_that_cannot_be_used_stop_the_marking(tests, said):
    files = {"main.py": GOOD, "answer.py": GOOD, "bitarcade.toml": "", "class/ada.py": GOOD}
    result = mark(files | {"test_task.py": tests})
    assert (result.exit_code, said in result.stderr) == (1, True)
    assert not Path("marks.csv").exists()


def test_a_pupils_copy_of_the_tests_is_refused():
    save(Path("class/ada"), {"main.py": GOOD, "test_task.py": DOUBLES})
    result = bitarcade("mark", "class", "--tests", "class/ada/test_task.py")
    assert "a pupil may have written it" in result.stderr


def test_a_sheet_that_cannot_be_written_is_known_before_marking():
    result = mark({"class/ada.py": GOOD}, "-o", "test_task.py/marks.csv")
    assert ("cannot write it" in result.stderr, "Marked" in result.stderr) == (True, False)


def test_an_earlier_sheet_is_kept_unless_asked_and_is_no_hand_in():
    files = {"ada.docx": "", "marks.csv": "earlier"}
    assert "--overwrite" in mark(files, top=".").stderr
    assert Path("marks.csv").read_text() == "earlier"
    for _ in range(2):
        result = mark({}, "--overwrite", top=".")
        assert (result.exit_code, "Wrote marks.csv" in result.stdout) == (1, True)
        assert rows("Total") == {"ada": ""}


@slow
@pytest.mark.skipif(os.name == "nt", reason="Ctrl-C cannot be sent to one program")
@pytest.mark.parametrize(
    ("pupils", "stop"), [(1, "SIGINT"), (3, "SIGINT"), (1, "SIGTERM"), (3, "SIGTERM")]
)
def test_stopping_leaves_no_worker_no_sheet_and_no_temporary_files(tmp_path, pupils, stop):
    os.mkfifo("started")
    tests = f"""
import time
def test_waits():
    open({str(tmp_path / "started")!r}, "w").close()
    time.sleep(600)
"""
    files = {f"{n}.py": GOOD for n in range(pupils)}
    save(tmp_path, {"class.zip": zipped(files), "test_task.py": tests, "temp/.keep": ""})
    program = shutil.which("bitarcade", path=sysconfig.get_path("scripts"))
    with subprocess.Popen(
        [program, "mark", "class.zip", "--tests", "test_task.py"],
        env=os.environ | {"TMPDIR": str(tmp_path / "temp")},
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as marking:
        Path("started").read_text()
        crew = psutil.Process(marking.pid).children(recursive=True)
        marking.send_signal(getattr(signal, stop))
        assert marking.communicate(timeout=120)[1].endswith("Aborted!\n")
    assert not any(worker.is_running() for worker in crew)
    assert [*tmp_path.glob("marks*"), *tmp_path.glob("temp/b*")] == []


@slow
def test_a_program_that_a_v1_cannot_load_as_written_gets_no_mark(one_core):
    large = "".join(f"word_{n} = 'the word in place {n}'\n" for n in range(300)) + GOOD
    greedy = "def double(n):\n    return [n] * 99_999\n"
    mark({"class/large.py": large, "class/greedy.py": greedy})
    assert rows("test_doubles") == {"large": "", "greedy": "0"}
    assert "a V1 has no room for board.load" in rows("Note")["large"]


@slow
def test_a_program_that_prints_and_never_shows_is_told_so(one_core):
    test = "def test_dot(board):\n    board.start()\n    board.expect(':'.join(['90000'] * 5))\n"
    shows = "from microbit import *\ndisplay.show(1)\nprint('hello')\n"
    mark({"test_task.py": test, "class/asks.py": "print('Name?')", "class/shows.py": shows})
    assert "No LED was ever lit. The program last printed: Name?" in feedback("asks")
    assert "<- differs" in feedback("shows")
    assert "No LED" not in feedback("shows")


def assert_only_ben_has_no_mark(result, why):
    assert (result.exit_code, rows("Total")) == (1, {"ada": "1", "ben": "", "cai": "1"})
    assert rows("test_doubles")["ben"] == ""
    assert why in rows("Note")["ben"]
    assert "has not been marked" in feedback("ben")


THREE = {"class/ada.py": GOOD, "class/ben.py": GOOD + "BEN = 1\n", "class/cai.py": GOOD}


@slow
def test_a_worker_that_dies_costs_one_pupil_a_row_and_is_no_zero():
    tests = f"import os\n{DOUBLES}    if hasattr(board.load(), 'BEN'):\n        os._exit(1)\n"
    assert_only_ben_has_no_mark(mark(THREE | {"test_task.py": tests}), "was stopped")


@slow
@pytest.mark.parametrize("error", [KeyError("bug"), AssertionError(), RecursionError()])
def test_an_exception_of_ours_in_a_test_is_no_zero(monkeypatch, one_core, error):
    add = Room.add

    def fail_for_ben(room, board):
        if board.bundle.name == "ben":
            raise error
        add(room, board)

    monkeypatch.setattr(Room, "add", fail_for_ben)
    assert_only_ben_has_no_mark(mark(THREE), type(error).__name__)


@slow
@pytest.mark.parametrize("ben", ["ben.py", "ben/main.py", "ben.zip"])
def test_a_file_that_the_disk_cannot_read_is_no_zero(monkeypatch, one_core, ben):
    def failing(function):
        def call(path, *args, **named):
            if str(path).endswith(str(Path("class", ben))) and "wb" not in (*args, *named.values()):
                raise OSError(errno.EIO, "Input/output error")
            return function(path, *args, **named)

        return call

    files = {"class/ada.py": GOOD, "class/cai.py": GOOD}
    save(Path("class"), {ben: zipped({"main.py": GOOD}) if ben.endswith("zip") else GOOD})
    monkeypatch.setattr(Path, "read_bytes", failing(Path.read_bytes))
    monkeypatch.setattr("zipfile.ZipFile", failing(zipfile.ZipFile))
    assert_only_ben_has_no_mark(mark(files), "Input/output error")


@slow
def test_a_missing_function_or_a_wrong_type_is_the_pupils_zero():
    tests = f"{DOUBLES}def test_length(board):\n    assert len(board.load().double(4))\n"
    files = {"class/ada.py": "x = 1", "class/ben.py": "def double(n):\n    return double"}
    result = mark(files | {"test_task.py": tests})
    assert (result.exit_code, rows("Total")) == (0, {"ada": "0", "ben": "0"})


@pytest.mark.parametrize("top", ["class", "class.zip", "zips"])
def test_a_full_temporary_disk_is_an_error_and_no_sheet(monkeypatch, one_core, top):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    def write_bytes(path, data, write=disk.write_bytes):
        with monkeypatch.context() as patch:
            if path.name == "ada.py":
                patch.setattr(Path, "write_bytes", full)
            write(path, data)

    archive = zipped({"ada.py": GOOD})
    monkeypatch.setattr(shutil, "copyfileobj", full)
    monkeypatch.setattr(disk, "write_bytes", write_bytes)
    result = mark(THREE | {"class.zip": archive, "zips/ada.zip": archive}, top=top)
    assert (result.exit_code, list(Path().glob("marks*"))) == (1, [])
    assert "cannot write in the temporary folder (No space left" in result.stderr


def test_a_hand_in_is_built_once_for_all_the_tests_that_play_it(one_core, monkeypatch):
    built, alone = [], assemble._alone
    monkeypatch.setattr(assemble, "_alone", lambda *given: built.append(given) or alone(*given))
    tests = "".join(f"def test_{n}(board):\n    board.start()\n" for n in range(3))
    mark({"class/ada.py": "print('hi')\n", "test_task.py": tests})
    assert (rows("Total"), len(built)) == ({"ada": "3"}, 1)


def test_feedback_names_no_option_of_another_command():
    tests = "def test_it(board):\n    board.start()\n"
    mark({"class/ada.py": "from microbit import *\nset_volume(9)\n", "test_task.py": tests})
    assert "use only V2 boards.\n" in feedback("ada")
