import pytest
from hypothesis import given
from hypothesis import strategies as st

from bitarcade.board import ProgramError, power_on
from bitarcade.board.console import Console
from bitarcade.bundling import BoardFile, Bundle, bundle_sources

BUNDLE = Bundle(
    "game",
    (
        BoardFile("main.py", b"", "work/game.py", "", own=True),
        BoardFile("loop.py", b"", "lib/loop.py", "", lines=(10, 20)),
    ),
)
TRACEBACK = (
    'Traceback (most recent call last):\n  File "__main__", line 4, in <module>\n'
    '  File "loop.py", line 2, in a\nValueError: café: no\n'
)
REPL = (
    "MicroPython v1.9.2-34-gd64154c73 on 2017-09-01; micro:bit v1.1.1 with nRF51822\n"
    'Type "help()" for more information.\n>>> '
)


@given(st.integers(1, 40))
def test_output_reads_the_same_however_it_is_cut_up(size):
    data = f"\0Mine\n{TRACEBACK}{REPL}".replace("\n", "\r\n").encode()
    console, text = Console(BUNDLE), ""
    for start in range(0, len(data), size):
        console.feed(data[start : start + size])
        text += console.take_text()
    assert text == "Mine\n" + TRACEBACK.replace("line 2, in a", "line 20, in <module>")
    assert console.error == ProgramError("ValueError", "café: no", "work/game.py", 4)
    assert console.finished


def test_an_error_in_our_code_alone_is_placed_in_its_source():
    console = Console(Bundle("game", BUNDLE.files[1:]))
    console.feed(TRACEBACK.encode())
    assert (console.error.file, console.error.line) == ("lib/loop.py", 20)


def test_a_line_with_no_end_is_kept_apart_from_the_banner():
    console = Console(None)
    console.feed(f"M is for me{REPL}".encode())
    assert console.text == "M is for me"


SURVIVOR = """\
from microbit import *
import sys
for attempt in range(2):
    try:
        1 // 0
    except Exception as error:
        sys.print_exception(error)
    if not attempt:
        print('MemoryError:')
        while not button_a.is_pressed():
            sleep(20)
[][0]
"""


@pytest.mark.parametrize("on", ["stubs", "v1", "v2"])
def test_a_traceback_that_the_program_prints_is_no_crash_but_the_next_one_is(on):
    with power_on(bundle_sources({"main.py": SURVIVOR}, shrink=False), on) as board:
        board.run(400)
        assert "ZeroDivisionError" in board.printed
        assert board.error is None
        board.press("A")
        board.run(200)
        assert (board.error.type, board.error.line) == ("IndexError", 12)


TO_THE_PINS = "uart.init(baudrate=9600, tx=pin0, rx=pin1)\nuart.write(b'\\x90<')\n"
FILL_THE_HEAP = "chain = None\nwhile True:\n    chain = (chain,)"


def run_on(on, code):
    program = bundle_sources({"main.py": f"from microbit import *\n{code}\n"}, shrink=False)
    with power_on(program, on) as board:
        while not (board.error or board.finished) and board.now_ms < 3000:
            board.run(50)
        return board


@pytest.mark.parametrize("on", ["v1", "v2"])
def test_a_crash_is_seen_though_serial_goes_to_the_pins(on):
    board = run_on(on, f"{TO_THE_PINS}1 / 0")
    assert (board.error.type, board.error.line, board.printed) == ("ZeroDivisionError", 4, "")


@pytest.mark.slow
@pytest.mark.parametrize("on", ["v1", "v2"])
def test_the_end_is_seen_though_serial_goes_to_the_pins(on):
    board = run_on(on, TO_THE_PINS)
    assert (board.error, board.finished) == (None, True)


@pytest.mark.parametrize("on", ["v1", pytest.param("v2", marks=pytest.mark.slow)])
@pytest.mark.parametrize("start", ["print('dots...', end='')\n", TO_THE_PINS])
def test_a_memory_error_with_no_traceback_is_seen_in_mid_line(on, start):
    assert run_on(on, start + FILL_THE_HEAP).error.type == "MemoryError"
