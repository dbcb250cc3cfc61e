"""What StubBoard promises beyond matching the firmware, which tests/conformance checks."""

import gc
import os
import subprocess
import sys
import threading
import weakref
from textwrap import dedent

import pytest

from bitarcade.board import Room
from bitarcade.board.stubs.board import StubBoard
from bitarcade.bundling import bundle_sources
from bitarcade.errors import BitarcadeError
from bitarcade.program.bundle import BoardFile, Bundle

STUBBORN = """
print("start")
while True:
    try:
        while True:
            try:
                sleep(10)
            except:
                print("caught")
            finally:
                continue
    except:
        pass
"""


def start(code, model="v2", ms=1000, seed=0, **others):
    files = {f"{name}.py": dedent(text) for name, text in others.items()}
    files["main.py"] = "from microbit import *\n" + dedent(code).lstrip("\n")
    board = StubBoard(model, bundle_sources(files), seed=seed)
    board.run(ms)
    return board


@pytest.mark.parametrize(
    ("code", "line"),
    [
        ("while True: pass", 2),
        ("x = 0\nwhile x < 5:\n    y = x + 1", 3),
        ("while True:\n    try:\n        pass\n    except:\n        pass", 2),
        ("while True:\n    try:\n        while True: pass\n    except:\n        pass", 4),
        ("def think():\n    for i in range(50): pass\nwhile True:\n    think()", 4),
        ("while True:\n    i = 0\n    while i < 9:\n        i += 1", 2),
        ("for i in range(10 ** 12):\n    pass", 2),
        ("def f(n): return n and f(n - 1) + f(n - 1)\nf(80)", 2),
        ("any(False for i in range(10 ** 12))", 2),
        ("exec('while True: pass')", 2),
    ],
)
@pytest.mark.slow
def test_a_program_that_never_yields_is_stopped_at_its_loop(code, line):
    board = start(code)
    assert (board.error.type, board.error.file, board.error.line) == (
        "EndlessLoop",
        "main.py",
        line,
    )
    assert board.finished


def test_an_idle_loop_after_a_background_animation_is_told_to_sleep_and_the_animation_goes_on():
    board = start("display.scroll('Hi', wait=False, loop=True)\nwhile True:\n    pass", ms=3000)
    assert "Put a sleep in it" in board.error.message
    assert board.frames[-1].ms > 2500


def test_an_endless_loop_in_an_animation_that_outlives_the_program_is_stopped_too():
    board = start(
        """
        def pictures():
            yield Image.YES
            while True: pass
        display.show(pictures(), wait=False)
        """,
        ms=2000,
    )
    assert (board.error.type, board.error.line, len(board.frames)) == ("EndlessLoop", 4, 1)


def test_a_long_sum_that_ends_is_not_stopped():
    board = start("t = 0\nfor i in range(1000000):\n    t += i\nprint(t)")
    assert (board.printed, board.error) == ("499999500000\n", None)


@pytest.mark.parametrize("model", ["v1", "v2"])
@pytest.mark.parametrize(
    "wait",
    [
        "not button_a.is_pressed()",
        "running_time() < 2000",
        "accelerometer.get_x() > -500",
        "not pin0.is_touched()",
        "not uart.any()",
    ],
)
def test_a_program_that_polls_without_sleeping_runs(model, wait):
    board = start(f"while {wait}:\n    pass\nprint('done')", model, ms=1900)
    assert board.printed == ""
    board.press("A", 200)
    board.tilt("left")
    board.touch(0, 200)
    board.write_serial(b"x")
    board.run(300)
    assert (board.printed, board.error) == ("done\n", None)


def test_polling_gets_through_a_second_in_a_few_thousand_calls():
    board = start("n = 0\nwhile running_time() < 10000:\n    n += 1\nprint(n)", ms=11000)
    assert int(board.printed) < 50_000


@pytest.mark.parametrize("model", ["v1", "v2"])
def test_a_loop_that_redraws_without_sleeping_shows_its_picture(model):
    board = start("while True:\n    display.clear()\n    display.set_pixel(1, 2, 7)", model)
    assert [frame.pixels.lit() for frame in board.frames] == [{(1, 2): 7}]


def test_a_bare_except_does_not_defeat_reset_or_close():
    board = start(STUBBORN)
    board.reset()
    board.run(1000)
    board.close()
    assert (board.printed, board.error) == ("start\nstart\n", None)


def test_a_bare_except_does_not_catch_the_programs_own_reset_and_nothing_runs_after_it():
    board = start(
        """
        print("start")
        sleep(500)
        try:
            with open("late", "w") as f:
                f.write("never closed")
                reset()
        except:
            print("caught")
        finally:
            open("cleanup", "w").close()
        """
    )
    assert board.printed == "start\nstart\n"
    assert board.files().keys() == {"main.py", "late"}
    assert board.files()["late"] == b""


def test_the_laptops_ctrl_c_gets_past_a_bare_except():
    def interrupt():
        raise KeyboardInterrupt

    board = start(
        "f = int\nwhile True:\n    try:\n        f()\n        sleep(5)\n    except:\n        pass"
    )
    board.debugger.modules["__main__"].f = interrupt
    with pytest.raises(KeyboardInterrupt):
        board.run(100)


def test_a_listeners_exception_is_not_the_programs():
    board = start("sleep(2000)\nprint('a')\nprint('b')")
    board.on_serial = lambda data: 1 / 0
    with pytest.raises(ZeroDivisionError):
        board.run(2000)
    board.on_serial = None
    board.run(2000)
    assert (board.printed, board.error) == ("a\nb\n", None)


def test_any_thread_can_run_a_board_and_stop_its_endless_loop():
    boards = []
    thread = threading.Thread(target=lambda: boards.append(start("while True: pass")))
    thread.start()
    thread.join()
    assert boards[0].error.type == "EndlessLoop"
    with pytest.raises(BitarcadeError, match="another thread"):
        boards[0].run(1)
    boards[0].close()


def test_a_closed_board_says_so():
    board = start("sleep(5000)")
    board.close()
    board.close()
    with pytest.raises(BitarcadeError, match="closed"):
        board.run(1)


def test_a_board_that_nobody_closed_is_freed():
    board = start(STUBBORN)
    device = weakref.ref(board._device)
    del board
    gc.collect()
    gc.collect()
    assert device() is None


def test_how_time_is_sliced_makes_no_difference():
    code = """
        import music, random
        music.play(music.NYAN, wait=False)
        while True:
            display.show(random.randint(0, 9))
            print(running_time(), button_a.is_pressed())
            sleep(random.randint(1, 30))
        """
    whole, sliced = start(code, ms=2000), start(code, ms=0)
    for _ in range(8000):
        sliced.run(0.25)
    assert (sliced.frames, sliced.tones, sliced.printed) == (
        whole.frames,
        whole.tones,
        whole.printed,
    )


def test_boards_share_nothing():
    meddler = start(
        """
        import math, music, helper
        helper.count += 1
        math.pi = 3
        music.set_tempo(bpm=200)
        open("mine", "w").close()
        try:
            Image.HEART = None
        except AttributeError:
            print("refused")
        """,
        helper="count = 0",
    )
    other = start(
        "import math, music, os, helper\n"
        "print(helper.count, int(math.pi * 100), music.get_tempo(), 'mine' in os.listdir())\n"
        "print(Image.HEART.width())",
        helper="count = 0",
    )
    assert meddler.printed == "refused\n"
    assert other.printed == "0 314 (120, 4) False\n5\n"


def test_v1_and_v2_stubs_hear_each_other():
    code = """
        import radio
        sleep(300)
        radio.send("{}")
        sleep(300)
        print(radio.receive())
        """
    one, two = start(code.format("one"), "v1", ms=0), start(code.format("two"), "v2", ms=0)
    Room([one, two]).run(1500)
    assert (one.printed, two.printed) == ("two\n", "one\n")


def test_a_programs_files_are_never_the_laptops(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "homework.txt").write_text("precious", encoding="utf-8")
    board = start(
        f"""
        import os
        for name in ("homework.txt", {str(tmp_path / "homework.txt")[-100:]!r}, "../up"):
            for action in (open, os.remove):
                try:
                    action(name)
                except OSError:
                    print("no", end=" ")
            with open(name, "w") as f:
                f.write("scribble")
        """
    )
    assert board.printed == "no " * 6
    assert os.listdir(tmp_path) == ["homework.txt"]
    assert (tmp_path / "homework.txt").read_text(encoding="utf-8") == "precious"
    assert board.files()["homework.txt"] == b"scribble"


@pytest.mark.parametrize("name", ["numpy", "subprocess", "bitarcade", "microbit_sim"])
def test_the_laptops_modules_cannot_be_imported(name):
    error = start(f"__import__({name!r})").error
    assert (error.type, error.message) == ("ImportError", f"no module named '{name}'")


def test_an_error_is_placed_in_the_users_own_source():
    board = start(
        "import rules\nrules.go()", rules="# A comment.\n\n\ndef go():\n    return nope\n"
    )
    assert str(board.error) == "rules.py, line 5: NameError: name 'nope' isn't defined"
    assert not board.finished  # The message is still scrolling.


def test_annotations_are_never_evaluated():
    assert start("def f(a: Missing) -> Gone:\n    return a\nprint(f(1))").printed == "1\n"


def test_runaway_recursion_is_the_firmwares_error():
    board = start("def f(): f()\nf()")
    assert str(board.error) == "main.py, line 2: RuntimeError: maximum recursion depth exceeded"


def test_a_module_that_shrinking_folded_away_still_imports():
    main = BoardFile("main.py", b"print(5)", "main.py", "from sizes import WIDE\nprint(WIDE)")
    sizes = BoardFile("sizes.py", b"", "sizes.py", "WIDE = 5")
    board = StubBoard("v1", Bundle("x", (main,), folded=(sizes,)))
    board.run(500)
    assert (board.printed, list(board.files())) == ("5\n", ["main.py"])


def test_a_v2_that_starts_with_a_and_b_held_never_reaches_the_program():
    board = start("print('hello')", ms=0)
    board.hold("AB")
    board.run(2000)
    assert (board.printed, board.error.type) == ("", "Pairing")


def test_unmodelled_hardware_is_named_once():
    board = start("for i in range(3):\n    print(i2c.scan(), spi.init())")
    assert board.printed == "[] None\n" * 3
    assert board.notices == ["The stubs do not model I2C.", "The stubs do not model SPI."]


def test_a_bundle_too_large_for_the_storage_is_refused():
    with pytest.raises(BitarcadeError, match="does not fit"):
        StubBoard("v2", Bundle("big", (BoardFile("data", bytes(25_000)),)))


def test_running_a_board_leaves_the_laptops_imports_alone():
    script = """
        import sys
        path = list(sys.path)
        from bitarcade.board import power_on
        from bitarcade.bundling import bundle_sources
        board = power_on(bundle_sources({"main.py": "import microbit, music, radio; print(1)"}))
        board.run(500)
        assert board.printed == "1\\n" and sys.path == path
        assert not {"microbit", "microbit_sim", "music", "radio"} & set(sys.modules)
        """
    subprocess.run([sys.executable, "-c", dedent(script)], check=True, timeout=120)


def test_a_neopixel_past_the_end_is_worded_as_on_the_board():
    board = start("import neopixel\nneopixel.NeoPixel(pin0, 8)[8] = (0, 0, 0)")
    assert board.error.message == "bytearray index out of range"
