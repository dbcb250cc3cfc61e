import pytest

from tests.conformance.harness import assert_same, both, printed_in_full, same_answers, same_run

MODULES = """
    microbit math random os time utime sys gc machine micropython music radio array collections
    ucollections struct ustruct errno uerrno urandom usys uarray uos audio speech neopixel log power
    io re json typing builtins
"""
PARTS = "display button_a pin0 pin3 pin8 accelerometer compass uart i2c spi"
V2_PARTS = " pin_logo pin_speaker speaker microphone Sound SoundEvent"


def test_each_module_and_part_has_the_same_names(model):
    code = f"""
import microbit
def names(thing):
    for name in dir(thing):
        if name[0] != "_" and name[0] != ".":
            print(label, name)
for label in {" ".join(MODULES.split())!r}.split():
    try:
        names(__import__(label))
    except ImportError as error:
        print(error)
for label in {PARTS + V2_PARTS * (model == "v2")!r}.split():
    names(getattr(microbit, label))
"""
    stubs, real = (sorted(printed_in_full(board)) for board in both(model, {"main.py": code}))
    assert_same(stubs, real)
    assert ("microbit speaker" in real) == (model == "v2")
    assert "no module named 'typing'" in real


def test_time_and_the_other_functions(model):
    same_answers(
        model,
        """
        !import time, sys, machine, gc
        sleep(-1), sleep(0), sleep(1.5), sleep(True), time.sleep(0.001), time.sleep_us(10)
        sleep("1")
        sleep()
        time.sleep_ms(1.5)
        time.sleep("1")
        running_time(1)
        abs(time.ticks_ms() - running_time()) < 9, abs(time.ticks_us() // 1000 - running_time()) < 9
        time.ticks_add(0, -1), time.ticks_diff(1, 2), time.ticks_diff(2, 1073741823)
        scale(5, (0, 10), (0, 5)), scale(7, (0, 10), (0, 5)), scale(1, [0, 3], to=(0.0, 1))
        scale(-30, from_=(-100, 100), to=(9, 0))
        scale(1, (0, 1, 2), (0, 1))
        scale(1, 2, (0, 1))
        scale(1, (0, 1))
        temperature(), machine.freq(), gc.threshold(), gc.isenabled()
        sys.platform, sys.implementation, sys.version_info
        1 / 3, 1e10, 123456.0, 1234567.0, 1e-5, 0.1 + 0.2, -0.0, (2.0,), {1: [0.5]}
        !print(1, 2.5, "a", None, [1 / 7, "b"], sep="|", end="!")
        str(1 / 3), str([2 / 3]), str("é"), str(b"a", "utf-8")
        !pin0.write_digital = 1
        !from os import path
        [1, 2, 3][::-1], "abc"[::1], "abc"[1:]
        "abc"[::-1]
        (1, 2)[::2]
        i2c.scan(), display.read_light_level(), pin0.read_analog()
        i2c.write(5, b"a")
        microphone.current_event(), speaker, audio.SoundEffect(duration=9), Sound.SAD
        "a".encode()
        b"a".decode()
        "a".title()
        "5".zfill(3)
        (5).bit_length()
        __import__("numpy")
        __import__("os.path")
        """,
    )


def test_sleeping_keeps_the_firmwares_pace(model):
    code = """
from microbit import *
import time
sleep(50)
for nap, length in [(sleep, 1), (sleep, 7), (time.sleep_ms, 10), (time.sleep, 0.0205)]:
    start = running_time()
    for i in range(10):
        nap(length)
    print((running_time() - start) / 10)
"""
    boards = both(model, {"main.py": code})
    stubs, real = ([float(line) for line in printed_in_full(board)] for board in boards)
    assert stubs == pytest.approx(real, abs={"v1": 2, "v2": 0.3}[model])
    assert (real[0] > 2) == (model == "v1")  # V1 wakes only every few milliseconds.


def test_when_main_starts(model):
    code = "from microbit import *\nprint(running_time())"
    stubs, real = (int(printed_in_full(board)[0]) for board in both(model, {"main.py": code}))
    assert stubs == pytest.approx(real, abs=5)


def test_panic(model):
    assert same_run(model, "panic(123)", 200).error.type == "Panic"


def test_run_every():
    stubs = same_run(
        "v2",
        """
        n = 0
        @run_every(ms=100)
        def count():
            global n
            n += 1
            display.show(n)
            1 // (5 - n)
        try:
            sleep(1000)
        except Exception:
            print("not here")
        """,
        2000,
    )
    assert stubs.error.type == "ZeroDivisionError"


def test_an_uncaught_error_is_printed_and_scrolled(model):
    stubs = same_run(
        model,
        "import rules\nrules.go()",
        3400,
        files={"rules.py": "def go():\n    raise KeyError('k')\n"},
    )
    assert str(stubs.error) == "rules.py, line 2: KeyError: k"
    assert len(stubs.frames) > 12


SLIPS = [
    "nope",
    "1 / 0",
    "5 % 0",
    "[][0]",
    "x = []; x[0] = 1",
    "{}['k']",
    "int('a')",
    "float('a')",
    "'a' + 1",
    "1 + 'a'",
    "1 < 'a'",
    "None * 2",
    "None()",
    "None.x",
    "5[0]",
    "range(1.5)",
    "[1][1.0]",
    "a, b = 1,",
    "a, b = 1, 2, 3",
    "for x in 3: pass",
    "(1,)[0] = 2",
    "(lambda: 1)(2)",
    "(lambda a: 1)(b=1)",
    "from microbit import nope",
    "import math; math.hypot(3, 4)",
    "import math; math.sqrt(-1)",
    "import random; random.shuffle",
    "display.shwo",
    "Image.HAERT",
    "open('nope')",
    "assert False",
    "raise ValueError('mine', 2)",
    "raise ValueError('expected a numeric input')",
    "def f(): x += 1\nf()",
    "class Oops(Exception): pass\nraise Oops('mine')",
]


def test_common_slips_are_worded_alike(model):
    code = """
from microbit import *
import gc, sys
for slip in open("slips").read().split("|"):
    gc.collect()
    try:
        exec(slip)
    except Exception as error:
        sys.print_exception(error)
"""
    files = {"main.py": code, "slips": "|".join(SLIPS)}
    stubs, real = (printed_in_full(board) for board in both(model, files))
    assert_same(stubs, real)
    assert real.count("Traceback (most recent call last):") == len(SLIPS)


@pytest.mark.slow
def test_imports(model):
    code = """
for name in ("broken", "broken", "random", "time", "music", "struct"):
    try:
        print(name, hasattr(__import__(name), "MINE"))
    except ZeroDivisionError:
        print("failed")
"""
    files = {f"{name}.py": b"MINE = 1" for name in ("random", "time", "music", "struct")}
    files |= {"main.py": code, "broken.py": "MINE = 1 // 0"}
    stubs, real = (printed_in_full(board) for board in both(model, files))
    assert_same(stubs, real)
    assert real[0] == "failed"


@pytest.mark.parametrize("code", ["import sys; sys.exit()", "x: int = 1"])
def test_other_endings(model, code):
    same_run(model, "print('before')\nimport other\nprint('after')", 100, files={"other.py": code})


@pytest.mark.parametrize("code", ["print(f'{1}')", "print([*'ab'])"])
@pytest.mark.slow
def test_syntax_that_only_cpython_knows_is_refused_at_its_line(model, code):
    for board in both(model, {"main.py": "import other", "other.py": f"x = 1\n{code}"}):
        with board:
            board.run(250)
        assert (board.error.type, board.error.file, board.error.line) == (
            "SyntaxError",
            "other.py",
            2,
        )
